"""What a person's dated records add up to on a given day."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When
from django.utils import timezone

from lms.frameworks.leaves import Leaves
from lms.models import ECF, Competence, LevelRecord, Person, Requirement

CONFIRMED, SELF, COMPLETION = (source.value for source in LevelRecord.Source)


class Evidence(NamedTuple):
    level: int
    source: str
    date: dt.date | None = None
    expires: dt.date | None = None
    learning_object_id: int | None = None


@dataclass(frozen=True, slots=True)
class Standing:
    """One competence or tag of one person. None is "not assessed", which is not level 0."""

    level: int = 0  # what planning starts from
    basis: str = ""  # the source of that level
    confirmed: int | None = None  # what reports count
    self_rated: int | None = None
    expires: dt.date | None = None  # the last day of the confirmed level
    lapsed_on: dt.date | None = None  # objects completed up to this day may be planned again

    @property
    def awaits_confirmation(self) -> bool:
        return self.level > (self.confirmed or 0)


@dataclass(frozen=True, slots=True)
class Holdings:
    """A person's standings, by competence id and by tag id."""

    competences: dict[int, Standing] = field(default_factory=dict)
    tags: dict[int, Standing] = field(default_factory=dict)
    # By themselves or by someone else. Completions do not count, nor does a tree foreign to their role.
    assessed: bool = False

    def competence(self, competence_id: int) -> Standing:
        return self.competences.get(competence_id) or Standing()

    def tag(self, tag_id: int) -> Standing:
        return self.tags.get(tag_id) or Standing()


def holdings_of(person: Person, on: dt.date | None = None) -> Holdings:
    return holdings([person.pk], on)[person.pk]


def holdings(people: QuerySet[Person] | Iterable[int], on: dt.date | None = None) -> dict[int, Holdings]:
    """Holdings by person id. Someone without records gets empty ones.

    One query, and a second where a record is of a parent: that is evidence for each of its leaves too.
    """
    on = on or timezone.localdate()
    rows = list(_records().filter(person__in=people))
    parents = {competence_id for _, competence_id, _, is_parent, *_ in rows if is_parent}
    leaves = Leaves(Competence.objects.filter(framework__in=_frameworks_of(parents))) if parents else None
    own: dict[tuple[int, int | None, int | None], list[Evidence]] = defaultdict(list)
    histories: dict[tuple[int, int | None, int | None], list[Evidence]] = defaultdict(list)
    assessed = set()
    for person_id, competence_id, tag_id, is_parent, bears_on_role, *values in rows:
        if _day(evidence := Evidence(*values)) > on:
            continue
        histories[person_id, competence_id, tag_id].append(evidence)
        if parents:
            own[person_id, competence_id, tag_id].append(evidence)
        for leaf, level in leaves.at(competence_id, evidence.level) if leaves and is_parent else ():
            histories[person_id, leaf, None].append(evidence._replace(level=level))
        if bears_on_role and evidence.learning_object_id is None and evidence.source != COMPLETION:
            assessed.add(person_id)
    found: dict[int, Holdings] = defaultdict(Holdings, {pk: Holdings(assessed=True) for pk in assessed})
    for key, history in histories.items():
        person_id, competence_id, tag_id = key
        now = standing(history, on)
        if key in own and len(own[key]) < len(history):
            # A parent's level is the least of its leaves', so it takes nothing from a leaf's own record.
            now = max(now, standing(own[key], on), key=_worth)
        if competence_id is not None:
            found[person_id].competences[competence_id] = now
        elif tag_id is not None:
            found[person_id].tags[tag_id] = now
    return found


def _frameworks_of(competences: set[int]) -> QuerySet[Competence, Any]:
    return Competence.objects.filter(pk__in=competences).values("framework")


@cache
def _records() -> QuerySet[LevelRecord, Any]:
    """Only ever filtered further. Building it takes longer than running it for one person."""
    asked = Requirement.objects.filter(
        profile=OuterRef("person__profile"), competence__framework=OuterRef("competence__framework")
    )
    general = Q(competence=None) | Q(competence__framework__slug=ECF) | Q(person__profile=None)
    return (
        LevelRecord.objects.annotate(
            is_parent=Exists(Competence.objects.filter(parent=OuterRef("competence"), retired=False)),
            bears_on_role=Case(When(general, then=True), default=Exists(asked)),
        )
        .order_by("pk")
        .values_list("person_id", "competence_id", "tag_id", "is_parent", "bears_on_role", *Evidence._fields)
    )


def _worth(now: Standing) -> tuple[int, int]:
    return -1 if now.confirmed is None else now.confirmed, now.level


def standing(history: Sequence[Evidence], on: dt.date) -> Standing:
    """`history` is in the order recorded, which decides between records of one day."""
    live, lapsed_on = _without_expired(sorted(history, key=_day), on)
    confirmed = _latest(live, CONFIRMED)
    rated = _latest([record for record in live if record.learning_object_id is None], SELF)
    start = confirmed or rated
    counted = [start] if start else []
    for record in reversed(live):
        if record is confirmed:
            break
        if record.source == COMPLETION:
            counted.append(record)
        elif record.learning_object_id and (rated is None or _is_after(record, rated, live)):
            # "I already know this" raises the level like a completion, until the next full self-rating.
            counted.append(record)
    best = max(counted, key=lambda record: record.level, default=None)
    return Standing(
        level=best.level if best else 0,
        basis=best.source if best else "",
        confirmed=confirmed.level if confirmed else None,
        self_rated=rated.level if rated else None,
        expires=confirmed.expires if confirmed else None,
        lapsed_on=lapsed_on,
    )


def _without_expired(history: list[Evidence], on: dt.date) -> tuple[list[Evidence], dt.date | None]:
    ended: set[int] = set()
    lapsed_on = None
    for place, expired in enumerate(history):
        if expired.expires is None or expired.expires >= on:
            continue
        ended.add(place)
        if expired.source == SELF:
            continue
        renewals = (
            later_place
            for later_place, later in enumerate(history)
            if later_place > place and later.source == CONFIRMED and _day(later) <= expired.expires
        )
        renewal = next(renewals, None)
        if renewal is None:
            lapsed_on = max(lapsed_on or expired.expires, expired.expires)
        # What came before a renewal ends all the same, or it would return when the renewal expires.
        for other_place, other in enumerate(history[:renewal]):
            # A lapsed basic course takes nothing from an expert, nor a lapsed level from later study.
            stands = other.level > expired.level and (
                expired.source == COMPLETION or (other_place > place and other.source == COMPLETION)
            )
            if other.level >= expired.level and _day(other) <= expired.expires and not stands:
                ended.add(other_place)
    return [record for place, record in enumerate(history) if place not in ended], lapsed_on


def _day(record: Evidence) -> dt.date:
    return record.date or dt.date.min


def _latest(history: list[Evidence], source: str) -> Evidence | None:
    return next((record for record in reversed(history) if record.source == source), None)


def _is_after(record: Evidence, other: Evidence, history: list[Evidence]) -> bool:
    return next(item for item in reversed(history) if item is record or item is other) is record
