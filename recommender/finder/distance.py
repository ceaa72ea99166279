"""How many hours of study each person is from a need."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from core import bulk, stamps
from lms.models import CATALOGUE, Person
from recommender.paths.inputs import Learner, Target
from recommender.paths.results import Path
from recommender.plans.people import situations

BATCH = 500
NO_PROFILE = 0


class Distance(NamedTuple):
    """Sorts nearest first. Few hours mean nothing where the catalogue cannot teach the rest."""

    out_of_reach: bool
    left_over: int  # rungs and tags still lacking at the end, if out of reach
    minutes: int

    @classmethod
    def of(cls, path: Path) -> "Distance":
        if path.reaches_role:
            return cls(False, 0, path.minutes)
        left_over = path.total_rungs - path.held_after + sum(not tag.after for tag in path.tags)
        return cls(True, left_over, path.minutes)


def shortest_paths(people: Sequence[int], target: Target, time_limit: float) -> Iterator[tuple[int, Path]]:
    """By person. Like any plan these start from self-ratings and completions too.

    Steps that someone has started or swapped in are not held to, or the way would not be the shortest.
    """
    from recommender.paths.planner import plan
    from recommender.plans.loading import catalogue_at

    catalogue = catalogue_at(stamps.read().get(CATALOGUE, ""))
    solved: dict[Learner, Path] = {}
    for pks in bulk.batches(people, BATCH):
        batch = list(Person.objects.filter(pk__in=pks))
        for pk, situation in situations(batch).items():
            learner = replace(situation.learner(NO_PROFILE, target, catalogue.taught_by), pinned=frozenset())
            if learner not in solved:
                solved[learner] = plan(catalogue, target, learner, time_limit=time_limit)
            yield pk, solved[learner]
