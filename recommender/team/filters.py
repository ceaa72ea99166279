"""Narrowing a report to a department, a team or a role."""

from typing import Any
from urllib.parse import urlencode

import django_filters
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from core.access import actor
from core.searching import StrictFilterSet
from core.widgets import Picker
from lms.assessments.queries import answers_for
from lms.models import Person, Profile
from recommender.team.people import GROUPS, overseen_by

SCOPE = ("department", "team", "profile")


class ScopeFilters(StrictFilterSet):
    """For rows about people. `to_person` leads from a row to its person, and is empty for people."""

    to_person = ""

    department = django_filters.ChoiceFilter(label=_("Department"), method="of_people")
    team = django_filters.ModelChoiceFilter(
        label=_("Team of"),
        method="of_people",
        queryset=lambda request: Person.objects.visible_to(request.user),
        widget=Picker("lookup_people"),
    )
    profile = django_filters.ModelChoiceFilter(
        label=_("Target role"),
        method="of_people",
        queryset=Profile.objects.all(),
        widget=Picker("lookup_profiles"),
    )

    def __init__(self, request: HttpRequest, rows: QuerySet) -> None:
        super().__init__(request.GET, rows, request=request)
        if "department" in self.filters:
            names = overseen_by(actor(request)).exclude(department="").order_by("department")
            self.filters["department"].extra["choices"] = list(
                names.values_list("department", "department").distinct()
            )

    def of_people(self, rows: QuerySet, name: str, value: Any) -> QuerySet:
        if name == "team":
            return rows.filter(**{f"{self.to_person}pk__in": Person.objects.below(value).values("pk")})
        return rows.filter(**{f"{self.to_person}{name}": value})

    @property
    def scope(self) -> str:
        """As a query string, for links to other reports on the same people."""
        return urlencode({name: self.data[name] for name in SCOPE if self.data.get(name)})


class PeopleFilters(ScopeFilters):
    search_fields = ("name", "email", "ident", "department")

    show = django_filters.ChoiceFilter(
        label=_("Show"),
        method="in_group",
        empty_label=_("Everyone"),
        choices=[(name, label) for name, (label, _condition) in GROUPS.items()],
    )

    def in_group(self, rows: QuerySet, name: str, group: str) -> QuerySet:
        return rows.filter(GROUPS[group][1])


class LineFilter(django_filters.ChoiceFilter):
    def filter(self, rows: QuerySet, value: str) -> QuerySet:
        return rows if value else rows.filter(pk__in=answers_for(self.parent.request.user).values("pk"))


class TeamFilters(PeopleFilters):
    department = None
    team = None
    line = LineFilter(
        label=_("Who"), empty_label=_("Direct reports"), choices=[("all", _("Reports at any depth"))]
    )
