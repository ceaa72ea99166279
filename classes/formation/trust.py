"""From ratings to trust, with one row per rated pair and one reputation per person.

After a rating, `Opinion.after` updates the pair's row, and `standing` turns the rows about the rated
person into their reputation and each rater's trust. Nobody else's numbers change.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp

import numpy as np

from classes.formation.arrays import Floats, Indices
from classes.formation.measures import NEUTRAL

FILTER_WIDTH = 0.5
LEARNING_RATE = 0.5
WELL_ACQUAINTED = 10  # ratings after which a rater's own experience is all that counts


def credit(relevance: float, feedback: float) -> float:
    """How far good feedback counts: hardly at all where it is out of proportion to what was at stake."""
    if not feedback:
        return 0.0
    imbalance = (relevance / feedback - 1) / FILTER_WIDTH
    return exp(-imbalance * imbalance)


@dataclass(frozen=True, slots=True)
class Opinion:
    """What one person's ratings of another add up to."""

    reliability: float = NEUTRAL
    ratings: int = 0
    latest: float = NEUTRAL

    def after(self, relevance: float, feedback: float) -> "Opinion":
        if not (0 <= relevance <= 1 and 0 <= feedback <= 1):
            raise ValueError("Relevance and feedback lie between 0 and 1.")
        # A fall always counts in full, or failing at something important would cost nothing.
        weight = credit(relevance, feedback) if feedback > self.reliability else 1
        change = LEARNING_RATE * weight * (feedback - self.reliability)
        return Opinion(self.reliability + change, self.ratings + 1, feedback)


@dataclass(frozen=True, slots=True)
class Standing:
    reputation: float  # the trust of anyone who has not rated this person
    trust: tuple[float, ...]  # of each rater, in the order of their opinions


def standing(opinions: Sequence[Opinion]) -> Standing:
    """`opinions` are all those held about one person."""
    reputations, trust = standings(1, np.zeros(len(opinions), np.intp), opinions)
    return Standing(float(reputations[0]), tuple(trust.tolist()))


def standings(people: int, rated: Indices, opinions: Sequence[Opinion]) -> tuple[Floats, Floats]:
    """Everyone's reputation, and the trust that goes with each opinion. `rated` says whom it is about."""
    own = np.array([opinion.reliability for opinion in opinions], float)
    ratings = np.array([opinion.ratings for opinion in opinions], float)
    latest = np.array([opinion.latest for opinion in opinions], float)
    raters = np.bincount(rated, minlength=people)
    totals = np.bincount(rated, own, minlength=people)
    reputations = np.where(raters, totals / np.maximum(raters, 1), NEUTRAL)

    others = np.maximum(raters[rated] - 1, 1)
    hearsay = (totals[rated] - own) / others
    disagreement = (_distance_to_all(rated, own, latest, raters) - abs(latest - own)) / others
    self_reliance = np.maximum(np.minimum(ratings / WELL_ACQUAINTED, 1), 1 - disagreement)
    blended = self_reliance * own + (1 - self_reliance) * hearsay
    return reputations, np.where(raters[rated] > 1, blended, own).clip(0, 1)


def _distance_to_all(rated: Indices, own: Floats, latest: Floats, raters: Indices) -> Floats:
    """For each row, the sum of |latest - opinion| over all opinions about the same person.

    Running sums over sorted opinions spare a much-rated person's raters from being compared pair by pair.
    """
    keys = 2 * rated + own
    order = np.argsort(keys)
    running = np.concatenate([[0], np.cumsum(own[order])])
    end = np.cumsum(raters)[rated]
    start = end - raters[rated]
    split = np.searchsorted(keys[order], 2 * rated + latest)
    below = latest * (split - start) - (running[split] - running[start])
    above = running[end] - running[split] - latest * (end - split)
    return below + above
