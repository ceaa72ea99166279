"""Which summaries no longer match their inputs, worked out by the database in one query.

A signature digests everything that a person's plan reads. It is taken from the rows themselves, so it notices
any write, raw SQL included, and nothing has to remember to announce one. Keep it in step with
`recommender.plans.store._fingerprint`.
"""

from collections.abc import Hashable
from typing import Any

from django.core.exceptions import EmptyResultSet
from django.db import connection
from django.db.models import CharField, F, Q, QuerySet
from django.db.models.expressions import RawSQL
from django.utils import timezone

from core import stamps
from lms.models import CATALOGUE, PROFILES, STYLES, LevelRecord, Person, Progress
from recommender.models.plans import PlanChoice, StepSwap
from recommender.models.preferences import RANKING, CriterionWeights
from recommender.plans.store import PLANNER_VERSION
from recommender.ranking.taste import CRITERIA

# Raise it when a summary would be worked out differently.
SUMMARY_VERSION = 1

PRIME = 2**31 - 1
# Arbitrary, and far apart, so that changes to two columns of one row do not cancel out.
FACTORS = (1, 1_103_515_245, 214_013, 69_069_001, 22_695_477, 134_775_813, 1_664_525)

# The groups of people that were found current, each with the day and the state of the database.
_found_current: set[Hashable] = set()
MOST_REMEMBERED = 200


def planned(people: QuerySet[Person]) -> QuerySet[Person]:
    """Those who have a summary once it is refreshed: active, and with a target role that is in use."""
    return people.filter(is_active=True, profile__retired=False)


def stale(people: QuerySet[Person]) -> QuerySet[Person, Any]:
    """Those whose summary is missing or out of date, each with the `signature` that it should have."""
    signed = planned(Person.objects.filter(pk__in=people.values("pk"))).annotate(signature=_signature())
    return signed.filter(Q(summary=None) | ~Q(summary__signature=F("signature"))).order_by("pk")


def stale_keys(people: QuerySet[Person]) -> list[int]:
    """It reads every record of theirs, so it is not done again until something at all has been written."""
    try:
        who = repr(people.values("pk").query.sql_with_params())
    except EmptyResultSet:
        return []
    state = stamps.of_database()
    occasion = state, timezone.localdate(), who
    if occasion in _found_current:
        return []
    pks = list(stale(people).values_list("pk", flat=True))
    if state and not pks:
        if len(_found_current) >= MOST_REMEMBERED:
            _found_current.clear()
        _found_current.add(occasion)
    return pks


def _signature() -> RawSQL:
    now, today = stamps.read(), timezone.localdate()
    levels = _checksum(
        LevelRecord,
        "level",
        "COALESCE(competence_id, -tag_id)",
        _place("source", LevelRecord.Source.values),
        "COALESCE(learning_object_id, 0)",
        _day("date"),
        _day("expires"),
        # The calendar changes a standing too.
        "CASE WHEN date > %s THEN 1 WHEN expires < %s THEN 2 ELSE 0 END",
    )
    progress = _checksum(Progress, "learning_object_id", _place("state", Progress.State.values), _day("date"))
    swaps = _checksum(StepSwap, "profile_id", "replaced_id", "chosen_id")
    # Ratings and weights have a say only in the best-fit plan.
    choice = _own(
        PlanChoice,
        f"CASE objective WHEN 'fit' THEN %s || COALESCE({_checksum(CriterionWeights, *CRITERIA)}, 0) "
        "ELSE objective END",
    )
    columns = [f"lms_person.{name}" for name in ("profile_id", "unread_languages", *STYLES)]
    parts = [f"COALESCE(CAST({part} AS TEXT), '')" for part in (levels, progress, swaps, choice, *columns)]
    shared = f"{PLANNER_VERSION} {SUMMARY_VERSION} {now.get(CATALOGUE)} {now.get(PROFILES)} "
    text = " || ' ' || ".join(parts)
    return RawSQL(f"MD5(%s || {text})", [shared, today, today, f"{now.get(RANKING)} "], CharField())


def _checksum(model: Any, *columns: str) -> str:
    """A sum over the person's rows. Each is weighted by its key, so two rows cannot trade values unseen."""
    terms = zip(columns, FACTORS, strict=False)
    value = " + ".join(f"CAST({column} AS BIGINT) * {factor}" for column, factor in terms)
    weight = f"own.id * 48271 %% {PRIME} + 1"
    return _own(model, f"SUM((1 + {value}) %% {PRIME} * ({weight}) %% {PRIME})")


def _own(model: Any, expression: str) -> str:
    return f"(SELECT {expression} FROM {model._meta.db_table} own WHERE own.person_id = lms_person.id)"


def _place(column: str, values: list[str]) -> str:
    cases = " ".join(f"WHEN '{value}' THEN {place}" for place, value in enumerate(values))
    return f"CASE {column} {cases} ELSE -1 END"


def _day(column: str) -> str:
    days = f"julianday({column})" if connection.vendor == "sqlite" else f"{column} - DATE '0001-01-01' + 1"
    return f"COALESCE({days}, 0)"
