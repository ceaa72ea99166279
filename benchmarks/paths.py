"""Learning paths: hours against the paper's greedy method, and time against a plain MILP.

Run `python -m benchmarks.paths`. Times are CPU seconds on one core, from the indexed catalogue on.
"""

import argparse
import random
from collections.abc import Callable
from functools import partial
from math import inf
from statistics import mean, median
from time import process_time
from typing import TypeVar

import numpy as np

from benchmarks.catalogues import ecf_competences, generate_items, generate_person
from recommender.paths.catalogue import Catalogue
from recommender.paths.circles import break_circles
from recommender.paths.inputs import Learner, Objective, Target
from recommender.paths.model import Model
from recommender.paths.planner import action_costs, plan
from recommender.paths.problem import Problem

T = TypeVar("T")

PEOPLE = {109: 40, 1_000: 40, 10_000: 20, 50_000: 8}
COLUMNS = (
    "objects",
    "people",
    "proven",
    "greedy meets the goal",
    "hours ÷ greedy's",
    "planner, ms",
    "plain MILP, ms",
    "times faster",
    "median person",
    "worst person",
)


def plain_milp(catalogue: Catalogue, target: Target, learner: Learner, presolve: str) -> int:
    """The planner's own model, given every object at once. It finds the minutes and breaks no ties."""
    problem = Problem(catalogue, target, learner)
    graph, actions, goal = problem.graph.compact(problem.goal_facts)
    minutes = action_costs(catalogue, Objective.SHORTEST)[0][actions]
    everything = np.ones(graph.actions, dtype=bool)
    while len(goal):
        model = Model(graph, goal, everything, minutes, limits=[], deadline=inf)
        model.highs.setOptionValue("presolve", presolve)
        chosen, finished = model.solve()
        assert finished and chosen is not None
        if graph.only(chosen).reach().facts[goal].all():
            return int(minutes[chosen].sum())
        graph, goal = break_circles(graph, goal, chosen)
    return 0


def timed(work: Callable[[], T]) -> tuple[T, float]:
    started = process_time()
    return work(), process_time() - started


def measure(size: int, people: int, seed: int, presolve: str) -> list[str]:
    rng, competences = random.Random(seed), ecf_competences()
    catalogue = Catalogue(competences, generate_items(competences, size, rng))
    ours, plain, proven, minutes = [], [], 0, []
    for _ in range(people):
        inputs = catalogue, *generate_person(competences, rng)
        path, seconds = timed(partial(plan, *inputs))
        optimum, plain_seconds = timed(partial(plain_milp, *inputs, presolve))
        if path.minutes != optimum:
            raise SystemExit(f"The planner found {path.minutes} minutes, the plain MILP {optimum}.")
        ours.append(seconds)
        plain.append(plain_seconds)
        proven += path.proven
        greedy = plan(*inputs, Objective.PAPER)
        if greedy.uncovered == path.uncovered:
            minutes.append((path.minutes, greedy.minutes))
    ratios = [theirs / own for own, theirs in zip(ours, plain, strict=True)]
    shortest, greediest = sum(own for own, _ in minutes), sum(theirs for _, theirs in minutes)
    return [
        f"{size:,}",
        str(people),
        str(proven),
        str(len(minutes)),
        f"{shortest / greediest:.2f}" if greediest else "-",
        f"{1000 * mean(ours):,.1f}",
        f"{1000 * mean(plain):,.1f}",
        *(f"{ratio:,.1f}" for ratio in (sum(plain) / sum(ours), median(ratios), min(ratios))),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=list(PEOPLE), help="objects in the catalogue")
    parser.add_argument("--people", type=int, help="people at each size (default: 40 down to 8)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--presolve", choices=["on", "off"], default="on", help="HiGHS's, for the plain MILP")
    options = parser.parse_args()
    print(f"| {' | '.join(COLUMNS)} |\n|{'---:|' * len(COLUMNS)}")
    for size in options.sizes:
        row = measure(size, options.people or PEOPLE.get(size, 10), options.seed, options.presolve)
        print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
