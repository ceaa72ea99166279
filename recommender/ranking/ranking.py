"""Objects in order, by one of the three methods."""

from dataclasses import dataclass

import numpy as np

from recommender.ranking import electre
from recommender.ranking.taste import Method, Taste
from recommender.ranking.utility import Facts, Flags, Floats, Indices, best_first, criterion_scores

SHORTLIST = 200
# In points on the scale from 1 to 5.
THRESHOLDS = electre.Thresholds(indifference=0.2, preference=0.8, veto=2.5)


@dataclass(frozen=True)
class Ranking:
    """`order` lists the objects' indices, best first. The other arrays keep the order of the input."""

    order: Indices
    utility: Floats
    # A row for each criterion, or for each style when ranked by style.
    scores: Floats
    weights: Floats
    # With ELECTRE, for the first objects of `order`: how many of them outrank each.
    outranked_by: Indices | None = None

    def contributions(self, index: int) -> Floats:
        """They add up to the object's utility."""
        return self.weights * self.scores[:, index]


def rank(facts: Facts, taste: Taste, method: Method = Method.OVERALL, first: Flags | None = None) -> Ranking:
    """ELECTRE reorders the shortlist with the highest overall utility; the rest follow by that utility.

    The objects flagged in `first` stand above the others by any method.
    """
    if method == Method.STYLE:
        scores, weights = facts.suitability, np.array(taste.styles)
    else:
        scores, weights = criterion_scores(facts, taste), np.array(taste.criteria)
    utility = weights @ scores
    order = best_first(utility)
    if first is not None:
        order = order[np.argsort(~first[order], kind="stable")]
    if method != Method.ELECTRE:
        return Ranking(order, utility, scores, weights)
    shortlist = order[:SHORTLIST]
    credible = electre.credibility(scores[:, shortlist], weights, THRESHOLDS)
    outranked_by = electre.outranked_by(credible)
    # Ties go by net credibility: going by utility would let the vetoed criterion be bought off after all.
    keys = [(credible.T - credible).sum(axis=1).round(electre.DECIMALS), outranked_by]
    places = np.lexsort(keys if first is None else [*keys, ~first[shortlist]])
    order[:SHORTLIST] = shortlist[places]
    return Ranking(order, utility, scores, weights, outranked_by[places])
