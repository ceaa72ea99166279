"""The roll-up, and the steps behind each of its figures."""

import datetime as dt
from typing import Any
from urllib.parse import urlencode

import django_filters
import django_tables2 as tables
from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.access import Role, actor, allow
from core.columns import NUMBER, WIDE, WIDE_NUMBER, DayColumn, badge
from core.errors import Refused
from core.pages import list_page
from core.searching import StrictFilterSet
from core.wording import duration, money, rough_duration
from lms.models import Company, Person
from lms.views.common import link
from recommender.approvals.cells import cost_cell, plan_link
from recommender.approvals.queries import cents, totals, year_ago
from recommender.budget.rollup import Group, Grouping, Measure, in_group, name_of, rollup, steps_of, total
from recommender.budget.views.common import SearchForm, download, hours, matching, paged, wants_file
from recommender.summaries import api as summaries

# A workbook of more steps would keep the request waiting. CSV has no limit.
MOST_XLSX_ROWS = 20_000


class RollupForm(SearchForm):
    by = forms.ChoiceField(label=_("Add up by"), choices=Grouping.choices, required=False)
    since = forms.DateField(label=_("Spent since"), required=False, widget=forms.DateInput({"type": "date"}))

    def __init__(self, request: HttpRequest) -> None:
        a_year_ago = year_ago()
        super().__init__({"since": a_year_ago.isoformat(), **request.GET.dict()})
        self.is_valid()
        self.grouping = Grouping(self.cleaned_data.get("by") or Grouping.DEPARTMENT)
        self.start: dt.date | None = self.cleaned_data.get("since", a_year_ago)

    def steps_url(self, measure: Measure, **more: str) -> str:
        period = {"since": self.start or ""} if measure == Measure.SPENT else {}
        return f"{reverse('budget_steps', args=[measure])}?{urlencode(period | more)}"


class FigureColumn(tables.Column):
    def __init__(self, measure: Measure, figure: str, title: Any) -> None:
        attrs = NUMBER if figure == "cost" else WIDE_NUMBER
        super().__init__(title, f"{measure}__{figure}", attrs=attrs, initial_sort_descending=True)
        self.measure, self.figure = measure, figure

    def render(self, record: Group, table: "RollupTable") -> str:
        sums = getattr(record, self.measure)
        if not sums.steps:
            return "–"
        text = rough_duration(sums.minutes)
        if self.figure == "cost":
            text = cost_cell(sums.cost, sums.unpriced, table.currency)
        return link(table.form.steps_url(self.measure, by=table.form.grouping, key=record.key), text)


class RollupTable(tables.Table):
    name = tables.Column(_("Name"))
    needed_time = FigureColumn(Measure.NEEDED, "minutes", _("Hours needed"))
    needed_cost = FigureColumn(Measure.NEEDED, "cost", _("Cost needed"))
    approved_time = FigureColumn(Measure.APPROVED, "minutes", _("Hours approved"))
    approved_cost = FigureColumn(Measure.APPROVED, "cost", _("Cost approved"))
    spent_time = FigureColumn(Measure.SPENT, "minutes", _("Hours spent"))
    spent_cost = FigureColumn(Measure.SPENT, "cost", _("Cost spent"))

    def __init__(self, groups: list[Group], form: RollupForm, currency: str) -> None:
        super().__init__(groups)
        self.form, self.currency = form, currency
        self.columns["name"].column.verbose_name = form.grouping.label


@allow(Role.HR)
def budget(request: HttpRequest) -> HttpResponse:
    people, form = Person.objects.visible_to(actor(request)), RollupForm(request)
    if wants_file(request):
        summaries.require_current(people)
    freshness, currency = summaries.bring_up_to_date(people), Company.current().currency
    groups = rollup(people, form.grouping, form.start)
    shown = matching(groups, request, lambda group: group.name)
    if wants_file(request):
        return _rollup_file(request, shown, form.grouping, currency)
    context = {
        "form": form,
        "freshness": freshness,
        "currency": currency,
        "anything": bool(groups),
        "table": paged(request, RollupTable(shown, form, currency)),
        "figures": [(measure, total(groups, measure), form.steps_url(measure)) for measure in Measure],
    }
    return render(request, "recommender/budget/budget.html", context)


