"""Ranking a loaded catalogue, against a bare NumPy product and sort of the same size.

Run `OPENBLAS_NUM_THREADS=1 python -m benchmarks.ranking`. It exits with 1 if a sum is over the limit.
"""

import argparse
import sys
from collections.abc import Callable
from functools import partial
from statistics import median
from time import process_time

import numpy as np

from recommender.ranking.ranking import SHORTLIST, rank
from recommender.ranking.taste import Method, Taste
from recommender.ranking.utility import Facts, Floats

LIMIT = 3
ROUNDS = 41


def generate(objects: int, rng: np.random.Generator) -> Facts:
    def partly_unknown(values: Floats) -> Floats:
        return np.where(rng.random(values.shape) < 0.2, np.nan, values)

    return Facts.of(
        suitability=partly_unknown(rng.uniform(1, 5, (4, objects))),
        quality=partly_unknown(rng.uniform(2.5, 5, objects)),
        minutes=partly_unknown(30 + rng.lognormal(5.3, 0.7, objects)),
        price=partly_unknown(rng.lognormal(3.5, 1, objects)),
    )


def median_seconds(tasks: dict[str, Callable[[], object]]) -> dict[str, float]:
    """The tasks take turns, so that a busy moment slows them all."""
    seconds: dict[str, list[float]] = {name: [] for name in tasks}
    for _ in range(ROUNDS):
        for name, task in tasks.items():
            started = process_time()
            task()
            seconds[name].append(process_time() - started)
    return {name: median(times) for name, times in seconds.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--objects", type=int, default=50_000)
    objects = parser.parse_args().objects
    facts, taste = generate(objects, np.random.default_rng(0)), Taste.of([90, 55, 25, 85])
    weights, everything = np.array(taste.styles), np.arange(objects)

    def as_the_product_does(method: Method) -> object:
        return rank(facts.take(everything), taste, method)

    sums = (Method.STYLE, Method.OVERALL)
    seconds = median_seconds(
        {
            "bare": lambda: np.argsort(-(weights @ facts.suitability)),
            **{method: partial(as_the_product_does, method) for method in sums},
        }
    )
    for name, spent in seconds.items():
        print(f"{name:8} {spent * 1000:6.2f} ms  {spent / seconds['bare']:.2f} times bare")
    (electre,) = median_seconds({"electre": partial(as_the_product_does, Method.ELECTRE)}).values()
    print(f"electre  {electre * 1000:6.2f} ms  for a shortlist of {SHORTLIST}")
    sys.exit(any(seconds[method] > LIMIT * seconds["bare"] for method in sums))


if __name__ == "__main__":
    main()
