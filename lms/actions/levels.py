"""Rating oneself, and confirming someone else's level."""

import datetime as dt
from collections.abc import Mapping

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from core import audit
from core.access import Actor, Role, ensure
from core.errors import Refused
from lms.models import Competence, LevelRecord, Person, Tag


def may_confirm(person: Person, by: Actor) -> bool:
    """HR and the managers above a person confirm their levels; nobody confirms their own."""
    if by.pk == person.pk:
        return False
    return by.has_role(Role.HR) or Person.objects.below(by).filter(pk=person.pk).exists()


@transaction.atomic
def rate_self(
    person: Person, levels: Mapping[Competence | Tag, int], *, by: Actor, evidence: str = ""
) -> list[LevelRecord]:
    ensure(by.pk == person.pk)
    return _add(person, levels, by, "rated own levels", source=LevelRecord.Source.SELF, evidence=evidence)


@transaction.atomic
def confirm_levels(
    person: Person,
    levels: Mapping[Competence | Tag, int],
    *,
    by: Actor,
    evidence: str = "",
    expires: dt.date | None = None,
) -> list[LevelRecord]:
    ensure(may_confirm(person, by))
    if expires and expires < timezone.localdate():
        raise Refused(_("The level would have expired already: choose today or a later day."))
    return _add(
        person,
        levels,
        by,
        "confirmed levels",
        source=LevelRecord.Source.CONFIRMED,
        evidence=evidence,
        expires=expires,
    )


def _add(
    person: Person, levels: Mapping[Competence | Tag, int], by: Actor, verb: str, **fields: object
) -> list[LevelRecord]:
    records = []
    for item, level in levels.items():
        top = item.levels[-1] if isinstance(item, Competence) else 1
        if not 0 <= level <= top:
            raise Refused(_("A level of %(item)s runs from 0 to %(top)s.") % {"item": item, "top": top})
        of = {"competence" if isinstance(item, Competence) else "tag": item}
        records.append(
            LevelRecord(
                person=person, level=level, date=timezone.localdate(), recorded_by_id=by.pk, **of, **fields
            )
        )
    if records:
        LevelRecord.objects.bulk_create(records)
        audit.record(by, verb, person, levels=[str(record) for record in records])
    return records
