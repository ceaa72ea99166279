"""The rows behind the dashboard's hours, money and months."""

import datetime as dt
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from typing import Any

import django_filters
import django_tables2 as tables
from django.db.models import F, Value
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from core.access import Role, actor, allow
from core.columns import NUMBER, WIDE, WIDE_NUMBER, DayColumn
from core.pages import list_page
from core.widgets import Picker
from core.wording import duration, money, percent
from lms.models import Company, Person
from lms.views.common import link
from recommender.approvals.queries import cents, totals
from recommender.dashboard import figures
from recommender.summaries import api as summaries
from recommender.summaries.confirmed import months
from recommender.team.filters import ScopeFilters
from recommender.team.people import overseen_by


@dataclass(frozen=True)
class Kind:
    title: StrOrPromise
    lead: StrOrPromise
    when_empty: StrOrPromise
    person: str = "person"  # the way from a row to its person
    day: tuple[str, StrOrPromise] | None = None  # the field to order by, and its heading


KINDS = {
    "planned": Kind(
        _("Planned steps"),
        _("What is left in everyone's current plan, approved or not."),
        _("People get a plan once they have a target role and the catalogue teaches some of it."),
    ),
    "approved": Kind(
        _("Approved steps"),
        _("The steps of the approvals in force, done or not."),
        _("Approve plans under My team, and their steps appear here."),
        "approval__person",
        ("due", _("Due")),
    ),
    "overdue": Kind(
        _("Overdue steps"),
        _("Approved steps that are past their day and still to be taken."),
        _("Nothing is overdue. Steps get their days when a plan is approved."),
        "approval__person",
        ("due", _("Due")),
    ),
    "spent": Kind(
        _("Completed steps"),
        _("The last 12 months, at the approved price or else today's."),
        _("Steps appear here when people mark them as completed in their plans."),
        day=("-date", _("Completed")),
    ),
}


class RowFilters(ScopeFilters):
    search_fields: tuple[str, ...] = ("who",)
    to_person = "person__"


class StepFilters(RowFilters):
    search_fields = ("who", "title")

    person = django_filters.ModelChoiceFilter(
        "who_id",
        label=_("Person"),
        method="of_person",
        queryset=lambda request: Person.objects.visible_to(request.user),
        widget=Picker("lookup_people"),
    )

    def of_person(self, rows: Any, name: str, person: Person) -> Any:
        return rows.filter(who_id=person.pk)


class WhoTable(tables.Table):
    who = tables.Column(_("Person"))

    def render_who(self, record: Any) -> str:
        return link(reverse("person_plan", args=[record.who_id]), record.who)


class StepTable(WhoTable):
    title = tables.Column(_("Step"))
    minutes = tables.Column(_("Time"), empty_values=(), attrs=NUMBER)
    price = tables.Column(_("Price"), empty_values=(), attrs=WIDE_NUMBER)

    def render_title(self, record: Any) -> str:
        return link(reverse("learning_object", args=[record.learning_object_id]), record.title)

    def render_minutes(self, value: int | None) -> str:
        return duration(value)

    def render_price(self, record: Any, value: Decimal | None) -> str:
        return money(None if value is None else cents(value), record.currency)


class MatchTable(WhoTable):
    role = tables.Column(_("Target role"), attrs=WIDE)
    match = tables.Column(_("Confirmed match"), attrs=NUMBER)
    ready = tables.Column(_("Ready"))

    def render_who(self, record: Any) -> str:
        return link(reverse("level_history", args=[record.who_id]), record.who)

    def render_match(self, value: float) -> str:
        return percent(value)

    def render_ready(self, value: bool) -> str:
        return gettext("Yes") if value else gettext("No")


@allow(Role.HR, Role.MANAGER)
def step_list(request: HttpRequest, kind: str) -> HttpResponse:
    people, about, currency = overseen_by(actor(request)), KINDS[kind], Company.current().currency
    freshness = summaries.bring_up_to_date(people) if kind in ("planned", "overdue") else None
    rows = figures.STEPS[kind](people).annotate(
        who=F(f"{about.person}__name"),
        who_id=F(about.person),
        title=F("learning_object__title"),
        currency=Value(currency),
    )
    filters = StepFilters(
        request, rows.order_by(about.day[0]) if about.day else rows.order_by("who", "who_id", "number")
    )
    filters.to_person = f"{about.person}__"
    columns = []
    if about.day:
        columns.append((about.day[0].lstrip("-"), DayColumn(verbose_name=about.day[1])))
        # A phone has room for the day or the time.
        columns.append(("minutes", tables.Column(_("Time"), empty_values=(), attrs=WIDE_NUMBER)))
    table: Any = partial(StepTable, extra_columns=columns)
    return list_page(
        request,
        "recommender/dashboard/steps.html",
        table,
        filters,
        about=about,
        totals=totals(filters.qs),
        currency=currency,
        freshness=freshness,
    )


@allow(Role.HR, Role.MANAGER)
def month_list(request: HttpRequest, year: int, month: int) -> HttpResponse:
    first_day: dt.date | None = next(
        (day for day in months() if (day.year, day.month) == (year, month)), None
    )
    if first_day is None:
        raise Http404
    people = overseen_by(actor(request))
    freshness = summaries.bring_up_to_date(people)
    rows = figures.matches_in(people, first_day).annotate(
        who=F("person__name"), who_id=F("person"), role=F("person__profile__name")
    )
    filters = RowFilters(request, rows.order_by("who"))
    template = "recommender/dashboard/month.html"
    return list_page(request, template, MatchTable, filters, month=first_day, freshness=freshness)
