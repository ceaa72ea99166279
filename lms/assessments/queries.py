"""Level records chosen in SQL, so that lists over the whole company can be counted and paged."""

import datetime as dt
from collections.abc import Collection
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce
from django.utils import timezone

from core.access import Actor, Role
from lms.frameworks.leaves import Leaves
from lms.levels import COMPLETION, CONFIRMED, SELF, holdings
from lms.models import Competence, LevelRecord, Person

USUAL_TERM = dt.timedelta(365)
_LATER = Q(day__gt=OuterRef("day")) | Q(day=OuterRef("day"), pk__gt=OuterRef("pk"))


def answers_for(user: Actor, *, whole_line: bool = False) -> QuerySet[Person]:
    """Whose levels wait for this user: direct reports, and for HR people without a manager."""
    others = Person.objects.active().exclude(pk=user.pk)
    if whole_line:
        return others.visible_to(user)
    if not user.has_role(Role.HR):
        return others.filter(manager=user.pk)
    # Each of the three can use the index of managers, which a join could not.
    leavers = Person.objects.filter(is_active=False)
    return others.filter(Q(manager=user.pk) | Q(manager=None) | Q(manager__in=leavers))


def claims(people: QuerySet[Person]) -> QuerySet[LevelRecord]:
    """Self-ratings and completions above the confirmed level, on which nobody has decided since."""
    today = timezone.localdate()
    last = _same_item().filter(source=CONFIRMED).order_by(F("day").desc(), "-pk")
    # A lapse also ends what was claimed before it, apart from study of a higher level.
    outlives = Q(day__gt=F("held_until")) | Q(source=COMPLETION, level__gt=F("held"))
    rated_again = _same_item().filter(_LATER, source=SELF, learning_object=None)
    waiting = (
        _in_force(Q(person__in=people))
        .filter(Q(expires=None) | Q(expires__gte=today), source__in=[SELF, COMPLETION])
        .filter(~Exists(last.filter(_LATER)))
        .filter(Q(source=COMPLETION) | ~Exists(rated_again))
        .alias(
            held=Coalesce(Subquery(last.values("level")[:1]), 0),
            held_until=Coalesce(Subquery(last.values("expires")[:1]), Value(dt.date.max)),
        )
        .filter(Q(held_until__gte=today, level__gt=F("held")) | Q(outlives, held_until__lt=today))
    )
    settled = _settled_by_a_parent(waiting, people)
    return waiting.exclude(pk__in=settled) if settled else waiting


def _settled_by_a_parent(waiting: QuerySet[Any], people: QuerySet[Person]) -> list[int]:
    """A confirmed parent speaks for its leaves at any depth. One query, where nobody holds a parent."""
    parents = Competence.objects.filter(retired=False, parent__isnull=False).values("parent")
    decided: QuerySet[Any] = _dated().filter(person__in=people, source=CONFIRMED, competence__in=parents)
    rows = decided.order_by("day", "pk").values_list("person", "competence", "day", "pk")
    last = {(person, parent): (day, pk) for person, parent, day, pk in rows}
    if not last:
        return []
    leaves = Leaves(Competence.objects.filter(framework__in=decided.values("competence__framework")))
    doubtful: QuerySet[Any] = waiting.filter(
        person__in=decided.values("person"), competence__parent__isnull=False
    )
    claimed = list(doubtful.values_list("pk", "person", "competence", "level", "day"))
    held = holdings({person for _pk, person, *_rest in claimed})
    return [
        pk
        for pk, person, leaf, level, day in claimed
        if (held[person].competence(leaf).confirmed or 0) >= level
        or any(last.get((person, parent), (day, pk)) > (day, pk) for parent in leaves.above(leaf))
    ]


def count_levels(records: QuerySet[LevelRecord]) -> int:
    """Several records for one competence of one person are one decision."""
    return records.values("person", "competence", "tag").distinct().count()


def count_waiting(user: Actor) -> int:
    """How many levels the user's inbox holds."""
    return count_levels(claims(answers_for(user)))


def expiring(user: Actor) -> QuerySet[LevelRecord, Any]:
    """Confirmed levels with a last day, past or to come, that have not been confirmed again."""
    return _expiring(Q(person__is_active=True)).visible_to(user)


def _expiring(whose: Q) -> Any:
    renewed = _same_item().filter(_LATER, source=CONFIRMED)
    return _in_force(whose).filter(~Exists(renewed), source=CONFIRMED, expires__isnull=False)


def renewals(people: Collection[int]) -> dict[tuple[int, str, int], dt.date]:
    """By person, kind and item: the last day of a level that is confirmed today for as long as last time."""
    # Few people have a level that ends, and the long query takes a while even to build.
    if not LevelRecord.objects.filter(person__in=people, expires__isnull=False).exists():
        return {}
    # The first record with that last day, since confirming it again unchanged does not shorten its term.
    first = _same_item().filter(source=CONFIRMED, expires=OuterRef("expires"), date__isnull=False)
    rows = _expiring(Q(person__in=people)).annotate(since=Subquery(first.order_by("date").values("date")[:1]))
    today = timezone.localdate()
    found = {}
    for person, competence, tag, since, last in rows.values_list(
        "person", "competence", "tag", "since", "expires"
    ):
        term = max(last - since, dt.timedelta(1)) if since else USUAL_TERM
        key = (person, "tag", tag) if tag else (person, "competence", competence)
        found[key] = max(last, today + min(term, dt.date.max - today))
    return found


def _dated() -> QuerySet[LevelRecord, Any]:
    dated = LevelRecord.objects.annotate(day=Coalesce("date", Value(dt.date.min)))
    return dated.filter(day__lte=timezone.localdate())


def _in_force(whose: Q) -> QuerySet[LevelRecord, Any]:
    return _dated().filter(whose, level__gt=0).exclude(competence__retired=True)


def _same_item() -> QuerySet[LevelRecord, Any]:
    same = Q(competence=OuterRef("competence")) | Q(tag=OuterRef("tag"))
    return _dated().filter(same, person=OuterRef("person"))
