"""Rounds. A manager sees them too, cut down to their own line."""

from typing import Any

import django_filters
import django_tables2 as tables
from django.conf import settings
from django.contrib import messages
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from core.access import Actor, Role, actor, allow
from core.columns import NUMBER, WIDE, DayColumn, badge
from core.forms import refusal_on
from core.pages import form_page, list_page, posted
from core.searching import StrictFilterSet
from lms.assessments import rounds
from lms.assessments.forms import OpenRoundForm, RoundForm
from lms.assessments.invitations import locked_out
from lms.models import Assessment, Round
from lms.views.common import link, visible

SHOWN = ("self_rated_on", "reviewed_on", "person__name", "person__department", "person__manager__name")


class RoundFilters(StrictFilterSet):
    search_fields = ("name", "department")


class RoundTable(tables.Table):
    name = tables.Column(_("Round"), linkify=True)
    department = tables.Column(_("Who"), default=_("Everyone"), attrs=WIDE)
    due = DayColumn(verbose_name=_("Due"))
    closed_on = tables.Column(_("State"), empty_values=())
    done = tables.Column(_("Assessed"), attrs=NUMBER)

    def render_closed_on(self, record: Round) -> str:
        if record.closed_on:
            return badge(gettext("Closed"))
        return badge(gettext("Overdue"), "error") if record.is_overdue else badge(gettext("Open"), "accent")

    def render_done(self, record: Any) -> str:
        text = gettext("%(done)s of %(total)s") % {"done": record.done, "total": record.total}
        return link(record.get_absolute_url(), text)


@allow(Role.HR, Role.MANAGER)
def round_list(request: HttpRequest) -> HttpResponse:
    rows = rounds.with_progress(actor(request)).order_by(F("closed_on").desc(nulls_first=True), "due")
    return list_page(request, "lms/assessments/rounds.html", RoundTable, RoundFilters(request.GET, rows))


class AssessmentFilters(StrictFilterSet):
    search_fields = ("person__name", "person__department", "person__manager__name")

    stage = django_filters.ChoiceFilter(
        label=_("Stage"),
        method="at_stage",
        empty_label=_("All"),
        choices=[
            ("missing", _("Not finished")),
            ("employee", _("No self-rating yet")),
            ("manager", _("Waiting for the manager")),
            ("done", _("Assessed")),
        ],
    )

    def at_stage(self, rows: QuerySet[Assessment], name: str, stage: str) -> QuerySet[Assessment]:
        return rows.filter(rounds.STAGES.get(stage, Q(reviewed_on=None)))


class AssessmentTable(tables.Table):
    person = tables.Column(_("Person"), order_by="person__name")
    department = tables.Column(_("Department"), "person__department", attrs=WIDE)
    manager = tables.Column(_("Line manager"), "person__manager__name", default=_("HR"), attrs=WIDE)
    self_rated_on = tables.Column(_("Self-rating"), empty_values=())
    reviewed_on = tables.Column(_("Rating"), empty_values=())

    def render_person(self, record: Assessment) -> str:
        return link(record.get_absolute_url(), record.person)

    def render_self_rated_on(self, record: Assessment) -> str:
        return _day_or_missing(record.self_rated_on, owed=not record.reviewed_on)

    def render_reviewed_on(self, record: Assessment) -> str:
        return _day_or_missing(record.reviewed_on, owed=bool(record.self_rated_on))


def _day_or_missing(day: Any, *, owed: bool) -> str:
    if day:
        return badge(date_format(day, "j M"), "success")
    return badge(gettext("Missing"), "warning") if owed else "—"


@allow(Role.HR, Role.MANAGER)
def round_detail(request: HttpRequest, pk: int) -> HttpResponse:
    round, user = visible(request, Round, pk), actor(request)
    rows = Assessment.objects.visible_to(user).counted().filter(round=round)
    # A search as one types replaces the results alone.
    figures = {} if request.headers.get("HX-Target") == "results" else _figures(round, rows, user)
    listed = rows.select_related("person__manager").only(*SHOWN).order_by("person__name")
    filters = AssessmentFilters(request.GET, listed)
    return list_page(request, "lms/assessments/round.html", AssessmentTable, filters, round=round, **figures)


def _figures(round: Round, rows: QuerySet[Assessment], user: Actor) -> dict[str, Any]:
    figures = {"progress": rounds.progress(rows), "next": rounds.to_review(user).filter(round=round).first()}
    if round.closed_on or not user.has_role(Role.HR):
        return figures
    invitations = {"locked_out": locked_out(round).count(), "sends_email": settings.SENDS_EMAIL}
    return figures | invitations | _outsiders(round)


def _outsiders(round: Round) -> dict[str, Any]:
    if not (missing := rounds.left_out(round).count()):
        return {}
    newcomers = rounds.newcomers(round)
    count, others = newcomers.count(), rounds.left_out(round).exclude(pk__in=newcomers)
    return {"newcomers": count, "left_out": missing - count, "some_left_out": others[:10]}


@allow(Role.HR)
def new_round(request: HttpRequest) -> HttpResponse:
    form = OpenRoundForm(posted(request))
    if form.is_valid():
        with refusal_on(form):
            round = rounds.open_round(**form.cleaned_data, by=actor(request))
            messages.success(request, gettext("The round is open, and everyone in it has been told."))
            return redirect(round)
    context = {
        "form": form,
        "title": gettext("Open an assessment round"),
        "lead": gettext("Each person rates themselves against their target role. Then their manager does."),
        "submit": gettext("Open the round"),
        "back": reverse("rounds"),
    }
    return render(request, "form.html", context)


@allow(Role.HR)
def edit_round(request: HttpRequest, pk: int) -> HttpResponse:
    round = visible(request, Round, pk)
    form = RoundForm(posted(request), instance=round)
    return form_page(request, form, title=gettext("Edit the round"), back=round.get_absolute_url())


@allow(Role.HR)
@require_POST
def remind(request: HttpRequest, pk: int) -> HttpResponse:
    round = visible(request, Round, pk)
    count = rounds.remind(round, by=actor(request))
    text = ngettext(
        "%(count)s person has today's reminder.", "%(count)s people have today's reminder.", count
    )
    messages.success(request, text % {"count": count})
    return redirect(round)


@allow(Role.HR)
@require_POST
def add_newcomers(request: HttpRequest, pk: int) -> HttpResponse:
    round = visible(request, Round, pk)
    count = rounds.add_newcomers(round, by=actor(request))
    text = ngettext("Added %(count)s person.", "Added %(count)s people.", count)
    messages.success(request, text % {"count": count})
    return redirect(round)


@allow(Role.HR)
@require_POST
def close(request: HttpRequest, pk: int) -> HttpResponse:
    round, closed = visible(request, Round, pk), "reopen" not in request.POST
    rounds.set_closed(round, closed, by=actor(request))
    messages.success(
        request, gettext("The round is closed.") if closed else gettext("The round is open again.")
    )
    return redirect(round)
