"""Weighted sums on a scale from 1 to 5. In every array the last axis runs over the objects."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from recommender.ranking.taste import Taste

Floats = NDArray[np.float64]
Indices = NDArray[np.int64]
Flags = NDArray[np.bool_]

WORST, NEUTRAL, BEST = 1.0, 3.0, 5.0
# The provider's rating counts as much as this many colleagues.
PRIOR_RATINGS = 4


@dataclass(frozen=True)
class Facts:
    """What is known of some objects, whoever asks."""

    suitability: Floats  # a row a style
    quality: Floats
    log_minutes: Floats  # NaN where unknown
    log_price: Floats

    @classmethod
    def of(cls, suitability: ArrayLike, quality: ArrayLike, minutes: ArrayLike, price: ArrayLike) -> "Facts":
        """None or NaN means unknown."""
        return cls(
            np.nan_to_num(np.array(suitability, dtype=float, order="C"), nan=NEUTRAL),
            np.nan_to_num(np.array(quality, dtype=float), nan=NEUTRAL),
            np.log(np.array(minutes, dtype=float).clip(1)),
            # One is added so that a free object has a place on the scale.
            np.log1p(np.array(price, dtype=float)),
        )

    def take(self, rows: Indices) -> "Facts":
        return Facts(
            self.suitability.take(rows, axis=1),
            self.quality[rows],
            self.log_minutes[rows],
            self.log_price[rows],
        )


def shrunk_quality(provider_rating: Floats, count: ArrayLike, total: ArrayLike) -> Floats:
    """Colleagues' mean rating, drawn toward the provider's while they are few.

    Providers write 0 for a course that nobody has rated, so that is unknown too.
    """
    prior = np.where(provider_rating > 0, provider_rating.clip(WORST, BEST), NEUTRAL)
    return (PRIOR_RATINGS * prior + total) / np.add(PRIOR_RATINGS, count)


def style_utility(facts: Facts, taste: Taste) -> Floats:
    return np.array(taste.styles) @ facts.suitability


def criterion_scores(facts: Facts, taste: Taste, among: Facts | None = None) -> Floats:
    """A row a criterion. Time and price run from best to worst of `among`, by default these objects."""
    among = among or facts
    return np.stack(
        [
            style_utility(facts, taste),
            facts.quality,
            _less_is_better(facts.log_minutes, among.log_minutes),
            _less_is_better(facts.log_price, among.log_price),
        ]
    )


def overall_utility(facts: Facts, taste: Taste, among: Facts | None = None) -> Floats:
    return np.array(taste.criteria) @ criterion_scores(facts, taste, among)


def _less_is_better(values: Floats, among: Floats) -> Floats:
    least, most = np.fmin.reduce(among, initial=np.inf), np.fmax.reduce(among, initial=-np.inf)
    if not least < most:
        return np.full(len(values), NEUTRAL)
    scores = values - least
    scores *= (WORST - BEST) / (most - least)
    scores += BEST
    scores[np.isnan(scores)] = NEUTRAL
    return scores.clip(WORST, BEST, out=scores)


def best_first(utility: Floats) -> Indices:
    """Indices by falling utility. Values equal to nine decimals keep their order."""
    # Sorting numbers that carry the index in their low bits is several times faster than a stable argsort.
    bits = len(utility).bit_length()
    keys = np.rint(utility * -1e9).astype(np.int64)
    keys <<= bits
    keys |= np.arange(len(utility))
    keys.sort()
    keys &= (1 << bits) - 1
    return keys
