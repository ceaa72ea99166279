"""What a person decides about their own plan: its kind, and steps swapped for others."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.db import transaction
from django.utils.translation import gettext as _

from core import audit
from core.access import Actor, ensure
from core.errors import Refused
from lms.models import LearningObject, Person
from recommender.finding import api as ranking
from recommender.models.plans import KINDS, PlanChoice, StepSwap
from recommender.paths.inputs import Swap
from recommender.paths.results import Path, Step
from recommender.plans.plan import Names, Plan, PlanStep

if TYPE_CHECKING:
    from recommender.finding.results import Ranked

ALTERNATIVES = 5
# Each one tried is a plan solved.
MOST_TRIED = 15


@dataclass(frozen=True)
class Alternative:
    step: PlanStep
    ranked: "Ranked"
    plan: Plan  # as it would be after the swap
    extra_minutes: int
    brings: list[LearningObject]  # the other steps that come with it

    @property
    def minutes_apart(self) -> int:
        return abs(self.extra_minutes)


@transaction.atomic
def choose_objective(person: Person, objective: str, *, by: Actor) -> None:
    ensure(by.pk == person.pk)
    if objective not in KINDS:
        raise Refused(_("Choose Fastest, Cheapest or Best fit."))
    PlanChoice.objects.update_or_create(person=person, defaults={"objective": objective})
    audit.record(by, "chose a plan", person, objective=objective)


def fit_of(plans: list[Plan], taste: ranking.Taste) -> list[float | None]:
    """Each plan's mean utility by study time, from 1 to 5. It rests on style scores, so it is private."""
    pks = list({int(step.item) for plan in plans for step in plan.path.steps})
    utility = dict(zip(pks, ranking.overall_utility(taste, pks).tolist(), strict=True))
    return [
        sum(step.minutes * utility[int(step.item)] for step in path.steps) / path.minutes
        if path.minutes
        else None
        for path in (plan.path for plan in plans)
    ]


def alternatives(plan: Plan, replaced: LearningObject) -> list[Alternative]:
    """The best-ranked objects that can take a step's place with none of the goal lost.

    Those that teach only part of what the step does come last, and only if they lead to a shorter plan.
    """
    from recommender.plans.solving import WhatIf

    step = _step(plan, replaced)
    # A step that is there only because it was started has no place for another to take.
    if not (step and (step.delivers or step.opens)):
        return []
    what_if = WhatIf(plan)
    pks = [int(key) for key in what_if.stand_ins(step)]
    purpose = set(step.delivers)
    whole = {pk for pk in pks if purpose.issubset(what_if.catalogue.taught_by(pk))}
    best = ranking.rank_objects(ranking.taste_of(plan.person), pks, now=what_if.now)
    found: list[tuple[Ranked, Path]] = []
    in_order = best.pks.tolist()
    for place in sorted(range(len(best)), key=lambda place: in_order[place] not in whole)[:MOST_TRIED]:
        ranked = best.at(place)
        path = what_if.swapped(Swap(replaced.pk, ranked.pk))
        to_beat = [other.minutes for each, other in found if each.pk in whole and ranked.pk not in whole]
        if path and all(path.minutes < minutes for minutes in to_beat):
            found.append((ranked, path))
        if len(found) == ALTERNATIVES:
            break
    names = Names([path for _ranked, path in found])
    return [
        _alternative(ranked, plan, Plan(plan.situation, plan.profile, path, names, seconds=0))
        for ranked, path in found
    ]


def swap_step(plan: Plan, replaced: LearningObject, chosen: LearningObject, *, by: Actor) -> None:
    from recommender.plans.solving import WhatIf

    ensure(by.pk == plan.person.pk)
    step, what_if = _step(plan, replaced), WhatIf(plan)
    if not (step and chosen.pk in what_if.stand_ins(step) and what_if.swapped(Swap(replaced.pk, chosen.pk))):
        message = _("“%(chosen)s” can no longer take the place of “%(replaced)s”, so nothing was changed.")
        raise Refused(message % {"chosen": chosen, "replaced": replaced})
    with transaction.atomic():
        StepSwap.objects.create(person=plan.person, profile=plan.profile, replaced=replaced, chosen=chosen)
        audit.record(by, "swapped in", chosen, subject=plan.person, replaced=str(replaced))


@transaction.atomic
def undo_swap(plan: Plan, chosen: LearningObject, *, by: Actor) -> None:
    ensure(by.pk == plan.person.pk)
    step = _step(plan, chosen)
    if step and step.replaces is not None:
        swaps = StepSwap.objects.filter(person=plan.person, profile=plan.profile)
        swaps.filter(chosen=chosen, replaced=int(step.replaces)).delete()
        audit.record(by, "took back the swap for", chosen, subject=plan.person)


def _step(plan: Plan, learning_object: LearningObject) -> Step | None:
    return next((step for step in plan.path.steps if step.item == learning_object.pk), None)


def _alternative(ranked: "Ranked", before: Plan, after: Plan) -> Alternative:
    planned = {step.item for step in before.path.steps}
    new = {step.learning_object.pk: step for step in after.steps if step.learning_object.pk not in planned}
    step = new.pop(ranked.pk)
    brings = [other.learning_object for other in new.values()]
    return Alternative(step, ranked, after, after.path.minutes - before.path.minutes, brings)
