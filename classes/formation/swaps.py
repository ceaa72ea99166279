"""Improve a roster by swapping learners between classes, which keeps every class at its size.

A round pairs the classes up. In all pairs at once it estimates the gain of every swap, tries the most
promising one, and keeps it if the exact measures agree.
"""

from dataclasses import fields

import numpy as np

from classes.formation.arrays import Flags, Floats, Indices
from classes.formation.gains import Aim, Pairing
from classes.formation.measures import Convenience, Fit
from classes.formation.network import Cohort
from classes.formation.rosters import UNPLACED, conveniences, member_table

ROUNDS = 200
CANDIDATES = 20  # of a class in one round, so that a large class costs no more than its size
REACH = 4.0  # how many places apart, in order of behaviour, paired classes tend to be
WORST_OFF = 0.15  # the floor lies just above the convenience of this share of the learners
MARGIN = 0.005
TOLERANCE = 0.05  # the loss that a swap may cause at first, to get out of dead ends
TOLERANT_ROUNDS = 160  # over which the tolerance falls to nothing


def improve(
    cohort: Cohort, roster: Indices, movable: Indices, eligible: Flags, rng: np.random.Generator
) -> Indices:
    counts = np.bincount(roster[movable])
    if np.count_nonzero(counts) < 2:
        return roster
    placed = roster != UNPLACED
    now = conveniences(cohort, roster)
    width = min(CANDIDATES, counts.max())
    resting = np.zeros(len(roster), bool)
    rest_chance = min(0.7, 5 / np.count_nonzero(counts))
    for number in range(ROUNDS):
        aim = Aim(float(np.quantile(now.for_learner[placed], WORST_OFF)) + MARGIN)
        pairs = _pair_classes(cohort, roster, movable, rng)
        pairing = Pairing(cohort, roster, pairs)
        candidates = member_table(roster, rng.permutation(movable), len(counts), width)[pairs]
        free = (candidates != UNPLACED) & ~resting[candidates] & eligible[candidates, pairs[::-1, :, None]]
        trial = _best_swaps(roster, candidates, free, pairing.estimate(candidates, now, aim))
        after = pairing.conveniences(trial)
        tolerance = TOLERANCE * max(0, 1 - number / TOLERANT_ROUNDS)
        kept = pairing.total(aim.value(after) - aim.value(now)) > -tolerance
        # With few classes the same pairs keep meeting, and one misjudged swap would block all others.
        # So those whose swap failed sit out some rounds.
        resting = (resting | ((trial != roster) & ~kept)) & (rng.random(len(roster)) < rest_chance)
        roster, now = np.where(kept, trial, roster), _merge(kept, after, now)
    return roster


def _pair_classes(cohort: Cohort, roster: Indices, movable: Indices, rng: np.random.Generator) -> Indices:
    """Two rows of class numbers. For an alike fit, only classes of similar behaviour have much to trade."""
    counts = np.bincount(roster[movable])
    classes = rng.permutation(np.flatnonzero(counts))
    if cohort.fit is Fit.ALIKE:
        behaviour = np.bincount(roster[movable], cohort.attitudes[movable])[classes] / counts[classes]
        classes = classes[np.argsort(behaviour, kind="stable")]
        shifts = rng.normal(0, REACH * rng.lognormal(), len(classes))
        classes = classes[np.argsort(np.arange(len(classes)) + shifts)]
    if len(classes) % 2:
        classes = np.delete(classes, rng.integers(len(classes)))
    return classes.reshape(-1, 2).T


def _best_swaps(roster: Indices, candidates: Indices, free: Flags, gains: Floats) -> Indices:
    """The roster after each pair's best swap between candidates who are free to go."""
    count, width, _ = gains.shape
    allowed = np.where(free[0][:, :, None] & free[1][:, None, :], gains, -np.inf).reshape(count, -1)
    pairs = np.flatnonzero(free.any(axis=2).all(axis=0))
    first_place, second_place = np.divmod(allowed.argmax(axis=1)[pairs], width)
    first, second = candidates[0, pairs, first_place], candidates[1, pairs, second_place]
    swapped = roster.copy()
    swapped[first], swapped[second] = roster[second], roster[first]
    return swapped


def _merge(kept: Flags, after: Convenience[Floats], before: Convenience[Floats]) -> Convenience[Floats]:
    parts = [field.name for field in fields(Convenience)]
    return Convenience(*(np.where(kept, getattr(after, part), getattr(before, part)) for part in parts))
