"""One person's plan beside what was approved, ready for a page."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from django.utils import timezone

from lms.models import LearningObject, Progress
from recommender.approvals.models import PlanApproval
from recommender.approvals.snapshots import Difference, Step, difference


@dataclass(frozen=True)
class Line:
    learning_object: LearningObject
    step: Step
    state: str = "planned"  # or added, done, dropped
    due: dt.date | None = None
    was: Step | None = None  # as approved, if its length or price has changed

    @property
    def overdue(self) -> bool:
        return self.state == "planned" and self.due is not None and self.due < timezone.localdate()


@dataclass(frozen=True)
class Tracking:
    approval: PlanApproval
    difference: Difference
    lines: list[Line]  # done, then today's plan by due day, then dropped

    @property
    def overdue(self) -> int:
        return sum(line.overdue for line in self.lines)

    @property
    def minutes_apart(self) -> int:
        return abs(self.difference.more_minutes)

    @property
    def cost_apart(self) -> Decimal:
        return abs(self.difference.more_cost)


def plain_lines(steps: Sequence[Step]) -> list[Line]:
    objects = _objects(steps)
    return [Line(objects[step.learning_object_id], step) for step in steps]


def tracking(person_id: int, now: Sequence[Step]) -> Tracking | None:
    """None without an approval in force."""
    approval = PlanApproval.objects.in_force().filter(person=person_id).select_related("approved_by").first()
    if approval is None:
        return None
    stored = list(approval.steps.all())
    approved = [Step(each.learning_object_id, each.minutes, each.price) for each in stored]
    due = {each.learning_object_id: each.due for each in stored}
    completed = Progress.objects.filter(person=person_id, state=Progress.State.COMPLETED)
    found = difference(approved, now, set(completed.values_list("learning_object", flat=True)))
    objects, was = _objects([*approved, *now]), {after: before for before, after in found.revised}

    def line(step: Step, state: str) -> Line:
        pk = step.learning_object_id
        return Line(objects[pk], step, state, due.get(pk), was.get(step))

    planned = [line(step, "added" if step in found.added else "planned") for step in now]
    lines = [
        *(line(step, "done") for step in found.done),
        *sorted(planned, key=lambda each: each.due or dt.date.max),
        *(line(step, "dropped") for step in found.dropped),
    ]
    return Tracking(approval, found, lines)


def _objects(steps: Sequence[Step]) -> dict[int, LearningObject]:
    pks = {step.learning_object_id for step in steps}
    return LearningObject.objects.select_related("provider").in_bulk(pks)
