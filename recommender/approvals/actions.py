"""Deciding on plans. `seen` holds, by person, the digest of the version that the decider was shown."""

import datetime as dt
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from core import audit, bulk
from core.access import Actor, Role, ensure, require
from core.errors import Refused
from lms.models import Person
from recommender.agenda.models import weekly_hours
from recommender.approvals import notices
from recommender.approvals.models import MAX_COMMENT, ApprovedStep, PlanApproval, SentBack
from recommender.approvals.snapshots import LONGEST_SPAN, Totals, due_days, paced_due
from recommender.approvals.standing import APPROVABLE, WAITING, Status, Version, decided_by, versions
from recommender.summaries import api as summaries

State = PlanApproval.State
Seen = Mapping[int, str]
# Plans are decided this many to a transaction. More than that is a job.
BATCH = 500


@dataclass
class Outcome:
    decided: list[int] = field(default_factory=list)
    # People whose plan is no longer as it was seen, or no longer this person's to decide on.
    changed: list[int] = field(default_factory=list)
    unfit: list[int] = field(default_factory=list)  # the decision does not apply to their plans
    rushed: list[int] = field(default_factory=list)  # the date asks for more than their study hours a week


def approve(seen: Seen, *, by: Actor, due: dt.date | None = None) -> Outcome:
    """Without `due`, each plan gets the time that it takes at its learner's study hours a week."""
    check_due(due)
    today = timezone.localdate()
    rushed = []

    def write(plans: list[Version], people: dict[int, Person]) -> None:
        earlier = [plan.approval_id for plan in plans if plan.approval_id]
        PlanApproval.objects.filter(pk__in=earlier).update(state=State.REPLACED)
        SentBack.objects.filter(person__in=[plan.person_id for plan in plans]).delete()
        pace = weekly_hours(people)
        approvals = PlanApproval.objects.bulk_create(
            PlanApproval(
                person_id=plan.person_id,
                profile_id=plan.profile_id,
                approved_by_id=by.pk,
                approved_on=today,
                due=due or paced_due(sums.minutes, pace[plan.person_id], today),
                minutes=sums.minutes,
                cost=sums.cost,
                unpriced_steps=sums.unpriced,
            )
            for plan in plans
            for sums in [Totals.of(plan.steps)]
        )
        steps = []
        for plan, made in zip(plans, approvals, strict=True):
            days = due_days(plan.steps, today, made.due)
            steps += [
                {"approval_id": made.pk, "number": number, "due": day, **step._asdict()}
                for number, (step, day) in enumerate(zip(plan.steps, days, strict=True), start=1)
            ]
            if made.minutes * 7 > pace[plan.person_id] * 60 * (made.due - today).days:
                rushed.append(plan.person_id)
            figures = {"minutes": made.minutes, "cost": str(made.cost), "unpriced": made.unpriced_steps}
            audit.record(by, "approved", made, subject=people[plan.person_id], **figures)
        bulk.insert(ApprovedStep, steps)
        notices.approved(approvals)

    outcome = _decide(seen, by, lambda plan: plan.status in APPROVABLE, write)
    outcome.rushed = rushed
    return outcome


def send_back(seen: Seen, comment: str, *, by: Actor) -> Outcome:
    """An earlier approval of a plan that has grown stays in force."""
    comment = checked_comment(comment)

    def write(plans: list[Version], people: dict[int, Person]) -> None:
        SentBack.objects.filter(person__in=[plan.person_id for plan in plans]).delete()
        returned = SentBack.objects.bulk_create(
            SentBack(person_id=plan.person_id, profile_id=plan.profile_id, by_id=by.pk, comment=comment)
            for plan in plans
        )
        for each in returned:
            audit.record(by, "sent back", each, subject=people[each.person_id])
        notices.sent_back(returned)

    return _decide(seen, by, lambda plan: plan.status in (*WAITING, Status.SENT_BACK), write)


def withdraw(seen: Seen, *, by: Actor) -> Outcome:
    """The plans wait for approval again."""

    def write(plans: list[Version], people: dict[int, Person]) -> None:
        approvals = PlanApproval.objects.filter(
            pk__in=[plan.approval_id for plan in plans if plan.approval_id]
        )
        approvals.update(state=State.WITHDRAWN)
        for each in approvals:
            audit.record(by, "withdrew", each, subject=people[each.person_id])
        notices.withdrawn(approvals)

    return _decide(seen, by, lambda plan: bool(plan.approval_id) and plan.status != Status.FINISHED, write)


@transaction.atomic
def ask_again(person: Person, *, by: Actor) -> None:
    """Put one's own plan back into the inbox after it was sent back."""
    ensure(by.pk == person.pk)
    if returned := SentBack.objects.filter(person=person).first():
        audit.record(by, "asked again", returned, subject=person)
        notices.asked_again(person, returned)
        returned.delete()


def check_due(due: dt.date | None) -> None:
    today = timezone.localdate()
    if due and not today < due <= today + LONGEST_SPAN:
        raise Refused(_("Choose a due date after today and within ten years."))


def checked_comment(comment: str) -> str:
    comment = comment.replace("\0", "").replace("\r\n", "\n").strip()
    if not comment:
        raise Refused(_("Write a comment that says what should change."))
    if len(comment) > MAX_COMMENT:
        raise Refused(_("Keep the comment to %(most)s characters.") % {"most": MAX_COMMENT})
    return comment


def _decide(
    seen: Seen,
    by: Actor,
    applies: Callable[[Version], bool],
    write: Callable[[list[Version], dict[int, Person]], None],
) -> Outcome:
    require(by, Role.HR, Role.MANAGER)
    outcome = Outcome()
    for batch in bulk.batches(sorted(seen), BATCH):
        allowed = decided_by(by).filter(pk__in=batch)
        summaries.refresh(allowed)
        with transaction.atomic():
            # The lock makes two deciders take turns, and the second then finds another digest.
            people = {each.pk: each for each in allowed.order_by("pk").select_for_update(no_key=True)}
            same = {pk: plan for pk, plan in versions(people).items() if plan.digest == seen[pk]}
            plans = {pk: plan for pk, plan in sorted(same.items()) if applies(plan)}
            notices.decided(plans)
            write(list(plans.values()), people)
        outcome.decided += plans
        outcome.changed += [pk for pk in batch if pk not in same]
        outcome.unfit += [pk for pk in same if pk not in plans]
    return outcome


def decide(verdict: str, seen: Seen, *, by: Actor, due: dt.date | None = None, comment: str = "") -> Outcome:
    match verdict:
        case "approve":
            return approve(seen, by=by, due=due)
        case "send_back":
            return send_back(seen, comment, by=by)
        case "withdraw":
            return withdraw(seen, by=by)
    raise Refused(_("A plan can be approved or sent back, or its approval withdrawn."))
