"""Many plans over one catalogue, on several cores."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from time import perf_counter

from recommender.paths.catalogue import Catalogue
from recommender.paths.inputs import Learner, Objective, Target
from recommender.paths.planner import plan
from recommender.paths.results import Path
from recommender.paths.scores import Scores
from recommender.ranking.taste import Taste

# Fewer plans than this are done before a process has paid for its start.
PLANS_PER_PROCESS = 8

_catalogue: Catalogue
_scores: Scores | None


@dataclass(frozen=True)
class Question:
    target: Target
    learner: Learner
    objective: Objective
    taste: Taste | None = None


def plan_many(
    catalogue: Catalogue, questions: Sequence[Question], processes: int = 1, scores: Scores | None = None
) -> Iterator[tuple[Path, float]]:
    """Each question's path and the seconds that it took, in order. Tastes need `scores`."""
    processes = min(processes, len(questions) // PLANS_PER_PROCESS)
    if processes <= 1:
        yield from (_answer(catalogue, scores, question) for question in questions)
        return
    pool = ProcessPoolExecutor(processes, initializer=_adopt, initargs=(catalogue, scores))
    try:
        yield from pool.map(_answer_in_worker, questions, chunksize=4)
    finally:
        pool.shutdown(cancel_futures=True)


def _answer(catalogue: Catalogue, scores: Scores | None, question: Question) -> tuple[Path, float]:
    started = perf_counter()
    utility = style_fit = None
    if scores and question.taste:
        if question.objective == Objective.FIT:
            utility = scores.utility(question.taste)
        else:
            style_fit = scores.style_fit(question.taste)
    path = plan(
        catalogue, question.target, question.learner, question.objective, utility=utility, style_fit=style_fit
    )
    return path, perf_counter() - started


def _adopt(catalogue: Catalogue, scores: Scores | None) -> None:
    global _catalogue, _scores
    _catalogue, _scores = catalogue, scores


def _answer_in_worker(question: Question) -> tuple[Path, float]:
    return _answer(_catalogue, _scores, question)
