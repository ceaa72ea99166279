"""How good a roster is. A roster is an array that holds each learner's class number, or UNPLACED."""

from dataclasses import dataclass
from math import ceil

import numpy as np

from classes.formation.arrays import Floats, Indices
from classes.formation.measures import Convenience, convenience
from classes.formation.network import Cohort

UNPLACED = -1


@dataclass(frozen=True)
class Quality:
    """With nobody placed, every figure is 0."""

    averages: dict[int, float]  # AC: the mean convenience of each non-empty class, as the class sees it
    mac: float  # their mean
    dac: float  # their standard deviation
    worst_tenth: float  # the mean convenience of the worst-off tenth of learners, as they see it
    placed: float  # a share of the learners


def quality(cohort: Cohort, roster: Indices) -> Quality:
    placed = roster != UNPLACED
    if not placed.any():
        return Quality({}, 0.0, 0.0, 0.0, 0.0)
    each = conveniences(cohort, roster)
    classes, position, sizes = np.unique(roster[placed], return_inverse=True, return_counts=True)
    averages = np.bincount(position, each.for_class[placed]) / sizes
    worst = np.sort(each.for_learner[placed])[: ceil(placed.sum() / 10)]
    return Quality(
        averages=dict(zip(classes.tolist(), averages.tolist(), strict=True)),
        mac=float(averages.mean()),
        dac=float(averages.std()),
        worst_tenth=float(worst.mean()),
        placed=float(placed.mean()),
    )


def conveniences(cohort: Cohort, roster: Indices) -> Convenience[Floats]:
    """Of every learner in their class. The entries of the unplaced mean nothing."""
    links = cohort.network.links_within(roster)
    everyone = np.ones(len(cohort))
    return conveniences_from_links(cohort, roster, links.outward(everyone), links.inward(everyone))


def conveniences_from_links(
    cohort: Cohort, roster: Indices, outward: Floats, inward: Floats
) -> Convenience[Floats]:
    """`outward` and `inward` are the sums of each learner's links to and from their peers."""
    reputations = cohort.network.reputations
    peers = over_peers(roster, np.ones(len(cohort)))
    return convenience(
        cohort.fit,
        cohort.attitudes,
        peers=peers,
        attitudes=over_peers(roster, cohort.attitudes),
        given=over_peers(roster, reputations) + outward,
        received=peers * reputations + inward,
    )


def over_peers(roster: Indices, values: Floats) -> Floats:
    """For each learner, the sum of the values of the others in their class."""
    bins = roster - UNPLACED
    return np.bincount(bins, values).take(bins) - values


def class_sizes(roster: Indices, classes: int) -> Indices:
    return np.bincount(roster[roster != UNPLACED], minlength=classes)


def member_table(roster: Indices, learners: Indices, classes: int, width: int) -> Indices:
    """A row for each class with its first `width` members among `learners`, padded with UNPLACED."""
    learners = learners[np.argsort(roster[learners] * len(learners) + np.arange(len(learners)))]
    rows = roster[learners]
    sizes = np.bincount(rows, minlength=classes)
    columns = np.arange(len(learners)) - (np.cumsum(sizes) - sizes)[rows]
    table = np.full((classes, width), UNPLACED)
    fits = columns < width
    table[rows[fits], columns[fits]] = learners[fits]
    return table
