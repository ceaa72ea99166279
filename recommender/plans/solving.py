"""Hands people and profiles to the planner. Importing this loads numpy and HiGHS."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from weakref import WeakKeyDictionary

import numpy as np
from django.utils.translation import gettext as _

from core import stamps
from core.errors import Refused
from lms.models import CATALOGUE
from recommender.finding import api as ranking
from recommender.paths import planner, swaps
from recommender.paths.batch import Question, plan_many
from recommender.paths.catalogue import Catalogue
from recommender.paths.editions import edition_of
from recommender.paths.inputs import Key, Objective, Swap
from recommender.paths.results import Comparison, Effort, NoPricesError, Path, Step
from recommender.paths.scores import Scores
from recommender.plans import loading
from recommender.plans.grounds import Edition, question_digest
from recommender.plans.people import Situation, deciding_tastes
from recommender.plans.plan import Plan
from recommender.ranking.taste import Taste

Stamps = Mapping[str, str]

_editions: WeakKeyDictionary[Catalogue | Scores, dict[bool, Edition]] = WeakKeyDictionary()


def solve(
    now: Stamps,
    wanted: Sequence[tuple[Situation, int, Path | None]],
    objective: Objective,
    tastes: Mapping[int, Taste],
    processes: int,
) -> list[tuple[Path, float]]:
    """Each path and its seconds, in order. People whose inputs are the same share one solution.

    Profiles come as keys. An earlier path is kept, at 0 seconds, where no change since can affect it.
    """
    catalogue = loading.catalogue_at(now.get(CATALOGUE, ""))
    targets = loading.targets({profile for _situation, profile, _earlier in wanted}, catalogue)
    scores = _scores(catalogue, now) if tastes else None
    answers: list[tuple[Path, float] | None] = []
    all_grounds: list[tuple[str, str]] = []
    unsolved: dict[tuple[str, str], Question] = {}
    for situation, profile, earlier in wanted:
        target, taste = targets[profile], tastes.get(situation.person.pk)
        learner = situation.learner(profile, target, catalogue.taught_by)
        question = Question(target, learner, objective, taste)
        edition = _edition(catalogue, scores if taste else None, objective)
        grounds = question_digest(catalogue, question), edition.name
        kept = None
        if earlier and earlier.grounds == grounds:
            kept = earlier
        elif earlier and earlier.grounds[:1] == grounds[:1]:
            changes = edition.changes_since(earlier.grounds[1])
            kept = planner.carry_over(catalogue, target, learner, earlier, changes) if changes else None
        if not kept:
            unsolved[grounds] = question
        answers.append((kept, 0.0) if kept else None)
        all_grounds.append(grounds)
    try:
        found = plan_many(catalogue, list(unsolved.values()), processes, scores)
        solved = dict(zip(unsolved, found, strict=True))
    except NoPricesError as error:
        raise Refused(
            _("There is no cheapest plan, because no marked learning object has a known price.")
        ) from error
    return [
        (replace(path, grounds=grounds), seconds)
        for answer, grounds in zip(answers, all_grounds, strict=True)
        for path, seconds in [answer or solved[grounds]]
    ]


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
        scores = _scores(self.catalogue, self.now) if self.taste else None
        path, _seconds = next(plan_many(self.catalogue, [question], scores=scores))
        chosen = [step for step in path.steps if (step.replaces, step.item) == swap]
        return path if any(step.delivers or step.opens for step in chosen) else None


def _scores(catalogue: Catalogue, now: Stamps) -> Scores:
    return _scores_at(catalogue, now.get(CATALOGUE, ""), now.get(ranking.RANKING, ""))


@lru_cache(maxsize=1)
def _scores_at(catalogue: Catalogue, catalogue_stamp: str, ranking_stamp: str) -> Scores:
    offers = ranking.offers({CATALOGUE: catalogue_stamp, ranking.RANKING: ranking_stamp})
    located, found = offers.locate([int(item.key) for item in catalogue.items])
    # An object added or deleted between the two readings borrows a row; the next stamp puts that right.
    rows = np.zeros(catalogue.size, dtype=np.int64)
    rows[found] = located
    return Scores(offers.facts.take(rows), offers.facts.take(offers.current.nonzero()[0]))


def _edition(catalogue: Catalogue, scores: Scores | None, objective: Objective) -> Edition:
    """Of the very objects that the planner is given, since two readings at one stamp may differ."""
    known, by_utility = _editions.setdefault(scores or catalogue, {}), objective == Objective.FIT
    if by_utility not in known:
        behind = () if not scores else scores.behind_utility() if by_utility else scores.items.suitability
        known[by_utility] = Edition(edition_of(catalogue, behind))
    return known[by_utility]
