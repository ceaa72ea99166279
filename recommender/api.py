"""What pages, commands and other apps ask of the planner.

Plans returned here are always current. The caller decides who may see them, by taking its people from
`Person.objects.visible_to(user)`.
"""

from collections.abc import Collection, Iterable, Iterator

from django.utils.translation import gettext as _

from core import bulk
from core.errors import Refused
from lms.models import Person, Profile
from recommender.models.plans import PlanChoice
from recommender.paths.inputs import Objective
from recommender.paths.results import Cause, Comparison, Effort
from recommender.plans import store
from recommender.plans.plan import Gap, LevelRow, NamedSkill, Plan, PlanStep, TagRow

__all__ = [
    "Cause",
    "Comparison",
    "Effort",
    "Gap",
    "LevelRow",
    "NamedSkill",
    "Objective",
    "Plan",
    "PlanStep",
    "TagRow",
    "UnfinishedError",
    "chosen_objectives",
    "chosen_plans",
    "closest_roles",
    "comparison_for",
    "plan_for",
    "plans_for",
]


def plan_for(
    person: Person,
    profile: Profile | None = None,
    objective: Objective | str = Objective.SHORTEST,
    *,
    afresh: bool = False,
) -> Plan:
    """The way to `profile`, by default the person's target role.

    Refused when there is neither, and for `cheapest` when no price is known (see `path.has_prices`).
    """
    if not (profile or person.profile_id):
        raise Refused(_("%(person)s has no target role yet.") % {"person": person})
    return next(plans_for([person], profile, objective, afresh=afresh))


def plans_for(
    people: Iterable[Person],
    profile: Profile | None = None,
    objective: Objective | str = Objective.SHORTEST,
    *,
    afresh: bool = False,
    processes: int = 1,
) -> Iterator[Plan]:
    """Plans in the people's order, with no query a person.

    Without `profile`, people who lack a target role are left out.
    """
    if objective not in list(Objective):
        raise Refused(_("The objective is one of: %(names)s.") % {"names": ", ".join(Objective)})
    if profile:
        wanted = [(person, profile) for person in people]
    else:
        people = list(people)
        targets = Profile.objects.in_bulk({person.profile_id for person in people} - {None})
        wanted = [(person, targets[person.profile_id]) for person in people if person.profile_id in targets]
    return store.plans(wanted, Objective(objective), afresh=afresh, processes=processes)


def chosen_objectives(people: Collection[Person]) -> dict[int, Objective]:
    """By primary key, in one query."""
    choices = PlanChoice.objects.filter(person__in=[person.pk for person in people])
    chosen = dict(choices.values_list("person", "objective"))
    return {person.pk: Objective(chosen.get(person.pk, Objective.SHORTEST)) for person in people}


def chosen_plans(people: Iterable[Person], *, processes: int = 1) -> Iterator[Plan]:
    """The plans that people follow, in their order. Those who lack a target role are left out.

    While no price is known, whoever chose the cheapest plan gets the shortest.
    """
    for batch in bulk.batches(list(people), store.BATCH):
        chosen = chosen_objectives(batch)
        found: dict[int, Plan] = {}
        for objective in set(chosen.values()):
            group = [person for person in batch if chosen[person.pk] == objective]
            try:
                plans = list(plans_for(group, None, objective, processes=processes))
            except Refused:
                plans = list(plans_for(group, processes=processes))
            found |= {plan.person.pk: plan for plan in plans}
        yield from (found[person.pk] for person in batch if person.pk in found)


class UnfinishedError(Exception):
    def __init__(self, done: int, total: int) -> None:
        self.done, self.total = done, total


def closest_roles(person: Person, most: int | None = None) -> list[Plan]:
    """The shortest plan to every active profile that asks for anything, nearest first.

    Few hours mean nothing where the catalogue cannot teach the role. Such plans (`path.reaches_role` is
    false) come last, by the match that they do reach.

    If more than `most` plans need working out, so many are, and UnfinishedError asks for another call.
    """
    wanted = [(person, profile) for profile in Profile.objects.filter(retired=False)]
    plans = store.batch(wanted, Objective.SHORTEST, most=most)
    if len(plans) < len(wanted):
        raise UnfinishedError(len(plans), len(wanted))
    return sorted((plan for plan in plans if plan.path.climbs or plan.path.tags), key=_distance)


def _distance(plan: Plan) -> tuple[bool, float, int]:
    path = plan.path
    if path.reaches_role:
        return False, 0, path.minutes
    # By the share of rungs and tags together, or a role of tags alone would count as fully matched.
    held = path.held_after + sum(tag.after for tag in path.tags)
    return True, -held / (path.total_rungs + len(path.tags)), path.minutes


def comparison_for(plan: Plan) -> Comparison:
    """The plan beside the greedy one, and beside taking every matching object. Computed on each call."""
    from recommender.plans.solving import WhatIf

    return WhatIf(plan).comparison()
