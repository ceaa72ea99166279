"""Many plans over one catalogue, on several cores."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from time import perf_counter

from recommender.paths.catalogue import Catalogue
from recommender.paths.inputs import Learner, Objective, Target
from recommender.paths.planner import plan
from recommender.paths.results import Path

# Fewer plans than this are done before a process has paid for its start.
PLANS_PER_PROCESS = 8

_catalogue: Catalogue


@dataclass(frozen=True)
class Question:
    target: Target
    learner: Learner
    objective: Objective


def plan_many(
    catalogue: Catalogue, questions: Sequence[Question], processes: int = 1
) -> Iterator[tuple[Path, float]]:
    """Each question's path and the seconds that it took, in order."""
    processes = min(processes, len(questions) // PLANS_PER_PROCESS)
    if processes <= 1:
        yield from (_answer(catalogue, question) for question in questions)
        return
    pool = ProcessPoolExecutor(processes, initializer=_adopt, initargs=(catalogue,))
    try:
        yield from pool.map(_answer_in_worker, questions, chunksize=4)
    finally:
        pool.shutdown(cancel_futures=True)


def _answer(catalogue: Catalogue, question: Question) -> tuple[Path, float]:
    started = perf_counter()
    path = plan(catalogue, question.target, question.learner, question.objective)
    return path, perf_counter() - started


def _adopt(catalogue: Catalogue) -> None:
    global _catalogue
    _catalogue = catalogue


def _answer_in_worker(question: Question) -> tuple[Path, float]:
    return _answer(_catalogue, question)
