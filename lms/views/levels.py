"""Confirming a person's levels, and the records behind them."""

import django_filters
import django_tables2 as tables
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.access import Role, actor, allow, ensure
from core.columns import WIDE, DayColumn
from core.pages import list_page, posted
from core.searching import StrictFilterSet
from core.widgets import Picker
from lms.actions.levels import confirm_levels, may_confirm
from lms.assessments.views.seen import Seen
from lms.forms.held import held_by
from lms.forms.people import ConfirmLevelsForm
from lms.models import Competence, LevelRecord, Person, Progress, Tag
from lms.views.common import link, visible


@allow(Role.HR, Role.MANAGER)
def confirm(request: HttpRequest, pk: int) -> HttpResponse:
    person, by = visible(request, Person, pk), actor(request)
    ensure(may_confirm(person, by))
    seen = Seen(request, person)
    form = ConfirmLevelsForm(posted(request), held_by(person))
    if form.is_valid():
        notes = {name: form.cleaned_data[name] for name in ("evidence", "expires")}
        if seen.saves(form, lambda: confirm_levels(person, form.levels(), by=by, seen=seen.record, **notes)):
            messages.success(request, gettext("Confirmed the levels of %(name)s.") % {"name": person})
            return redirect(person)
    context = {
        "seen": seen,
        "form": form,
        "title": gettext("Confirm levels of %(name)s") % {"name": person},
        "back": person.get_absolute_url(),
        "submit": gettext("Confirm"),
    }
    return render(request, "lms/confirm_levels.html", context)


class RecordFilters(StrictFilterSet):
    search_fields = ("competence__name", "competence__code", "tag__name", "evidence")

    competence = django_filters.ModelChoiceFilter(
        label=_("Competence"), queryset=Competence.objects.all(), widget=Picker("lookup_competences")
    )
    tag = django_filters.ModelChoiceFilter(
        label=_("Tag"), queryset=Tag.objects.all(), widget=Picker("lookup_tags")
    )


class RecordTable(tables.Table):
    date = DayColumn(verbose_name=_("Date"))
    item = tables.Column(_("Competence or tag"), empty_values=(), order_by=("competence__name", "tag__name"))
    level = tables.Column(_("Level"))
    source = tables.Column(_("Source"))
    evidence = tables.Column(_("Evidence"), empty_values=(), orderable=False)
    recorded_by = tables.Column(_("Recorded by"), attrs=WIDE)
    expires = DayColumn(verbose_name=_("Valid until"))

    def render_item(self, record: LevelRecord) -> str:
        return str(record.competence or record.tag)

    def render_level(self, record: LevelRecord) -> object:
        if not record.level:
            return gettext("Not held")
        return gettext("Held") if record.tag_id else record.level

    def render_evidence(self, record: LevelRecord) -> str:
        taken = record.learning_object
        return link(taken.get_absolute_url(), taken) if taken else record.evidence


@allow(Role.EMPLOYEE)
def history(request: HttpRequest, pk: int) -> HttpResponse:
    person = visible(request, Person, pk)
    records = person.level_records.select_related(
        "competence__framework", "tag", "learning_object", "recorded_by"
    ).order_by("-date", "-pk")
    filters = RecordFilters(request.GET, records)
    return list_page(
        request, "lms/person_records.html", RecordTable, filters, person=person, title=_("Level history")
    )


class ProgressFilters(StrictFilterSet):
    search_fields = ("learning_object__title",)

    state = django_filters.ChoiceFilter(label=_("State"), choices=Progress.State.choices)


class ProgressTable(tables.Table):
    learning_object = tables.Column(_("Learning object"), linkify=True)
    state = tables.Column(_("State"))
    date = DayColumn(verbose_name=_("Date"))


@allow(Role.EMPLOYEE)
def learning(request: HttpRequest, pk: int) -> HttpResponse:
    person = visible(request, Person, pk)
    filters = ProgressFilters(
        request.GET, person.progress.select_related("learning_object").order_by("-date")
    )
    return list_page(
        request, "lms/person_records.html", ProgressTable, filters, person=person, title=_("Learning history")
    )
