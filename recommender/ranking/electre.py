"""ELECTRE III (Roy, 1978): objects are compared in pairs, and one very bad criterion vetoes."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from recommender.ranking.utility import Floats, Indices

# Credibilities are rounded, so that sums of weights which should be equal compare as equal.
DECIMALS = 9


@dataclass(frozen=True)
class Thresholds:
    """Differences on a criterion: one number for all criteria, or one for each."""

    indifference: ArrayLike  # up to it, a difference does not count
    preference: ArrayLike  # from it on, it counts in full
    veto: ArrayLike  # from it on, the worse object cannot outrank the better


def credibility(scores: Floats, weights: ArrayLike, thresholds: Thresholds) -> Floats:
    """[a, b] is how far "a is at least as good as b" holds, from 0 to 1. `scores` has a row a criterion."""
    weights = np.asarray(weights, dtype=float)
    indifference, preference, veto = (
        np.reshape(value, (-1, 1, 1))
        for value in (thresholds.indifference, thresholds.preference, thresholds.veto)
    )
    behind = scores[:, np.newaxis, :] - scores[:, :, np.newaxis]
    agreement = ((preference - behind) / (preference - indifference)).clip(0, 1)
    concordance = np.tensordot(weights / weights.sum(), agreement, axes=1).round(DECIMALS)
    # A criterion without weight has no veto.
    discordance = ((behind - preference) / (veto - preference)).clip(0, 1)[weights > 0]
    weakening = np.divide(
        1 - discordance, 1 - concordance, out=np.ones_like(discordance), where=discordance > concordance
    )
    return (concordance * weakening.prod(axis=0)).round(DECIMALS)


def distillations(credible: Floats) -> tuple[Indices, Indices]:
    """Each object's class, 0 the best, when the best are drawn off first and when the worst are."""
    margin = (credible - credible.T - _discrimination(credible)).round(DECIMALS)
    wins = np.where(margin > 0, credible, 0)
    worst_first = _distil(credible, wins.T)
    return _distil(credible, wins), worst_first.max(initial=0) - worst_first


def outranked_by(credible: Floats) -> Indices:
    """For each object, how many stand above it in one distillation and below it in neither."""
    down, up = distillations(credible)
    no_worse = (down[:, np.newaxis] <= down) & (up[:, np.newaxis] <= up)
    return (no_worse & ~no_worse.T).sum(axis=0)


def _discrimination(credible: Floats | float) -> Floats | float:
    """The least difference between credibilities that means something, at Roy's usual values."""
    return 0.3 - 0.15 * credible


def _distil(credible: Floats, wins: Floats) -> Indices:
    """The first cut is much the largest, and seldom moves when a class is drawn off, so it is kept."""
    credible = credible.copy()
    np.fill_diagonal(credible, 0)
    classes, top = np.full(len(credible), -1), -1.0
    while len(left := np.flatnonzero(classes < 0)):
        if credible.max() != top:
            top = credible.max()
            below, net = _cut(credible, wins, top)
            balance = net[:, left].sum(axis=1)
        best = left[balance[left] == balance[left].max()]
        if len(best) > 1:
            best = _strongest(best, credible, wins, below.max())
        classes[best] = classes.max() + 1
        balance -= net[:, best].sum(axis=1)
        credible[best] = credible[:, best] = below[best] = below[:, best] = 0
    return classes


def _strongest(group: Indices, credible: Floats, wins: Floats, bar: float) -> Indices:
    """Keep those with most wins less losses, and lower the bar for a win until one is left or it is 0."""
    while len(group) > 1 and bar > 0:
        pairs = group[:, np.newaxis], group
        below, net = _cut(credible[pairs], wins[pairs], bar)
        bar, balance = below.max(), net.sum(axis=1)
        group = group[balance == balance.max()]
    return group


def _cut(credible: Floats, wins: Floats, bar: float) -> tuple[Floats, NDArray[np.int8]]:
    """The credibilities clearly below the bar; and among the others, 1 for a win and -1 for a loss."""
    least = float(np.round(bar - _discrimination(bar), DECIMALS))
    won = (wins >= least if least > 0 else wins > 0).astype(np.int8)
    return credible * (credible < least), won - won.T
