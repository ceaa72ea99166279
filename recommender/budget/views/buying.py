from typing import Any

import django_tables2 as tables
from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.access import Role, actor, allow
from core.columns import NUMBER, WIDE
from core.wording import duration
from lms.models import Person
from recommender.approvals.cells import cost_cell, plan_link
from recommender.approvals.standing import tokens
from recommender.approvals.views import decision_context
from recommender.budget.purchase import Entry, Place, Question, purchase
from recommender.budget.views.common import SearchForm, download, hours, matching, paged, wants_file
from recommender.summaries import api as summaries


def _amount(label: Any, help_text: Any = "") -> forms.DecimalField:
    return forms.DecimalField(
        label=label, help_text=help_text, required=False, min_value=0, max_value=10**11, decimal_places=2
    )


class QuestionForm(forms.Form):
    money = _amount(_("Money"))
    hours = _amount(_("Study hours"))
    assumed_price = _amount(_("Price of an unpriced step"))
    department = forms.ChoiceField(label=_("Department"), required=False)
    with_unassessed = forms.BooleanField(label=_("Include people with no confirmed levels"), required=False)

    def __init__(self, data: Any, departments: list[str], currency: str) -> None:
        super().__init__(data)
        self.fields["money"].label = gettext("Money (%(currency)s)") % {"currency": currency}
        choices = [("", _("Whole company")), *((name, name) for name in departments if name)]
        self.fields["department"].choices = choices  # type: ignore[attr-defined]

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["money"] is None and self.cleaned_data["hours"] is None:
            raise forms.ValidationError(gettext("Give a sum of money, a number of hours, or both."))


class EntryTable(tables.Table):
    name = tables.Column(_("Person"))
    department = tables.Column(_("Department"), attrs=WIDE)
    role = tables.Column(_("Target role"), attrs=WIDE)
    minutes = tables.Column(_("Study time"), "totals__minutes", attrs=NUMBER)
    cost = tables.Column(_("Cost"), "totals__cost", attrs=NUMBER)

    def __init__(self, entries: list[Entry], currency: str) -> None:
        super().__init__(entries)
        self.currency = currency

    def render_name(self, record: Entry) -> str:
        return plan_link(record.person_id, record.name)

    def render_minutes(self, value: int) -> str:
        return duration(value)

    def render_cost(self, record: Entry) -> str:
        return cost_cell(record.totals.cost, record.totals.unpriced, self.currency)


@allow(Role.HR)
def budget_buys(request: HttpRequest) -> HttpResponse:
    people, context = Person.objects.visible_to(actor(request)).active(), decision_context(request)
    departments = list(people.order_by("department").values_list("department", flat=True).distinct())
    form = QuestionForm(request.GET or None, departments, context["currency"])
    freshness = summaries.bring_up_to_date(people)
    context |= {"form": form, "freshness": freshness}
    if not (form.is_valid() and freshness.current):
        return render(request, "recommender/budget/buys.html", context)

    asked = dict(form.cleaned_data)
    if department := asked.pop("department"):
        people = people.filter(department=department)
    found = purchase(people, Question(**asked), by=actor(request))
    if wants_file(request):
        return _file(request, found.entries, context["currency"])
    shown = Place(request.GET["show"]) if request.GET.get("show") in Place.values else Place.CHOSEN
    entries = matching(found.among(shown), request, lambda each: f"{each.name} {each.department} {each.role}")
    chosen, counts = found.among(Place.CHOSEN), found.counts()
    context |= {
        "asked": asked,
        "purchase": found,
        "count": len(chosen),
        "candidates": len(chosen) + counts.get(Place.LEFT_OUT, 0),
        "totals": found.totals(Place.CHOSEN),
        "rest": found.totals(Place.LEFT_OUT),
        "counts": counts,
        "shown": shown,
        "search": SearchForm(request.GET),
        "kept": {name: request.GET[name] for name in (*form.fields, "show") if name in request.GET},
        "table": paged(request, EntryTable(entries, context["currency"])),
        "seen": tokens([entry.person_id for entry in chosen]),
        # Not back to the question, whose answer would then offer to spend the same sum again.
        "back": reverse("budget"),
    }
    return render(request, "recommender/budget/buys.html", context)


def _file(request: HttpRequest, entries: list[Entry], currency: str) -> HttpResponse:
    header: list[Any] = [_("Person"), _("Department"), _("Target role"), _("Outcome"), _("Hours")]
    header += [gettext("Known cost (%s)") % currency, _("Steps without a price")]
    rows = (
        [
            each.name,
            each.department,
            each.role,
            str(place.label),
            hours(sums.minutes),
            sums.cost,
            sums.unpriced,
        ]
        for place in Place
        for each in entries
        for sums in [each.totals]
        if each.place == place
    )
    return download(request, "what-the-budget-buys", header, rows)
