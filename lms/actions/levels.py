"""Rating oneself, and confirming someone else's level."""

import datetime as dt
from collections.abc import Collection, Mapping

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from core import audit
from core.access import Actor, Role, ensure
from core.errors import Refused
from lms.models import Competence, LevelRecord, Person, Tag

Item = Competence | Tag


class Overtaken(Refused):
    """Someone recorded a level after the form was shown."""


def may_confirm(person: Person, by: Actor) -> bool:
    """HR and the managers above a person confirm their levels; nobody confirms their own."""
    if by.pk == person.pk:
        return False
    return by.has_role(Role.HR) or Person.objects.below(by).filter(pk=person.pk).exists()


def last_record(person: Person) -> int:
    """What a form remembers, and hands back as `seen`. Read it before the levels that the form shows."""
    return person.level_records.aggregate(last=Max("pk"))["last"] or 0


def recorded_since(person: Person, items: Collection[Item], seen: int) -> list[LevelRecord]:
    """Also locks the person until the transaction ends, so that two raters take turns."""
    Person.objects.select_for_update().filter(pk=person.pk).values_list("pk").get()
    newer = person.level_records.filter(pk__gt=seen).select_related("competence__framework", "tag")
    return [record for record in newer.order_by("pk") if item_of(record) in items]


def item_of(record: LevelRecord) -> Item:
    item = record.competence or record.tag
    assert item is not None
    return item


@transaction.atomic
def rate_self(
    person: Person,
    levels: Mapping[Item, int],
    *,
    by: Actor,
    evidence: str | Mapping[Item, str] = "",
    seen: int | None = None,
) -> list[LevelRecord]:
    ensure(by.pk == person.pk)
    _refuse_if_overtaken(person, levels, seen)
    return _add(person, levels, by, "rated own levels", LevelRecord.Source.SELF, evidence, None)


@transaction.atomic
def confirm_levels(
    person: Person,
    levels: Mapping[Item, int],
    *,
    by: Actor,
    evidence: str | Mapping[Item, str] = "",
    expires: dt.date | Mapping[Item, dt.date | None] | None = None,
    seen: int | None = None,
) -> list[LevelRecord]:
    """`evidence` and `expires` hold for all the levels, or are given for each."""
    ensure(may_confirm(person, by))
    days = expires.values() if isinstance(expires, Mapping) else [expires]
    if any(day and day < timezone.localdate() for day in days):
        raise Refused(_("The level would have expired already: choose today or a later day."))
    _refuse_if_overtaken(person, levels, seen)
    return _add(person, levels, by, "confirmed levels", LevelRecord.Source.CONFIRMED, evidence, expires)


def _refuse_if_overtaken(person: Person, items: Collection[Item], seen: int | None) -> None:
    if seen is not None and (newer := recorded_since(person, items, seen)):
        names = ", ".join(dict.fromkeys(item_of(record).name for record in newer))
        raise Overtaken(
            _(
                "While this form was open, a new level was recorded for %(names)s, so nothing was saved. "
                "It shows below, and your answers are kept. Save again if they still stand."
            )
            % {"names": Truncator(names).chars(300)}
        )


def _add(
    person: Person,
    levels: Mapping[Item, int],
    by: Actor,
    verb: str,
    source: str,
    evidence: str | Mapping[Item, str],
    expires: dt.date | Mapping[Item, dt.date | None] | None,
) -> list[LevelRecord]:
    records = []
    for item, level in levels.items():
        top = item.levels[-1] if isinstance(item, Competence) else 1
        if not 0 <= level <= top:
            raise Refused(_("A level of %(item)s runs from 0 to %(top)s.") % {"item": item, "top": top})
        records.append(
            LevelRecord(
                person=person,
                level=level,
                source=source,
                date=timezone.localdate(),
                evidence=evidence if isinstance(evidence, str) else evidence.get(item, ""),
                expires=expires.get(item) if isinstance(expires, Mapping) else expires,
                recorded_by_id=by.pk,
                **{"competence" if isinstance(item, Competence) else "tag": item},
            )
        )
    if records:
        LevelRecord.objects.bulk_create(records)
        audit.record(by, verb, person, levels=[record.in_words for record in records])
    return records
