"""The two lists: what was reported, and the names that HR has matched."""

from typing import Any

import django_filters
import django_tables2 as tables
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.columns import WIDE, badge
from core.searching import StrictFilterSet
from core.wording import shortened
from lms.completions.models import Alias, ReportedCompletion
from lms.views.common import link

State = ReportedCompletion.State


class StateFilter(django_filters.ChoiceFilter):
    def filter(self, rows: Any, value: str) -> Any:
        return rows.filter(state=value or State.WAITING)


class ReportFilters(StrictFilterSet):
    search_fields = ("learner", "learner_name", "person__name", "title", "link", "ident")

    state = StateFilter(label=_("State"), empty_label=State.WAITING.label, choices=State.choices[1:])


def _unmatched(name: str, key: str) -> str:
    return format_html(
        '{} {}<div class="muted small" style="overflow-wrap: anywhere">{}</div>',
        shortened(name, 120),
        badge(gettext("No match"), "warning"),
        shortened(key, 80) if key != name else "",
    )


class ReportTable(tables.Table):
    learner = tables.Column(_("Who"))
    title = tables.Column(_("Completed"), empty_values=(), order_by=("title", "link", "ident"))
    date = tables.Column(_("On"), attrs=WIDE)
    source = tables.Column(_("From"), attrs=WIDE)
    id = tables.Column(_("Action"), orderable=False)

    def render_learner(self, record: ReportedCompletion) -> str:
        if record.person:
            return link(record.person.get_absolute_url(), record.person)
        return _unmatched(record.learner_name or gettext("No name"), record.learner)

    def render_title(self, record: ReportedCompletion) -> str:
        if record.learning_object:
            return link(record.learning_object.get_absolute_url(), record.learning_object)
        return _unmatched(record.title or gettext("No title"), record.activity)

    def render_date(self, value: Any) -> str:
        return date_format(value, "j M Y")

    def render_source(self, record: ReportedCompletion) -> str:
        sender = record.provider or record.sender
        return f"{record.get_source_display()}, {sender}" if sender else record.get_source_display()

    def render_id(self, record: ReportedCompletion) -> str:
        if record.state == State.RECORDED:
            return gettext("Recorded") if record.counted else gettext("Known before")
        url = reverse("match_completion", args=[record.pk])
        return format_html('<a class="button small" href="{}">{}</a>', url, gettext("Decide"))


class AliasFilters(StrictFilterSet):
    search_fields = ("name", "person__name", "learning_object__title", "provider__name")


class AliasTable(tables.Table):
    name = tables.Column(_("Name in the other system"))
    meant = tables.Column(_("Means"), empty_values=(), order_by=("person__name", "learning_object__title"))
    provider = tables.Column(_("Provider"), order_by="provider__name", attrs=WIDE)
    id = tables.TemplateColumn(
        verbose_name=_("Action"), template_name="lms/completions/forget.html", orderable=False
    )

    def render_meant(self, record: Alias) -> str:
        meant = record.person or record.learning_object
        return link(meant.get_absolute_url(), meant) if meant else gettext("Always dismissed")