def _rollup_file(
    request: HttpRequest, groups: list[Group], grouping: Grouping, currency: str
) -> HttpResponse:
    figures = (gettext("hours"), gettext("known cost (%s)") % currency, gettext("steps without a price"))
    header = [grouping.label, *(f"{measure.label}: {figure}" for measure in Measure for figure in figures)]
    rows: list[list[Any]] = [[group.name] for group in groups]
    for row, group in zip(rows, groups, strict=True):
        for sums in (group.needed, group.approved, group.spent):
            row += [hours(sums.minutes), sums.cost, sums.unpriced]
    return download(request, f"budget-by-{grouping}", header, rows)


class StepFilters(StrictFilterSet):
    search_fields = ("who_name", "learning_object__title", "learning_object__provider__name")

    priced = django_filters.ChoiceFilter(
        label=_("Price"),
        empty_label=_("Any"),
        choices=[("yes", _("Known")), ("no", _("Unknown"))],
        method=lambda rows, name, value: rows.filter(price__isnull=value == "no"),
    )


class StepTable(tables.Table):
    who_name = tables.Column(_("Person"))
    learning_object = tables.Column(_("Step"), linkify=True, order_by="learning_object__title")
    provider = tables.Column(_("Provider"), "learning_object__provider__name", attrs=WIDE)
    minutes = tables.Column(_("Study time"), attrs=WIDE_NUMBER, empty_values=())
    price = tables.Column(_("Price"), attrs=NUMBER, empty_values=())

    def __init__(self, rows: Any) -> None:
        super().__init__(rows)
        self.currency = Company.current().currency

    def render_who_name(self, record: Any) -> str:
        return plan_link(record.who, record.who_name)

    def render_minutes(self, value: int | None) -> str:
        return duration(value)

    def render_price(self, value: Any) -> str:
        if value is None:
            return badge(gettext("Unknown"), "warning")
        return money(cents(value), self.currency)


class ApprovedTable(StepTable):
    due = DayColumn(verbose_name=_("Due"), attrs=WIDE)


class SpentTable(StepTable):
    date = DayColumn(verbose_name=_("Completed"), attrs=WIDE)


TABLES = {Measure.NEEDED: StepTable, Measure.APPROVED: ApprovedTable, Measure.SPENT: SpentTable}


@allow(Role.HR)
def budget_steps(request: HttpRequest, name: str) -> HttpResponse:
    if name not in Measure.values:
        raise Http404
    measure, form = Measure(name), RollupForm(request)
    people, currency = Person.objects.visible_to(actor(request)), Company.current().currency
    if wants_file(request):
        summaries.require_current(people)
    freshness = summaries.bring_up_to_date(people)
    rows, group = steps_of(measure, people, form.start), ""
    if "key" in request.GET:
        rows = in_group(rows, measure, form.grouping, request.GET["key"].replace("\0", ""))
        group = name_of(rows, form.grouping)
    rows = rows.select_related("learning_object__provider").order_by("who_name", "who")
    filters = StepFilters(request.GET, rows)
    if wants_file(request):
        return _steps_file(request, filters.qs, measure, currency)
    return list_page(
        request,
        "recommender/budget/steps.html",
        TABLES[measure],
        filters,
        measure=measure,
        group=group,
        form=form,
        freshness=freshness,
        currency=currency,
        totals=totals(filters.qs),
        kept={name: request.GET[name] for name in ("by", "key", "since", "sort") if name in request.GET},
    )


def _steps_file(request: HttpRequest, steps: Any, measure: Measure, currency: str) -> HttpResponse:
    if request.GET["format"] == "xlsx" and steps.count() > MOST_XLSX_ROWS:
        raise Refused(
            gettext("That is more than %(most)s steps. Download CSV, or narrow the list.")
            % {"most": f"{MOST_XLSX_ROWS:,}"}
        )
    days = {Measure.APPROVED: {"due": _("Due")}, Measure.SPENT: {"date": _("Completed")}}.get(measure, {})
    header = [_("Person"), _("Step"), _("Provider"), _("Hours"), f"{_('Price')} ({currency})", *days.values()]
    columns = ("who_name", "learning_object__title", "learning_object__provider__name", "minutes", "price")
    rows = (
        [who, title, provider, hours(minutes), None if price is None else cents(price), *day]
        for who, title, provider, minutes, price, *day in steps.values_list(*columns, *days)
    )
    return download(request, f"steps-{measure}", header, rows)
