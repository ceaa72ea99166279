"""People with the figures of their plans, as querysets that can be filtered, sorted and paged."""

import datetime as dt
from functools import lru_cache
from typing import Any

from django.db.models import Case, F, OuterRef, Q, QuerySet, Subquery, When
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from core.access import Actor, Role
from core.counting import count_of
from lms.assessments.queries import answers_for
from lms.models import Person
from recommender.approvals import queries as approvals
from recommender.approvals.models import PlanApproval

TARGETED = Q(profile__retired=False)
SUMMARISED = TARGETED & Q(summary__profile=F("profile"))

# The dashboard counts these, and the lists filter by them, so a figure and its list cannot differ.
GROUPS = {
    "no_target": (_("Without a target role"), Q(profile=None) | Q(profile__retired=True)),
    "assessed": (_("Assessed"), SUMMARISED & Q(summary__confirmed_match__isnull=False)),
    "not_assessed": (_("Not assessed"), SUMMARISED & Q(summary__confirmed_match=None)),
    "ready": (_("Ready for their role"), SUMMARISED & Q(summary__ready=True)),
    "blocked": (_("Held back by the catalogue"), SUMMARISED & Q(summary__reaches_role=False)),
}


def overseen_by(user: Actor) -> QuerySet[Person]:
    """Everyone for HR, and a manager's line at any depth. Leavers are left out."""
    people = Person.objects.visible_to(user).active()
    return people if user.has_role(Role.HR) else people.exclude(pk=user.pk)


def team_of(user: Actor) -> QuerySet[Person]:
    """The user's line at any depth, and for HR the people without a manager too."""
    return Person.objects.active().below(user) | answers_for(user)


def with_figures(people: QuerySet[Person]) -> QuerySet[Person, Any]:
    """`match`, `ready`, `minutes` and `reaches_role` are null without a summary, `due` without approval."""
    return _all_with_figures(timezone.localdate()) & people


@lru_cache(maxsize=1)
def _all_with_figures(today: dt.date) -> QuerySet[Person, Any]:
    """Never evaluated, only narrowed. Django takes longer to build it than the database to answer it."""
    late = approvals.late_steps(today).filter(approval__person=OuterRef("pk"))
    return Person.objects.select_related("profile").annotate(
        match=_summary("confirmed_match"),
        ready=_summary("ready"),
        minutes=_summary("minutes"),
        reaches_role=_summary("reaches_role"),
        due=Subquery(PlanApproval.objects.in_force().filter(person=OuterRef("pk")).order_by().values("due")),
        overdue=count_of(late),
    )


def _summary(field: str) -> Case:
    return Case(When(SUMMARISED, then=F(f"summary__{field}")))
