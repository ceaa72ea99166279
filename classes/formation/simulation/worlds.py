"""Cohorts to experiment on."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from classes.formation.arrays import Flags, Floats
from classes.formation.measures import NEUTRAL
from classes.formation.network import Network, SparseNetwork
from classes.formation.simulation.dense import STEPS, DenseNetwork
from classes.formation.trust import Opinion

UNRELIABLE_SHARE = 0.2
RELIABLE, UNRELIABLE = 0.8, 0.2  # the mean quality of a learner's help
TRIVIAL = 0.3  # anyone helps well where the relevance is below this
NOISE = 0.1
CIRCLE = 100
WITHIN_CIRCLE = 0.8
FEWEST_RATED, MOST_RATED = 7, 14


@dataclass(frozen=True)
class World:
    attitudes: Floats
    network: Network
    unreliable: Flags | None = None  # known only where the learners are made up


def dense_world(learners: int, seed: int) -> World:
    rng = np.random.default_rng(seed)
    attitudes, unreliable = _attitudes(learners, rng), _unreliable(learners, rng)
    means = np.where(unreliable, UNRELIABLE, RELIABLE)
    steps = np.empty((learners, learners), np.uint16)
    for row in steps:
        row[:] = ((means + rng.normal(0, NOISE, learners)).clip(0, 1) * STEPS).round()
    return World(attitudes, DenseNetwork(steps, steps.mean(axis=0) / STEPS), unreliable)


def sparse_world(learners: int, seed: int) -> World:
    """Each learner has had help from a few others, mostly of their own circle, and rated it each time."""
    rng = np.random.default_rng(seed)
    attitudes, unreliable = _attitudes(learners, rng), _unreliable(learners, rng)
    opinions = {}
    for rater in range(learners):
        for rated in _acquaintances(rater, learners, rng):
            relevance = rng.uniform(0.1, 1, 1 + rng.poisson(3))
            means = np.where(unreliable[rated] & (relevance >= TRIVIAL), UNRELIABLE, RELIABLE)
            feedback = means + rng.normal(0, NOISE) + rng.normal(0, NOISE, len(means))
            opinions[rater, rated] = opinion_from(relevance, feedback)
    return World(attitudes, SparseNetwork.from_opinions(learners, opinions), unreliable)


def rated_world(learners: int, ratings: Mapping[tuple[int, int], float], seed: int) -> World:
    """Each rating, from 0 to 1, sums up a whole relationship. Only the attitudes are made up."""
    opinions = {pair: Opinion(rating, 1, rating) for pair, rating in ratings.items()}
    attitudes = _attitudes(learners, np.random.default_rng(seed))
    return World(attitudes, SparseNetwork.from_opinions(learners, opinions))


def opinion_from(relevance: Floats, feedback: Floats) -> Opinion:
    opinion = Opinion()
    for stakes, verdict in zip(relevance.tolist(), feedback.tolist(), strict=True):
        opinion = opinion.after(stakes, min(max(verdict, 0), 1))
    return opinion


def _attitudes(learners: int, rng: np.random.Generator) -> Floats:
    return rng.normal(NEUTRAL, 0.15, learners).clip(0, 1)


def _unreliable(learners: int, rng: np.random.Generator) -> Flags:
    return rng.permutation(learners) < round(UNRELIABLE_SHARE * learners)


def _acquaintances(rater: int, learners: int, rng: np.random.Generator) -> list[int]:
    first = rater - rater % CIRCLE
    circle = first, min(first + CIRCLE, learners)
    wanted = min(int(rng.integers(FEWEST_RATED, MOST_RATED + 1)), learners - 1)
    found: set[int] = set()
    while len(found) < wanted:
        other = int(rng.integers(*circle) if rng.random() < WITHIN_CIRCLE else rng.integers(learners))
        if other != rater:
            found.add(other)
    return sorted(found)
