"""The level records that progress with a learning object adds, and takes away again."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from django.db.models import Max

from core import bulk
from lms.levels import COMPLETION, CONFIRMED, SELF, Holdings, Standing, holdings
from lms.models import Company, LevelRecord, Mark, Progress, TagMark

COMPLETED, KNOWN = Progress.State.COMPLETED, Progress.State.KNOWN


class Step(NamedTuple):
    """Where a person now stands with an object, and on whose word."""

    person_id: int
    learning_object_id: int
    state: str
    date: dt.date
    recorded_by_id: int | None
    note: str = ""


class Taught(NamedTuple):
    competence_id: int | None
    tag_id: int | None
    level: int


def taught_by(objects: Collection[int]) -> dict[int, list[Taught]]:
    """By object: each competence at its highest mark, and each tag."""
    taught = defaultdict(list)
    for batch in bulk.batches(objects):
        marks = Mark.objects.filter(learning_object__in=batch).values_list("learning_object", "competence")
        for pk, competence, level in marks.annotate(Max("level")).order_by("competence_id"):
            taught[pk].append(Taught(competence, None, level))
        tags = TagMark.objects.filter(learning_object__in=batch, taught=True)
        for pk, tag in tags.values_list("learning_object", "tag").order_by("tag_id"):
            taught[pk].append(Taught(None, tag, 1))
    return taught


def standing_in(item: Taught | LevelRecord, held: Holdings) -> Standing:
    return held.competence(item.competence_id) if item.competence_id else held.tag(item.tag_id or 0)


def withdraw(ended: Sequence[Progress]) -> None:
    """Evidence that has lapsed is history, not a slip of the hand, so taking the object again keeps it."""
    days = {(each.person_id, each.learning_object_id, each.date) for each in ended}
    theirs = LevelRecord.objects.filter(person__in={each.person_id for each in ended})
    records = [
        record
        for record in theirs.exclude(learning_object=None)
        if (record.person_id, record.learning_object_id, record.date) in days
    ]
    held = holdings({record.person_id for record in records})

    def has_lapsed(record: LevelRecord) -> bool:
        lapsed_on = standing_in(record, held[record.person_id]).lapsed_on
        return bool(lapsed_on and record.date and record.date <= lapsed_on)

    bulk.delete(LevelRecord, [record.pk for record in records if not has_lapsed(record)])


def replace(changes: Sequence[tuple[Step, Progress | None]]) -> None:
    """Add each step's evidence, in place of that of the progress beside it."""
    taught = taught_by({step.learning_object_id for step, _ended in changes})
    confirm_up_to = Company.current().auto_confirm_up_to

    def depends_on_levels(step: Step) -> bool:
        lowest = min((item.level for item in taught[step.learning_object_id]), default=None)
        return lowest is not None and (step.state == KNOWN or lowest <= confirm_up_to)

    for turn in _turns(changes):
        if ended := [progress for _step, progress in turn if progress]:
            withdraw(ended)
        steps = [step for step, _ended in turn if step.state in (COMPLETED, KNOWN)]
        asking = [step.person_id for step in steps if depends_on_levels(step)]
        held = holdings(asking) if asking else defaultdict(Holdings)
        records = [
            step._asdict() | item._asdict() | {"source": source}
            for step in steps
            for item in taught[step.learning_object_id]
            for source in _sources(step, item, held[step.person_id], confirm_up_to)
        ]
        bulk.insert(LevelRecord, records)


def _turns(changes: Sequence[tuple[Step, Progress | None]]) -> Iterator[list[tuple[Step, Progress | None]]]:
    """Everyone's first, then everyone's second: a step builds on the levels that the one before has left."""
    by_person = defaultdict(list)
    for change in changes:
        by_person[change[0].person_id].append(change)
    for turn in zip_longest(*by_person.values()):
        yield from bulk.batches(filter(None, turn))


def _sources(step: Step, item: Taught, held: Holdings, confirm_up_to: int) -> Iterator[str]:
    if step.state == KNOWN:
        if item.level > standing_in(item, held).level:
            yield SELF
        return
    yield COMPLETION
    if item.competence_id and item.level <= confirm_up_to:
        standing = standing_in(item, held)
        # Confirming a lower level than the person is planned from would pull their plan back.
        if item.level > (standing.confirmed or 0) and item.level >= standing.level:
            yield CONFIRMED
