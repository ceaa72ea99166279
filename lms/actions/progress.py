"""Starting, completing and declining a learning object."""

import datetime as dt
from typing import Any

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from core import audit
from core.access import Actor, ensure
from core.errors import Refused
from lms.actions.levels import may_confirm
from lms.levels import Standing, holdings_of
from lms.models import Company, LearningObject, LevelRecord, Person, Progress

State = Progress.State
Source = LevelRecord.Source


@transaction.atomic
def set_progress(
    person: Person,
    learning_object: LearningObject,
    state: str,
    *,
    by: Actor,
    note: str = "",
    date: dt.date | None = None,
) -> Progress:
    """Record where a person stands with an object. Completing or knowing it is evidence of its marks."""
    ensure(by.pk == person.pk or may_confirm(person, by))
    if state not in State.values:
        raise Refused(_("A step can be started, completed, declined or known."))
    date = date or timezone.localdate()
    # Locked, or both halves of a double click would add the evidence.
    progress, created = Progress.objects.select_for_update().get_or_create(
        person=person,
        learning_object=learning_object,
        defaults={"state": state, "date": date, "note": note[:500]},
    )
    if not created:
        if progress.state == state and progress.date >= date:
            return progress
        if progress.state != state:
            _withdraw_evidence(progress)
        progress.state, progress.date, progress.note = state, date, note[:500]
        progress.save()
    if state in (State.COMPLETED, State.KNOWN):
        _add_evidence(progress, by)
    audit.record(by, state, learning_object, subject=person)
    return progress


@transaction.atomic
def undo_progress(person: Person, learning_object: LearningObject, *, by: Actor) -> None:
    """Take back a click. A level that a manager has confirmed since stays."""
    ensure(by.pk == person.pk or may_confirm(person, by))
    stored = Progress.objects.select_for_update().filter(person=person, learning_object=learning_object)
    if progress := stored.order_by("pk").first():
        _withdraw_evidence(progress)
        progress.delete()
        audit.record(by, "took back", learning_object, subject=person, state=progress.state)


def _withdraw_evidence(progress: Progress) -> None:
    """Evidence that has lapsed is history, not a slip of the hand, so taking the object again keeps it."""
    held = holdings_of(progress.person)
    records = LevelRecord.objects.filter(
        person=progress.person, learning_object=progress.learning_object, date=progress.date
    )
    for record in records:
        standing = (
            held.competence(record.competence_id) if record.competence_id else held.tag(record.tag_id or 0)
        )
        if not (standing.lapsed_on and progress.date <= standing.lapsed_on):
            record.delete()


def _add_evidence(progress: Progress, by: Actor) -> None:
    taught = progress.learning_object
    held = holdings_of(progress.person)
    completed = progress.state == State.COMPLETED
    confirm_up_to = Company.current().auto_confirm_up_to if completed else 0

    def add(source: str, level: int, **of: Any) -> None:
        LevelRecord.objects.create(
            person=progress.person,
            learning_object=taught,
            source=source,
            level=level,
            date=progress.date,
            recorded_by_id=by.pk,
            **of,
        )

    def add_evidence(level: int, standing: Standing, **of: Any) -> None:
        if completed:
            add(Source.COMPLETION, level, **of)
        elif level > standing.level:
            add(Source.SELF, level, **of)

    for competence_id, level in taught.marks.values_list("competence_id").annotate(Max("level")):
        standing = held.competence(competence_id)
        add_evidence(level, standing, competence_id=competence_id)
        # Confirming a lower level than the person is planned from would pull their plan back.
        if (standing.confirmed or 0) < level <= confirm_up_to and level >= standing.level:
            add(Source.CONFIRMED, level, competence_id=competence_id)
    for tag_id in taught.tag_marks.filter(taught=True).values_list("tag_id", flat=True):
        add_evidence(1, held.tag(tag_id), tag_id=tag_id)
