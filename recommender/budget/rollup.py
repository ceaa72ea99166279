"""Hours and cost, added up by team, department, provider or course. It reads current summaries."""

import datetime as dt
from dataclasses import dataclass
from typing import Any

from django.db.models import Case, CharField, F, QuerySet, TextChoices, Value, When
from django.db.models.functions import Cast, Coalesce, Concat
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from lms.models import Person
from recommender.approvals.queries import SUMS, approved_steps, spent_steps, totals_from
from recommender.approvals.snapshots import Totals
from recommender.summaries import api as summaries

NOTHING = Totals()


class Measure(TextChoices):
    NEEDED = "needed", _("Needed")
    APPROVED = "approved", _("Approved")
    SPENT = "spent", _("Spent")


class Grouping(TextChoices):
    DEPARTMENT = "department", _("Department")
    TEAM = "team", _("Team")
    PROVIDER = "provider", _("Provider")
    COURSE = "course", _("Course")


@dataclass
class Group:
    key: str
    name: str
    needed: Totals = NOTHING
    approved: Totals = NOTHING
    spent: Totals = NOTHING


def steps_of(measure: Measure, people: QuerySet[Person], since: dt.date | None) -> QuerySet[Any]:
    """Rows with `learning_object`, `minutes`, `price`, `who` and `who_name`. `since` limits what is spent."""
    rows: QuerySet[Any]
    if measure == Measure.NEEDED:
        rows = summaries.steps(people.filter(profile__retired=False))
    else:
        rows = approved_steps(people) if measure == Measure.APPROVED else spent_steps(people, since)
    person = _person(measure)
    return rows.order_by().annotate(who=F(person), who_name=F(f"{person}__name"))


def in_group(rows: QuerySet[Any], measure: Measure, grouping: Grouping, key: str) -> QuerySet[Any]:
    return _grouped(rows, measure, grouping).filter(group_key=key)


def name_of(rows: QuerySet[Any], grouping: Grouping) -> str:
    """Of the group that `in_group` found. Empty when it has no rows."""
    return next((_name(name, grouping) for name in rows.values_list("group_name", flat=True)[:1]), "")


def rollup(people: QuerySet[Person], grouping: Grouping, since: dt.date | None) -> list[Group]:
    """The dearest first, in one query a measure."""
    groups: dict[str, Group] = {}
    for measure in Measure:
        rows = _grouped(steps_of(measure, people, since), measure, grouping)
        for row in rows.values("group_key", "group_name").annotate(**SUMS):
            key = row["group_key"]
            group = groups.setdefault(key, Group(key, _name(row["group_name"], grouping)))
            setattr(group, measure, totals_from(row))
    return sorted(groups.values(), key=lambda g: (-g.needed.cost, -g.needed.minutes, g.name, g.key))


def total(groups: list[Group], measure: Measure) -> Totals:
    return sum((getattr(group, measure) for group in groups), NOTHING)


def _person(measure: Measure) -> str:
    return "approval__person" if measure == Measure.APPROVED else "person"


def _grouped(rows: QuerySet[Any], measure: Measure, grouping: Grouping) -> QuerySet[Any]:
    """A team is a manager's direct reports, so that nobody is counted twice."""
    person = _person(measure)
    key: Any
    name: Any
    match grouping:
        case Grouping.DEPARTMENT:
            key = name = F(f"{person}__department")
        case Grouping.TEAM:
            key, name = Coalesce(_text(f"{person}__manager"), Value("")), F(f"{person}__manager__name")
        case Grouping.PROVIDER:
            key, name = _text("learning_object__provider"), F("learning_object__provider__name")
        case Grouping.COURSE:
            # The parts of a course count as one. Anything else stands for itself.
            alone = When(learning_object__course=None, then=_text("learning_object"))
            key = Case(alone, default=Concat(Value("c"), _text("learning_object__course")))
            name = Coalesce("learning_object__course__title", "learning_object__title")
    return rows.annotate(group_key=key, group_name=name)


def _text(field: str) -> Cast:
    return Cast(field, CharField())


def _name(name: str | None, grouping: Grouping) -> str:
    return name or (gettext("No line manager") if grouping == Grouping.TEAM else gettext("No department"))
