"""After one object changes: the plans that are solved again, against those that it can affect."""

from unittest.mock import patch

from benchmarks.company import sizes
from benchmarks.company.measuring import Group, Result, Wanted, metered, profiled
from core import editing
from core.access import SYSTEM
from lms.models import LearningObject, Person
from recommender import api
from recommender.paths import batch

NAME = "goal replanning"
PEOPLE = 200


def measure(wanted: Wanted) -> Result:
    """An object in a plan gets longer. That can only affect the plans that hold it, as no other gains."""
    people = list(Person.objects.active().exclude(profile=None).order_by("-pk")[:PEOPLE])
    before = {plan.person.ident: plan.path for plan in api.plans_for(people, afresh=True)}
    changed = LearningObject.objects.get(pk=before[sizes.EMPLOYEE].steps[0].item)
    affected = sum(any(step.item == changed.pk for step in path.steps) for path in before.values())
    editing.update(changed, SYSTEM, minutes=(changed.minutes or 0) * 2)
    with (
        patch.object(batch, "plan", wraps=batch.plan) as solver,
        profiled(NAME, wanted.profile),
        metered(wanted.limit) as cost,
    ):
        list(api.plans_for(people))
    note = f"{solver.call_count} of {len(people)} plans solved again; it can affect {affected}"
    result = cost.result(NAME, Group.GOAL, note)
    result.ratio, result.goal = solver.call_count / affected, 1
    return result
