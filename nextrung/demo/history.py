"""Records from the past, which the product's own actions would date today."""

import datetime as dt
from collections.abc import Mapping

from django.utils import timezone

from lms.models import Competence, LevelRecord, Person, Tag

Levels = Mapping[Competence | Tag, int]


def days_ago(days: int) -> dt.date:
    return timezone.localdate() - dt.timedelta(days)


def rated(person: Person, levels: Levels, date: dt.date) -> list[LevelRecord]:
    return _records(person, levels, date=date, source=LevelRecord.Source.SELF, recorded_by=person)


def confirmed(person: Person, levels: Levels, date: dt.date, evidence: str) -> list[LevelRecord]:
    return _records(person, levels, date=date, evidence=evidence, recorded_by_id=person.manager_id)


def _records(person: Person, levels: Levels, **fields: object) -> list[LevelRecord]:
    return [
        LevelRecord(
            person=person,
            level=level,
            **{"competence" if isinstance(item, Competence) else "tag": item},
            **fields,
        )
        for item, level in levels.items()
    ]
