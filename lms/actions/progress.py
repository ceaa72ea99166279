"""Starting, completing and declining a learning object."""

import datetime as dt
from collections.abc import Collection, Sequence

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from core import audit, bulk
from core.access import Actor, ensure
from core.errors import Refused
from lms.actions import evidence
from lms.actions.evidence import Step
from lms.actions.levels import may_confirm
from lms.models import LearningObject, Person, Progress

State = Progress.State
Pair = tuple[int, int]  # the ids of a person and of a learning object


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
    record_steps(
        [Step(person.pk, learning_object.pk, state, date or timezone.localdate(), by.pk, note[:500])]
    )
    return Progress.objects.get(person=person, learning_object=learning_object)


@transaction.atomic
def undo_progress(person: Person, learning_object: LearningObject, *, by: Actor) -> None:
    """Take back a click. A level that a manager has confirmed since stays."""
    ensure(by.pk == person.pk or may_confirm(person, by))
    for progress in locked_progress({(person.pk, learning_object.pk)}).values():
        evidence.withdraw([progress])
        progress.delete()
        audit.record(by, "took back", learning_object, subject=person, state=progress.state)


def record_steps(steps: Sequence[Step]) -> None:
    """At most one a person and object, in order. The caller checks the right, in a transaction."""
    stored = locked_progress({step[:2] for step in steps})
    changes = [
        (step, earlier)
        for step in steps
        if not (earlier := stored.get(step[:2])) or earlier.state != step.state or earlier.date < step.date
    ]
    evidence.replace([(step, old if old and old.state != step.state else None) for step, old in changes])
    bulk.insert(Progress, [step._asdict() for step, earlier in changes if not earlier])
    for step, earlier in changes:
        if earlier:
            # One by one, since what hangs on stored progress listens for its `save`.
            earlier.state, earlier.date, earlier.note = step.state, step.date, step.note
            earlier.save()
    objects = LearningObject.objects.only("title").in_bulk({step.learning_object_id for step in steps})
    audit.record_many(
        (step.recorded_by_id, step.state, objects[step.learning_object_id], step.person_id)
        for step, _earlier in changes
    )


def locked_progress(pairs: Collection[Pair]) -> dict[Pair, Progress]:
    """Locks the people until the transaction ends: both halves of a double click would add evidence."""
    found: dict[int, Progress] = {}
    for people in bulk.batches(sorted({person for person, _object in pairs})):
        locked = Person.objects.select_for_update(no_key=True).filter(pk__in=people).order_by("pk")
        theirs = Progress.objects.filter(person__in=list(locked.values_list("pk", flat=True)))
        rows = theirs.values_list("person", "learning_object", "pk")
        found |= Progress.objects.in_bulk([row[2] for row in rows if row[:2] in pairs])
    return {(progress.person_id, progress.learning_object_id): progress for progress in found.values()}
