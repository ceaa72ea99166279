import datetime as dt
import json
from functools import cached_property
from typing import Any

import django_filters
import django_tables2 as tables
from django import forms
from django.contrib.auth import get_user_model
from django.db import connection
from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.access import Role, actor, allow
from core.audit_details import Detail, details_of, model_of, who
from core.columns import WIDE, moment
from core.links import path_to
from core.models import AuditEntry
from core.pages import list_page
from core.searching import MAX_SEARCH_WORDS, StrictFilterSet, searched_once
from core.widgets import Picker, lookup
from core.wording import shortened

DETAILS_IN_LIST = 3

# It jumps from one kind to the next in the index, where DISTINCT would read every entry.
_KINDS = """
    WITH RECURSIVE kinds(kind) AS (
        SELECT MIN(target_type) FROM core_auditentry
        UNION ALL SELECT (SELECT MIN(target_type) FROM core_auditentry WHERE target_type > kind)
        FROM kinds WHERE kind IS NOT NULL
    ) SELECT kind FROM kinds
"""


def kinds() -> list[tuple[str, str]]:
    with connection.cursor() as cursor:
        cursor.execute(_KINDS)
        logged = [kind for (kind,) in cursor.fetchall() if kind]
    named = [(kind, capfirst(str(model._meta.verbose_name))) for kind in logged if (model := model_of(kind))]
    return sorted(named, key=lambda choice: choice[1])


def person_filter(field: str, label: Any) -> django_filters.Filter:
    return django_filters.ModelChoiceFilter(
        field, label=label, queryset=get_user_model()._default_manager.all(), widget=Picker("audit_people")
    )


class DayFilter(django_filters.DateFilter):
    """Compares with a moment of that day, for which there is an index."""

    def __init__(self, comparison: str, time: dt.time, label: Any) -> None:
        super().__init__("at", comparison, label=label, widget=forms.DateInput({"type": "date"}))
        self.time = time

    def filter(self, rows: QuerySet, value: dt.date | None) -> QuerySet:
        if value is None:
            return rows
        # The first and last day of all could fall outside the calendar in UTC.
        day = min(max(value, dt.date(2, 1, 1)), dt.date(9998, 12, 31))
        return super().filter(rows, timezone.make_aware(dt.datetime.combine(day, self.time)))


class AuditFilters(StrictFilterSet):
    who = person_filter("actor", _("Who"))
    about = person_filter("subject", _("About"))
    kind = django_filters.ChoiceFilter("target_type", label=_("Kind of record"), choices=kinds)
    since = DayFilter("gte", dt.time.min, _("From"))
    until = DayFilter("lte", dt.time.max, _("To"))

    def search(self, rows: QuerySet, name: str, text: str) -> QuerySet:
        found = rows.alias(values=Cast("changes", TextField()))
        for word in text.split()[:MAX_SEARCH_WORDS]:
            named = get_user_model()._default_manager.filter(name__icontains=word)
            has_it = Q(label__icontains=word) | Q(verb__icontains=word) | Q(values__icontains=word)
            if not word.isascii():
                # SQLite stores JSON with letters such as "ë" escaped.
                has_it |= Q(values__icontains=json.dumps(word)[1:-1])
            found = found.filter(has_it | Q(actor__in=named) | Q(subject__in=named))
        return searched_once(found, rows)


class AuditTable(tables.Table):
    at = tables.Column(_("When"))
    actor = tables.Column(_("Who"), empty_values=(), order_by="actor__name")
    verb = tables.Column(_("Did what"))
    subject = tables.Column(_("About"), linkify=True, order_by="subject__name", attrs=WIDE)

    @cached_property
    def details(self) -> dict[int, list[Detail]]:
        return details_of([row.record for row in self.paginated_rows])

    def render_at(self, record: AuditEntry) -> str:
        return format_html('<a href="{}">{}</a>', path_to("audit_entry", record.pk), moment(record.at))

    def render_actor(self, record: AuditEntry) -> str:
        return who(record)

    def render_verb(self, record: AuditEntry) -> str:
        # A new record lists every field, which would drown the changes around it.
        details = [] if record.verb == "created" else self.details[record.pk]
        lines = [
            f"{name}: {_short(new)}" if old is None else f"{name}: {_short(old)} → {_short(new)}"
            for name, new, old in details[:DETAILS_IN_LIST]
        ]
        if len(details) > DETAILS_IN_LIST:
            lines.append(gettext("and %(count)s more") % {"count": len(details) - DETAILS_IN_LIST})
        below = format_html_join("", '<div class="muted">{}</div>', ([line] for line in lines))
        return format_html("{} <strong>{}</strong>{}", capfirst(record.verb), _short(record.label), below)


def _short(text: str) -> str:
    return shortened(text, 100)


@allow(Role.HR)
def audit_log(request: HttpRequest) -> HttpResponse:
    entries = AuditEntry.objects.visible_to(actor(request)).prefetch_related("actor", "subject")
    return list_page(request, "core/audit_log.html", AuditTable, AuditFilters(request.GET, entries))


@allow(Role.HR)
def audit_entry(request: HttpRequest, pk: int) -> HttpResponse:
    entry = get_object_or_404(AuditEntry.objects.visible_to(actor(request)), pk=pk)
    model, details = model_of(entry.target_type), details_of([entry])[pk]
    context = {
        "entry": entry,
        "title": capfirst(_short(str(entry))),
        "who": who(entry),
        "kind": model and model._meta.verbose_name,
        "changes": [detail for detail in details if detail.old is not None],
        "facts": [detail for detail in details if detail.old is None],
    }
    return render(request, "core/audit_entry.html", context)


@allow(Role.HR)
def audit_people(request: HttpRequest) -> JsonResponse:
    """Leavers and providers too, whom other pickers leave out."""
    return lookup(request, get_user_model()._default_manager.all(), "name", "email")
