"""A person's levels, completions and expiries, newest first."""

import datetime as dt
from dataclasses import dataclass, field

from django.db.models import QuerySet
from django.utils import timezone

from lms.frameworks.leaves import Leaves
from lms.levels import COMPLETION, CONFIRMED
from lms.models import Competence, LearningObject, LevelRecord, Person, Progress, Tag

EXPIRED, EXPIRES = "expired", "expires"


@dataclass
class Event:
    day: dt.date | None
    kind: str  # a record's source, EXPIRED or EXPIRES
    by: Person | None = None
    learning_object: LearningObject | None = None
    records: list[LevelRecord] = field(default_factory=list)

    @property
    def shared_evidence(self) -> str:
        texts = {record.evidence for record in self.records}
        return texts.pop() if len(texts) == 1 else ""


def events_of(person: Person, item: Competence | Tag | None = None) -> list[Event]:
    """What one hand recorded on one day is one event."""
    related = ("competence__framework", "tag", "learning_object", "recorded_by")
    stored = _about(person.level_records.select_related(*related), item)
    records = sorted(stored, key=lambda record: (record.date or dt.date.min, record.pk))
    events: list[Event] = []
    for record in records:
        event = Event(record.date, record.source, record.recorded_by, record.learning_object)
        if not events or _occasion(events[-1]) != _occasion(event):
            events.append(event)
        events[-1].records.append(record)
    if item is None:
        shown = {(event.day, event.learning_object) for event in events}
        completed = person.progress.filter(state=Progress.State.COMPLETED).select_related("learning_object")
        events += [
            Event(done.date, COMPLETION, learning_object=done.learning_object)
            for done in completed
            if (done.date, done.learning_object) not in shown
        ]
    return sorted(events + _expiries(records), key=lambda event: event.day or dt.date.min)[::-1]


def _occasion(event: Event) -> tuple[object, ...]:
    return event.day, event.kind, event.by, event.learning_object


def _about(records: QuerySet[LevelRecord], item: Competence | Tag | None) -> QuerySet[LevelRecord]:
    if not isinstance(item, Competence):
        return records.filter(tag=item) if item else records
    tree = Leaves(Competence.objects.filter(framework=item.framework_id))
    return records.filter(competence__in=[item.pk, *tree.above(item.pk), *tree.of(item.pk)])


def _expiries(records: list[LevelRecord]) -> list[Event]:
    today = timezone.localdate()
    events: dict[dt.date, Event] = {}
    next_confirmed: dict[tuple[int | None, int | None], dt.date] = {}
    for record in reversed(records):
        key = record.competence_id, record.tag_id
        if record.level and record.expires and next_confirmed.get(key, dt.date.max) > record.expires:
            kind = EXPIRED if record.expires < today else EXPIRES
            events.setdefault(record.expires, Event(record.expires, kind)).records.append(record)
        if record.source == CONFIRMED:
            next_confirmed[key] = record.date or dt.date.min
    return list(events.values())
