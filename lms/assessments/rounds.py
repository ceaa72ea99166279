"""Opening, filling in and closing an assessment round."""

import datetime as dt
from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from core import audit, bulk, editing
from core.access import Actor, Role, ensure, require
from core.errors import Refused
from lms.actions.levels import Item, confirm_levels, item_of, may_confirm, rate_self
from lms.assessments import reminders
from lms.assessments.queries import answers_for
from lms.models import Assessment, LevelRecord, Person, Round

# Where an assessment stands. Each is in exactly one.
STAGES = {
    "employee": Q(self_rated_on=None, reviewed_on=None),
    "manager": Q(self_rated_on__isnull=False, reviewed_on=None),
    "done": Q(reviewed_on__isnull=False),
}


def progress(assessments: QuerySet[Assessment]) -> dict[str, int]:
    counts = {stage: Count("pk", filter=condition) for stage, condition in STAGES.items()}
    return assessments.aggregate(total=Count("pk"), **counts)


def with_progress(user: Actor) -> QuerySet[Round, Any]:
    """The rounds that the user sees, counting only people whom they see."""
    counted = Q(assessments__person__in=Person.objects.active().visible_to(user))
    return Round.objects.visible_to(user).annotate(
        total=Count("assessments", filter=counted),
        done=Count("assessments", filter=counted & Q(assessments__reviewed_on__isnull=False)),
    )


def left_out(round: Round) -> QuerySet[Person]:
    """People of the round's department who are not in it."""
    people = Person.objects.active().exclude(pk__in=round.assessments.values("person"))
    return people.filter(department=round.department) if round.department else people


def newcomers(round: Round) -> QuerySet[Person]:
    """Those left out who have something to rate, and are not being assessed in another round."""
    has_levels = Exists(LevelRecord.objects.filter(person=OuterRef("pk")))
    busy = Assessment.objects.unfinished().values("person")
    return left_out(round).filter(Q(profile__isnull=False) | has_levels).exclude(pk__in=busy)


def to_review(user: Actor) -> QuerySet[Assessment]:
    """Self-ratings that wait for this user, the most urgent first."""
    waiting = Assessment.objects.unfinished().filter(STAGES["manager"], person__in=answers_for(user))
    return waiting.order_by("round__due", "person__name", "pk")


@transaction.atomic
def open_round(name: str, department: str, due: dt.date, *, by: Actor) -> Round:
    """An empty department means everyone."""
    require(by, Role.HR)
    if due < timezone.localdate():
        raise Refused(_("The due date has passed: choose today or a later day."))
    round = editing.update(Round(), by, name=name, department=department, due=due)
    if not add_newcomers(round, by=by):
        raise Refused(
            _(
                "Nobody there can be assessed: each has neither a target role nor a level, "
                "or is still being assessed in another round."
            )
        )
    return round


@transaction.atomic
def add_newcomers(round: Round, *, by: Actor) -> int:
    require(by, Role.HR)
    _lock_open(round)
    people = list(newcomers(round).values_list("pk", flat=True))
    if people:
        bulk.insert(Assessment, [{"round_id": round.pk, "person_id": pk} for pk in people])
        audit.record(by, "added people to", round, people=len(people))
        reminders.announce(round, people)
    return len(people)


@transaction.atomic
def remind(round: Round, *, by: Actor) -> int:
    """Tell everyone who still owes a rating, at most once a day. Returns how many they are."""
    require(by, Role.HR)
    _lock_open(round)
    told = reminders.remind(round, timezone.localdate())
    audit.record(by, "sent reminders for", round, people=told)
    return told


@transaction.atomic
def set_closed(round: Round, closed: bool, *, by: Actor) -> None:
    """Ratings given so far stay. Self-ratings that nobody answered remain in the inbox."""
    editing.update(round, by, closed_on=(round.closed_on or timezone.localdate()) if closed else None)
    if closed:
        reminders.closed(round)


@transaction.atomic
def submit_self_rating(
    assessment: Assessment,
    levels: Mapping[Item, int],
    evidence: Mapping[Item, str],
    *,
    by: Actor,
    seen: int | None = None,
) -> None:
    ensure(by.pk == assessment.person_id)
    _start_saving(assessment, levels)
    if assessment.reviewed_on:
        raise Refused(_("You have been rated already, so your self-rating can no longer change."))
    assessment.records.add(*rate_self(assessment.person, levels, by=by, evidence=evidence, seen=seen))
    assessment.self_rated_on = timezone.localdate()
    assessment.save(update_fields=["self_rated_on"])
    reminders.self_rated(assessment)


@transaction.atomic
def submit_review(
    assessment: Assessment,
    levels: Mapping[Item, int],
    evidence: Mapping[Item, str],
    expires: Mapping[Item, dt.date | None],
    *,
    by: Actor,
    seen: int | None = None,
) -> None:
    """It need not wait for the self-rating, and can be corrected while the round is open."""
    ensure(may_confirm(assessment.person, by))
    _start_saving(assessment, levels)
    records = confirm_levels(assessment.person, levels, by=by, evidence=evidence, expires=expires, seen=seen)
    assessment.records.add(*records)
    assessment.reviewed_on, assessment.reviewed_by_id = timezone.localdate(), by.pk
    assessment.save(update_fields=["reviewed_on", "reviewed_by"])
    reminders.reviewed(assessment, records[0].pk)


def ratings(assessment: Assessment, source: str) -> dict[Item, LevelRecord]:
    """The last word of one side."""
    records = assessment.records.filter(source=source).select_related("competence__framework", "tag")
    return {item_of(record): record for record in records.order_by("pk")}


def _start_saving(assessment: Assessment, levels: Mapping[Item, int]) -> None:
    assessment.refresh_from_db(from_queryset=Assessment.objects.select_for_update())
    _ensure_open(Round.objects.get(pk=assessment.round_id))
    if not levels:
        raise Refused(_("Choose at least one level."))


def _lock_open(round: Round) -> None:
    _ensure_open(Round.objects.select_for_update().get(pk=round.pk))


def _ensure_open(round: Round) -> None:
    if round.closed_on:
        raise Refused(_("This round is closed, so nothing was saved. HR can open it again."))
