"""Noting which approvals a plan has outgrown, whenever the plan's summary is written."""

from collections import defaultdict
from collections.abc import Sequence

from lms.models import Progress
from recommender.approvals.models import ApprovedStep, PlanApproval
from recommender.approvals.snapshots import Step, difference
from recommender.plans.plan import Plan, amount


def snapshot_of(plan: Plan) -> list[Step]:
    return [
        Step(int(step.item), step.minutes, None if step.price is None else amount(step.price))
        for step in plan.path.steps
    ]


def note_growth(plans: Sequence[Plan]) -> None:
    """The caller holds the people's locks, so no approval is given meanwhile."""
    by_person = {plan.person.pk: plan for plan in plans}
    approvals = PlanApproval.objects.filter(person__in=by_person, state=PlanApproval.State.APPROVED)
    approved: dict[int, list[Step]] = defaultdict(list)
    rows = ApprovedStep.objects.filter(approval__in=approvals)
    for person, *step in rows.values_list("approval__person", *Step._fields):
        approved[person].append(Step(*step))
    grown = [person for person, steps in approved.items() if _grew(steps, by_person[person])]
    approvals.filter(outgrown=True).exclude(person__in=grown).update(outgrown=False)
    approvals.filter(outgrown=False, person__in=grown).update(outgrown=True)


def _grew(approved: list[Step], plan: Plan) -> bool:
    completed = {pk for pk, state, _date in plan.situation.progress if state == Progress.State.COMPLETED}
    return difference(approved, snapshot_of(plan), completed).grew
