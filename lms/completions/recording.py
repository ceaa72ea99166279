"""Turning reports into completions, once, and taking them back."""

import datetime as dt
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from core import bulk
from core.access import Actor, Role
from core.errors import NotAllowed
from lms.actions.evidence import Step, standing_in, taught_by
from lms.actions.progress import Pair, locked_progress, record_steps, set_progress, undo_progress
from lms.completions.matching import Matcher, activity_digest, digest_of, learner_digest
from lms.completions.models import ReportedCompletion
from lms.levels import holdings
from lms.models import Company, Person, Progress
from lms.offers.actions import provider_of

State = ReportedCompletion.State
COMPLETED = Progress.State.COMPLETED
OUTCOME = ("state", "person_id", "learning_object_id", "counted", "earlier_state", "earlier_date")


@dataclass(frozen=True)
class _Admitted:
    """Someone whose right to a report has been checked. The audit log names them."""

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
    stored |= stored_like(new.values())
    return [stored[report.digest] for report in reports]


def store(prepared: Sequence[ReportedCompletion]) -> None:
    """Part of `receive` and of an import, which lock and check."""
    record(prepared)
    received = {"received": timezone.now()}
    bulk.insert(ReportedCompletion, [vars(report) | received for report in prepared])


def is_ready(report: ReportedCompletion) -> bool:
    return report.state == State.WAITING and bool(report.person_id and report.learning_object_id)


def record(reports: Sequence[ReportedCompletion]) -> None:
    """Make completions of those that are matched. The caller saves the reports."""
    # Of several reports of one thing, the newest dates the completion.
    newest: dict[Any, ReportedCompletion] = {}
    for report in sorted(filter(is_ready, reports), key=lambda report: report.date, reverse=True):
        report.state = State.RECORDED
        newest.setdefault((report.person_id, report.learning_object_id), report)
    stored = locked_progress(newest)
    repeats = _repeats({pair: (earlier, newest[pair].date) for pair, earlier in stored.items()})
    steps = []
    for (person, taught), report in newest.items():
        if (person, taught) not in repeats:
            report.counted = True
            if earlier := stored.get((person, taught)):
                report.earlier_state, report.earlier_date = earlier.state, earlier.date
            steps.append(Step(person, taught, COMPLETED, report.date, report.sender_id))
    record_steps(steps)


def _repeats(reported: Mapping[Pair, tuple[Progress, dt.date]]) -> set[Pair]:
    """Systems repeat themselves with new dates, so a completion counts anew only after a level has lapsed."""
    repeats = {pair for pair, (earlier, _date) in reported.items() if earlier.state == COMPLETED}
    later = sorted(pair for pair in repeats if reported[pair][1] > reported[pair][0].date)
    taught = taught_by({pk for _person, pk in later})
    for batch in bulk.batches(later):
        held = holdings({person for person, _pk in batch})
        for person, pk in batch:
            earlier, date = reported[person, pk]
            lapses = (standing_in(item, held[person]).lapsed_on for item in taught[pk])
            if any(day and earlier.date <= day < date for day in lapses):
                repeats.remove((person, pk))
    return repeats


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
    outcomes = {report.pk: {name: getattr(report, name) for name in OUTCOME} for report in reports}
    bulk.update(ReportedCompletion, outcomes)
