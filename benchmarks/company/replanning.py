"""After one object changes: the plans that are solved again, against those that it can affect."""

from unittest.mock import patch

from benchmarks.company import sizes
from benchmarks.company.measuring import Group, Result, Wanted, metered, profiled
from core import editing
from core.access import SYSTEM
from lms.models import LearningObject, Person
from recommender import api
from recommender.paths import batch
from recommender.paths.results import Path

NAME = "goal replanning"
PEOPLE = 200


def measure(wanted: Wanted) -> Result:
    """An object in a plan gets longer. That can only affect the plans that hold it, as no other gains.

    Then it gets shorter than it was. Which plans that affects is known only afterwards, so it is just noted.
    """
    people = list(Person.objects.active().exclude(profile=None).order_by("-pk")[:PEOPLE])
    before = {plan.person.ident: plan.path for plan in api.plans_for(people, afresh=True)}
    step = next(step for step in before[sizes.EMPLOYEE].steps if step.delivers)
    affected = sum(any(other.item == step.item for other in path.steps) for path in before.values())

    def replan(minutes: int) -> tuple[int, list[Path]]:
        editing.update(LearningObject.objects.get(pk=step.item), SYSTEM, minutes=minutes)
        with patch.object(batch, "plan", wraps=batch.plan) as solver:
            paths = [plan.path for plan in api.plans_for(people)]
        return solver.call_count, paths

    with profiled(NAME, wanted.profile), metered(wanted.limit) as cost:
        solved, longer = replan(step.minutes * 2)
    solved_for_shorter, shorter = replan(step.minutes * 3 // 4)
    gained = sum(new.minutes != old.minutes for old, new in zip(longer, shorter, strict=True))
    note = (
        f"{solved} of {len(people)} plans solved again; it can affect {affected}. "
        f"When it gets shorter, {solved_for_shorter} are, and {gained} change"
    )
    result = cost.result(NAME, Group.GOAL, note)
    result.ratio, result.goal = solved / affected, 1
    return result
