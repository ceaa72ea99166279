"""Hands people and profiles to the planner. Importing this loads numpy and HiGHS."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
from django.utils.translation import gettext as _

from core import stamps
from core.errors import Refused
from lms.models import CATALOGUE, Profile
from recommender.finding import api as ranking
from recommender.paths import planner, swaps
from recommender.paths.batch import Question, plan_many
from recommender.paths.inputs import Key, Learner, Objective, Swap
from recommender.paths.results import Comparison, Effort, NoPricesError, Path, Step
from recommender.paths.scores import Scores
from recommender.plans import loading
from recommender.plans.people import Situation, deciding_tastes
from recommender.plans.plan import Plan
from recommender.ranking.taste import Taste

Stamps = Mapping[str, str]


def solve(
    now: Stamps,
    wanted: Sequence[tuple[Situation, Profile]],
    objective: Objective,
    tastes: Mapping[int, Taste],
    processes: int,
) -> Iterator[tuple[Path, float]]:
    """Each path and its seconds, in order. People whose inputs are the same share one solution."""
    catalogue = loading.catalogue_at(now.get(CATALOGUE, ""))
    targets = loading.targets({profile.pk for _situation, profile in wanted}, catalogue)
    keys = [
        (
            profile.pk,
            situation.learner(profile.pk, targets[profile.pk], catalogue.taught_by),
            tastes.get(situation.person.pk),
        )
        for situation, profile in wanted
    ]
    questions = [
        Question(targets[pk], learner, objective, taste) for pk, learner, taste in dict.fromkeys(keys)
    ]
    answers = plan_many(catalogue, questions, processes, _scores(now) if tastes else None)
    solved: dict[tuple[int, Learner, Taste | None], tuple[Path, float]] = {}
    try:
        for key in keys:
            if key not in solved:
                solved[key] = next(answers)
            yield solved[key]
    except NoPricesError as error:
        raise Refused(
            _("There is no cheapest plan, because no marked learning object has a known price.")
        ) from error


class WhatIf:
    """Further questions about one plan. The answers are not stored."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.now = plan, stamps.read()
        self.catalogue = loading.catalogue_at(self.now.get(CATALOGUE, ""))
        self.target = loading.targets([plan.profile.pk], self.catalogue)[plan.profile.pk]
        self.learner = plan.situation.learner(plan.profile.pk, self.target, self.catalogue.taught_by)
        self.taste = deciding_tastes([plan.person], plan.path.objective).get(plan.person.pk)

    def comparison(self) -> Comparison:
        ours = Effort(len(self.plan.path.steps), self.plan.path.minutes)
        return planner.compare(self.catalogue, self.target, self.learner, ours)

    def stand_ins(self, step: Step) -> list[Key]:
        planned = {each.item for each in self.plan.path.steps}
        found = swaps.stand_ins(self.catalogue, self.target, self.learner, step)
        return [key for key in found if key not in planned]

    def swapped(self, swap: Swap) -> Path | None:
        """None if some of the goal would be lost, or the chosen object would add nothing to the plan."""
        learner = replace(self.learner, swaps=(*self.learner.swaps, swap))
        question = Question(self.target, learner, self.plan.path.objective, self.taste)
        scores = _scores(self.now) if self.taste else None
        path, _seconds = next(plan_many(self.catalogue, [question], scores=scores))
        chosen = [step for step in path.steps if (step.replaces, step.item) == swap]
        return path if any(step.delivers or step.opens for step in chosen) else None


def _scores(now: Stamps) -> Scores:
    return _scores_at(now.get(CATALOGUE, ""), now.get(ranking.RANKING, ""))


@lru_cache(maxsize=1)
def _scores_at(catalogue_stamp: str, ranking_stamp: str) -> Scores:
    catalogue = loading.catalogue_at(catalogue_stamp)
    offers = ranking.offers({CATALOGUE: catalogue_stamp, ranking.RANKING: ranking_stamp})
    located, found = offers.locate([int(item.key) for item in catalogue.items])
    # An object added or deleted between the two readings borrows a row; the next stamp puts that right.
    rows = np.zeros(catalogue.size, dtype=np.int64)
    rows[found] = located
    return Scores(offers.facts.take(rows), offers.facts.take(offers.current.nonzero()[0]))
