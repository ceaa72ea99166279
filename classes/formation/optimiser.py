"""Deal the learners of one topic into its classes."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from classes.formation.arrays import Flags, Indices
from classes.formation.measures import Fit
from classes.formation.network import Cohort
from classes.formation.rosters import UNPLACED, class_sizes
from classes.formation.seating import Seating
from classes.formation.swaps import improve


def form_classes(
    cohort: Cohort,
    seats: Sequence[int],
    *,
    eligible: ArrayLike | None = None,
    seated: ArrayLike | None = None,
    need: ArrayLike | None = None,
    waited: ArrayLike | None = None,
    seed: int = 0,
) -> Indices:
    """Each learner's class number, or UNPLACED. The same input and seed give the same roster.

    `seats` is each class's capacity, and `eligible` a learners-by-classes table of who meets its minimum
    grade. `seated` is a roster of present members: they stay, whatever their grade, and use up seats.
    Where not everyone fits, greater `need` goes first, then longer time `waited`, then the lot.
    """
    rng = np.random.default_rng(seed)
    capacity = np.asarray(seats, np.intp)
    shape = len(cohort), len(capacity)
    allowed = np.broadcast_to(True, shape) if eligible is None else np.asarray(eligible, bool).reshape(shape)
    staying = np.full(len(cohort), UNPLACED) if seated is None else np.asarray(seated, np.intp)
    if staying.shape != (len(cohort),) or ((staying < UNPLACED) | (staying >= len(capacity))).any():
        raise ValueError("`seated` holds a class number or UNPLACED for each learner.")

    claims = [-np.asarray(claim, float) for claim in (waited, need) if claim is not None]
    queue = np.lexsort([rng.permutation(len(cohort)), *claims])
    admitted = _admit(queue[staying[queue] == UNPLACED], capacity, allowed, staying)
    movable = np.flatnonzero(admitted != staying)
    roster = _first_deal(cohort, movable, class_sizes(admitted, len(capacity)), allowed, staying, rng)
    return improve(cohort, roster, movable, allowed, rng)


def _admit(queue: Indices, seats: Indices, eligible: Flags, staying: Indices) -> Indices:
    """Who gets a seat and how large each class is. Trust and attitude are not known here, on purpose."""
    seating = Seating(seats, eligible, staying)
    divisor = np.maximum(seats, 1)
    seating.seat_all(queue, lambda sizes: (sizes + 0.5) / divisor, rearrange=True)
    seating.gather_loners()
    return seating.roster


def _first_deal(
    cohort: Cohort,
    movable: Indices,
    sizes: Indices,
    eligible: Flags,
    staying: Indices,
    rng: np.random.Generator,
) -> Indices:
    """Fill the classes one after another: in order of attitude for an alike fit, otherwise at random."""
    queue = rng.permutation(movable)
    turn = rng.random(len(sizes))
    if cohort.fit is Fit.ALIKE and len(queue):
        queue = queue[np.argsort(cohort.attitudes[queue], kind="stable")]
        # A class with members takes its turn when the queue has reached their attitude.
        members = staying != UNPLACED
        counts = class_sizes(staying, len(sizes))
        totals = np.bincount(staying[members], cohort.attitudes[members], len(sizes))
        turn = np.where(counts, totals / np.maximum(counts, 1), np.quantile(cohort.attitudes[queue], turn))
    seating = Seating(sizes, eligible, staying)
    seating.seat_all(queue, lambda _: turn, rearrange=False)
    return seating.roster
