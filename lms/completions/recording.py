"""Turning reports into completions, once, and taking them back."""

import datetime as dt
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from core.access import Actor, Role
from core.errors import NotAllowed
from lms.actions.progress import set_progress, undo_progress
from lms.completions.matching import Matcher, activity_digest, digest_of, learner_digest
from lms.completions.models import ReportedCompletion
from lms.levels import holdings_of
from lms.models import Company, LearningObject, Person, Progress
from lms.offers.actions import provider_of

State = ReportedCompletion.State
COMPLETED = Progress.State.COMPLETED
OUTCOME = ("state", "person", "learning_object", "counted", "earlier_state", "earlier_date")


@dataclass(frozen=True)
class _Admitted:
    """A sender whose right was checked when the report came in. The audit log names them."""

    pk: Any

    def has_role(self, *roles: Role) -> bool:
        return True


def lock() -> None:
    """One sender at a time, and none during an import. Held until the transaction ends."""
    Company.objects.select_for_update().get(pk=Company.current().pk)


def prepare(reports: Sequence[ReportedCompletion], *, by: Actor) -> None:
    """Match new reports and check the sender's right to each. Stores nothing.

    HR reports on anyone, a provider on its own objects, anyone else on themselves and their reports.
    """
    is_hr, today = by.has_role(Role.HR), timezone.localdate()
    provider = provider_of(by) if not is_hr and by.has_role(Role.PROVIDER) else None
    for report in reports:
        report.sender_id = by.pk
        if provider:
            report.provider = provider
        said = (report.source, learner_digest(report), activity_digest(report), report.date)
        report.digest = digest_of(*said, None if is_hr or provider else by.pk)
        report.date = min(report.date or today, today)
    matcher = Matcher(reports)
    for report in reports:
        matcher.match(report)
    if reports and not (is_hr or provider):
        allowed = set(Person.objects.visible_to(by).values_list("pk", flat=True))
        if any(report.person_id not in allowed for report in reports):
            raise NotAllowed(_("You can report completions only for yourself and those who report to you."))


def stored_like(reports: Collection[ReportedCompletion]) -> dict[str, ReportedCompletion]:
    return ReportedCompletion.objects.in_bulk({report.digest for report in reports}, field_name="digest")


@transaction.atomic
def receive(reports: Sequence[ReportedCompletion], *, by: Actor) -> list[ReportedCompletion]:
    """Record what matches and keep the rest for HR. Returns the stored report for each one given."""
    lock()
    prepare(reports, by=by)
    stored = stored_like(reports)
    new = {report.digest: report for report in reports if report.digest not in stored}
    store(list(new.values()))
    return [stored.get(report.digest) or new[report.digest] for report in reports]


def store(prepared: Sequence[ReportedCompletion]) -> None:
    """Part of `receive` and of an import, which lock and check."""
    record(prepared)
    ReportedCompletion.objects.bulk_create(prepared, batch_size=500)


def is_ready(report: ReportedCompletion) -> bool:
    return report.state == State.WAITING and bool(report.person_id and report.learning_object_id)


def record(reports: Sequence[ReportedCompletion]) -> None:
    """Make completions of those that are matched. The caller saves the reports."""
    # Newest first: of several reports of one thing, that one dates the completion.
    ready = sorted(filter(is_ready, reports), key=lambda report: report.date, reverse=True)
    people = Person.objects.in_bulk({report.person_id for report in ready})
    objects = LearningObject.objects.defer("description").in_bulk({r.learning_object_id for r in ready})
    for report in ready:
        person, taught = people[report.person_id], objects[report.learning_object_id]
        report.state = State.RECORDED
        earlier = Progress.objects.filter(person=person, learning_object=taught).first()
        if earlier and earlier.state == COMPLETED and not _is_retaken(earlier, report.date):
            continue
        report.counted = True
        if earlier:
            report.earlier_state, report.earlier_date = earlier.state, earlier.date
        set_progress(person, taught, COMPLETED, by=_Admitted(report.sender_id), date=report.date)


def _is_retaken(progress: Progress, date: dt.date) -> bool:
    """Systems repeat themselves with new dates, so a completion counts anew only after a level has lapsed."""
    if date <= progress.date:
        return False
    held, taught = holdings_of(progress.person), progress.learning_object
    standings = [held.competence(pk) for pk in taught.marks.values_list("competence_id", flat=True)]
    standings += [
        held.tag(pk) for pk in taught.tag_marks.filter(taught=True).values_list("tag_id", flat=True)
    ]
    return any(each.lapsed_on and progress.date <= each.lapsed_on < date for each in standings)


def withdraw(report: ReportedCompletion, *, by: Actor) -> None:
    """As if it had never come. The caller holds the lock, and has checked that `by` may take it back."""
    pair = {"person": report.person_id, "learning_object": report.learning_object_id}
    progress = Progress.objects.filter(**pair, state=COMPLETED, date=report.date).first()
    report.delete()
    if not (report.counted and progress):
        return
    person, taught, admitted = progress.person, progress.learning_object, _Admitted(by.pk)
    undo_progress(person, taught, by=admitted)
    if report.earlier_state == COMPLETED and report.earlier_date:
        # Its evidence is still there.
        Progress.objects.create(
            person=person, learning_object=taught, state=COMPLETED, date=report.earlier_date
        )
    elif report.earlier_state:
        set_progress(person, taught, report.earlier_state, by=admitted, date=report.earlier_date)
    others = list(ReportedCompletion.objects.filter(**pair, state=State.RECORDED, counted=False))
    for other in others:
        other.state = State.WAITING
    record(others)
    save(others)


def save(reports: Sequence[ReportedCompletion]) -> None:
    for report in reports:
        report.save(update_fields=OUTCOME)
