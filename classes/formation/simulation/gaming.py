"""Can someone buy trust with trivial help, and then fail when it matters?"""

from dataclasses import dataclass

import numpy as np

from classes.formation.arrays import Floats
from classes.formation.simulation.worlds import NOISE, RELIABLE, TRIVIAL, UNRELIABLE, opinion_from
from classes.formation.trust import standing

IMPORTANT = 0.7
RATERS = 10
HELPS = 20  # for each rater


@dataclass(frozen=True)
class Record:
    mean_rating: float  # what a plain star rating would show
    reputation: float


def honest_helper(rng: np.random.Generator) -> Record:
    """Takes on whatever comes, and does it well."""
    relevance = rng.uniform(0.1, 1, (RATERS, HELPS))
    return _record(relevance, np.full_like(relevance, RELIABLE), rng)


def rating_farmer(trivial_share: float, rng: np.random.Generator) -> Record:
    """Earns top marks on trivial help, and does the rest, all of it important, badly."""
    trivial = rng.permuted(np.tile(np.arange(HELPS) < round(trivial_share * HELPS), (RATERS, 1)), axis=1)
    small, large = rng.uniform(0.1, TRIVIAL, trivial.shape), rng.uniform(IMPORTANT, 1, trivial.shape)
    return _record(np.where(trivial, small, large), np.where(trivial, 1.0, UNRELIABLE), rng)


def _record(relevance: Floats, performance: Floats, rng: np.random.Generator) -> Record:
    feedback = rng.normal(performance, NOISE).clip(0, 1)
    opinions = [opinion_from(*history) for history in zip(relevance, feedback, strict=True)]
    return Record(float(feedback.mean()), standing(opinions).reputation)
