"""Processor time with the models loaded, and peak memory."""

import resource
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from random import Random
from statistics import median

from benchmarks.trees.corpus import joined, published_sources
from competency_tree.methods import METHODS, Method, propose

SHORT = 15
LONG = (500, 1000, 2000)


def report() -> None:
    trees = [tree for trees in published_sources().values() for tree in trees]
    texts = joined(trees).texts
    print("\nSpeed")
    # A process for each long list, so that the peak is its own.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for order in ("in order", "shuffled"):
            lists = [texts[:size] if order == "in order" else Random(0).sample(texts, size) for size in LONG]
            for size, (seconds, megabytes) in zip(LONG, pool.map(_alone, lists), strict=True):
                print(f"{size:,} statements {order}: {seconds:.1f} s, {megabytes:.0f} MB", flush=True)

    warm_up, *short = [tree.texts[:SHORT] for tree in trees if len(tree.texts) >= SHORT][::4]
    for method in METHODS:
        propose(warm_up, method)
    best, paper = (median(_seconds(one, method) for one in short) for method in METHODS)
    print(
        f"{SHORT} statements, median of {len(short)} lists: best {best * 1000:.0f} ms, "
        f"paper {paper * 1000:.0f} ms, ratio {best / paper:.2f}"
    )


def _seconds(texts: Sequence[str], method: Method) -> float:
    start = time.process_time()
    propose(texts, method)
    return time.process_time() - start


def _alone(texts: Sequence[str]) -> tuple[float, float]:
    propose(texts[:SHORT])
    return _seconds(texts, "best"), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
