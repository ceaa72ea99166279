"""Plans are stored with a fingerprint of their inputs, and looked at again when it no longer matches."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from hashlib import blake2b

from core import stamps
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


def plans(
    wanted: Sequence[tuple[Person, Profile]],
    objective: Objective,
    *,
    afresh: bool = False,
    processes: int = 1,
) -> Iterator[Plan]:
    for start in range(0, len(wanted), BATCH):
        yield from _batch(wanted[start : start + BATCH], objective, afresh, processes)


def _batch(
    wanted: Sequence[tuple[Person, Profile]], objective: Objective, afresh: bool, processes: int
) -> list[Plan]:
    now = stamps.read()
    people = situations({person for person, _ in wanted})
    tastes = deciding_tastes([situation.person for situation in people.values()], objective)
    fingerprints = {
        pk: _fingerprint(now, situation, objective, tastes.get(pk)) for pk, situation in people.items()
    }
    current, outdated = _stored(wanted, objective, fingerprints)
    paths = {} if afresh else current
    seconds: dict[tuple[int, int], float] = {}

    if stale := [(person, profile) for person, profile in wanted if (person.pk, profile.pk) not in paths]:
        from recommender.plans.solving import solve

        earlier = {} if afresh else outdated
        questions = [(people[who.pk], role, earlier.get((who.pk, role.pk))) for who, role in stale]
        answers = solve(now, questions, objective, tastes, processes)
        for (person, profile), (path, took) in zip(stale, answers, strict=True):
            key = person.pk, profile.pk
            # Of equally good plans, the one that the person and the reports already show stays.
            if key in current and _figures(current[key]) == _figures(path):
                path = replace(current[key], grounds=path.grounds)
            paths[key], seconds[key] = path, took
        StoredPlan.objects.bulk_create(
            [
                StoredPlan(
                    person=person,
                    profile=profile,
                    objective=objective,
                    fingerprint=fingerprints[person.pk],
                    path=encode(paths[person.pk, profile.pk]) | {"version": PLANNER_VERSION},
                )
                for person, profile in dict.fromkeys(stale)
            ],
            update_conflicts=True,
            unique_fields=["person", "profile", "objective"],
            update_fields=["fingerprint", "path"],
        )

    names = Names(list(paths.values()))
    return [
        Plan(people[person.pk], profile, paths[key], names, seconds.get(key, 0.0))
        for person, profile in wanted
        for key in [(person.pk, profile.pk)]
    ]


def _stored(
    wanted: Sequence[tuple[Person, Profile]], objective: Objective, fingerprints: dict[int, str]
) -> tuple[dict[tuple[int, int], Path], dict[tuple[int, int], Path]]:
    """Those that are current, and those that may not be."""
    pairs = {(person.pk, profile.pk) for person, profile in wanted}
    stored = StoredPlan.objects.filter(
        person__in=fingerprints, profile__in={profile for _, profile in pairs}, objective=objective
    )
    current, outdated = {}, {}
    for person, profile, fingerprint, path in stored.values_list("person", "profile", "fingerprint", "path"):
        if (person, profile) not in pairs:
            continue
        if fingerprint == fingerprints[person]:
            current[person, profile] = decode(path)
        elif path.get("version") == PLANNER_VERSION:
            outdated[person, profile] = decode(path)
    return current, outdated


def _figures(path: Path) -> object:
    return path.proven, path.goal, path.minutes, sum(step.price or 0 for step in path.steps), len(path.steps)


def _fingerprint(now: dict[str, str], situation: Situation, objective: Objective, taste: Taste | None) -> str:
    ratings = now.get(RANKING) if objective == Objective.FIT else None
    inputs = (PLANNER_VERSION, now.get(CATALOGUE), now.get(PROFILES), ratings, taste, situation.inputs())
    return digest(inputs)


def digest(inputs: object) -> str:
    return blake2b(repr(inputs).encode(), digest_size=16).hexdigest()
