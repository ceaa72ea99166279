"""The dashboard's numbers for a group of people. Bring their summaries up to date first."""

import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db.models import Avg, Count, Q, QuerySet, Sum

from lms.models import Person
from recommender.approvals import queries as approvals
from recommender.summaries import api as summaries
from recommender.summaries.confirmed import months
from recommender.summaries.models import MatchSpan
from recommender.team.people import GROUPS, SUMMARISED


def spent_this_year(people: QuerySet[Person]) -> QuerySet:
    return approvals.spent_steps(people, since=approvals.year_ago())


# Rows with `minutes` and `price`, by the name of their list.
STEPS: dict[str, Callable[[QuerySet[Person]], QuerySet]] = {
    "planned": summaries.steps,
    "approved": approvals.approved_steps,
    "spent": spent_this_year,
    "overdue": approvals.overdue_steps,
}


@dataclass(frozen=True)
class Headcount:
    people: int
    no_target: int
    assessed: int
    not_assessed: int
    ready: int
    blocked: int
    match: float | None  # the mean over those assessed
    minutes: int | None
    department: str = ""


@dataclass(frozen=True)
class Month:
    first_day: dt.date
    assessed: int
    match: float | None  # the mean over those assessed by its end
    ready: int


def headcount(departments: list[Headcount]) -> Headcount:
    counts: dict[str, Any] = {
        name: sum(getattr(each, name) for each in departments) for name in ("people", *GROUPS)
    }
    matches = [each.match * each.assessed for each in departments if each.match is not None]
    minutes = [each.minutes for each in departments if each.minutes is not None]
    return Headcount(
        **counts,
        match=sum(matches) / counts["assessed"] if matches else None,
        minutes=sum(minutes) if minutes else None,
    )


def by_department(people: QuerySet[Person]) -> list[Headcount]:
    """The largest first."""
    rows: QuerySet[Person, Any] = people.values("department").annotate(**_counts()).order_by("department")
    return sorted((Headcount(**row) for row in rows), key=lambda count: -count.people)


def step_totals(people: QuerySet[Person]) -> dict[str, approvals.Totals]:
    return {kind: approvals.totals(steps_of(people)) for kind, steps_of in STEPS.items()}


def match_by_month(people: QuerySet[Person]) -> list[Month]:
    """From the first month in which anyone was assessed. Today's people, against today's target roles."""
    groups = list(
        summaries.match_spans(people)
        .values("since", "until")
        .annotate(count=Count("pk"), total=Sum("match"), are_ready=Count("pk", filter=Q(ready=True)))
    )
    found: list[Month] = []
    for month in months():
        covering = [each for each in groups if each["since"] <= month < (each["until"] or dt.date.max)]
        count, total, ready = (sum(each[key] for each in covering) for key in ("count", "total", "are_ready"))
        if count or found:
            found.append(Month(month, count, total / count if count else None, ready))
    return found


def matches_in(people: QuerySet[Person], month: dt.date) -> QuerySet[MatchSpan]:
    return summaries.match_spans(people).filter(Q(until=None) | Q(until__gt=month), since__lte=month)


def _counts() -> dict[str, Any]:
    return {
        "people": Count("pk"),
        **{name: Count("pk", filter=condition) for name, (_label, condition) in GROUPS.items()},
        "match": Avg("summary__confirmed_match", filter=SUMMARISED),
        "minutes": Sum("summary__minutes", filter=SUMMARISED),
    }
