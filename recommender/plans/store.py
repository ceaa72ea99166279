"""Plans are stored with a fingerprint of their inputs, and looked at again when it no longer matches."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from hashlib import blake2b

from django.db.models import TextField
from django.db.models.functions import Cast

from core import bulk, stamps
from lms.models import CATALOGUE, PROFILES, Person, Profile
from recommender.finding.api import RANKING, Taste
from recommender.models import StoredPlan
from recommender.paths.inputs import Objective
from recommender.paths.results import Path
from recommender.plans.encoding import decode, encode
from recommender.plans.people import Situation, deciding_tastes, situations
from recommender.plans.plan import Names, Plan

# Raise it when the planner would answer differently, or `Path` changes shape.
PLANNER_VERSION = 3
# Plans are read, computed and written this many at a time.
BATCH = 1000


Pair = tuple[int, int]  # a person and a profile


def plans(
    wanted: Sequence[tuple[Person, Profile]],
    objective: Objective,
    *,
    afresh: bool = False,
    processes: int = 1,
) -> Iterator[Plan]:
    for some in bulk.batches(wanted, BATCH):
        yield from batch(some, objective, afresh=afresh, processes=processes)


def batch(
    wanted: Sequence[tuple[Person, Profile]],
    objective: Objective,
    *,
    afresh: bool = False,
    processes: int = 1,
    most: int | None = None,
) -> list[Plan]:
    """With `most`, only so many are brought up to date, and the others that need it are left out."""
    now = stamps.read()
    pairs = [(person.pk, profile.pk) for person, profile in wanted]
    people = situations({person.pk: person for person, _ in wanted}.values())
    tastes = deciding_tastes([situation.person for situation in people.values()], objective)
    fingerprints = {
        pk: _fingerprint(now, situation, objective, tastes.get(pk)) for pk, situation in people.items()
    }
    current, outdated = _stored(set(pairs), objective, fingerprints)
    paths = {} if afresh else dict(current)
    seconds: dict[Pair, float] = {}

    if stale := [pair for pair in dict.fromkeys(pairs) if pair not in paths][:most]:
        from recommender.plans.solving import solve

        questions = [
            (people[who], role, None if afresh else outdated.get((who, role))) for who, role in stale
        ]
        answers = solve(now, questions, objective, tastes, processes)
        for pair, (path, took) in zip(stale, answers, strict=True):
            # Of equally good plans, the one that the person and the reports already show stays.
            if pair in current and _figures(current[pair]) == _figures(path):
                path = replace(current[pair], grounds=path.grounds)
            paths[pair], seconds[pair] = path, took
        _save({pair: paths[pair] for pair in stale}, objective, fingerprints)

    names = Names(list(paths.values()))
    return [
        Plan(people[person.pk], profile, paths[pair], names, seconds.get(pair, 0.0))
        for pair, (person, profile) in zip(pairs, wanted, strict=True)
        if pair in paths
    ]


def _stored(
    pairs: set[Pair], objective: Objective, fingerprints: dict[int, str]
) -> tuple[dict[Pair, Path], dict[Pair, Path]]:
    """Those that are current, and those that may not be."""
    stored = StoredPlan.objects.filter(
        person__in=fingerprints, profile__in={profile for _, profile in pairs}, objective=objective
    )
    rows = stored.values_list("person", "profile", "fingerprint", Cast("path", TextField()))
    current, outdated = {}, {}
    for person, profile, fingerprint, text in rows:
        if (person, profile) not in pairs:
            continue
        if fingerprint == fingerprints[person]:
            current[person, profile] = _decoded(text)
        elif (fields := json.loads(text)).get("version") == PLANNER_VERSION:
            outdated[person, profile] = decode(fields)
    return current, outdated


@lru_cache(maxsize=BATCH)
def _decoded(text: str) -> Path:
    """Paging, sorting and searching the closest roles reads the same hundreds of paths each time."""
    return decode(json.loads(text))


def _save(paths: dict[Pair, Path], objective: Objective, fingerprints: dict[int, str]) -> None:
    rows = [
        StoredPlan(
            person_id=person,
            profile_id=profile,
            objective=objective,
            fingerprint=fingerprints[person],
            path=encode(path) | {"version": PLANNER_VERSION},
        )
        for (person, profile), path in paths.items()
    ]
    StoredPlan.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["person", "profile", "objective"],
        update_fields=["fingerprint", "path"],
    )


def _figures(path: Path) -> object:
    return path.proven, path.goal, path.minutes, sum(step.price or 0 for step in path.steps), len(path.steps)


def _fingerprint(now: dict[str, str], situation: Situation, objective: Objective, taste: Taste | None) -> str:
    ratings = now.get(RANKING) if objective == Objective.FIT else None
    inputs = (PLANNER_VERSION, now.get(CATALOGUE), now.get(PROFILES), ratings, taste, situation.inputs())
    return digest(inputs)


def digest(inputs: object) -> str:
    return blake2b(repr(inputs).encode(), digest_size=16).hexdigest()
