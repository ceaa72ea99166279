"""Seats and minimum grades: a matching of learners to classes, grown by augmenting paths."""

from collections.abc import Callable

import numpy as np

from classes.formation.arrays import Flags, Floats, Indices
from classes.formation.rosters import UNPLACED, class_sizes

UNREACHED = -1


class Seating:
    """Seats learners one by one, moving earlier ones between classes where that makes room.

    Nobody loses a seat again, and a learner is turned away only if no rearrangement has one for them.
    So as many are placed as can be, and earlier learners always go first.
    """

    def __init__(self, seats: Indices, eligible: Flags, seated: Indices) -> None:
        self.seats = seats
        self.eligible = eligible
        self.roster = seated.copy()
        self.sizes = class_sizes(seated, len(seats))
        self._movable: list[list[int]] = [[] for _ in seats]
        # How many of one class's movable members another class would take.
        self._exits = np.zeros((len(seats), len(seats)), np.int32)
        # A search that found no seat shows that none will ever be found through the classes it saw.
        self._hopeful = np.ones(len(seats), bool)

    def seat_all(self, queue: Indices, cost: Callable[[Indices], Floats], *, rearrange: bool) -> None:
        """Each learner fills the cheapest free seat; `cost` prices each class's next one, given the sizes.

        With `rearrange`, others move to reach a cheaper seat. Without, they move only to reach any seat.
        """
        for learner in queue.tolist():
            prices = np.where(self.sizes < self.seats, cost(self.sizes), np.inf)
            cheapest = prices.min(initial=np.inf)
            if cheapest == np.inf:
                return
            self._seat(learner, prices, good_enough=cheapest if rearrange else np.finfo(float).max)

    def gather_loners(self) -> None:
        """Whoever is alone in a class joins the smallest one that has company and a seat for them."""
        for own in np.flatnonzero(self.sizes == 1).tolist():
            if self.sizes[own] == 1 and self._movable[own]:
                (learner,) = self._movable[own]
                options = np.flatnonzero(
                    self.eligible[learner] & (self.sizes > 0) & (self.sizes < self.seats)
                )
                if others := [option for option in options.tolist() if option != own]:
                    self._move(learner, min(others, key=lambda option: self.sizes[option]))

    def _seat(self, learner: int, prices: Floats, good_enough: float) -> None:
        # A breadth-first search: a class at depth n can be given a member by moving n people.
        depth = np.full(len(prices), UNREACHED)
        frontier = self.eligible[learner] & self._hopeful
        target, best, step = UNPLACED, np.inf, 0
        while len(classes := frontier.nonzero()[0]):
            depth[classes] = step
            cheapest = classes[prices[classes].argmin()]
            if prices[cheapest] < best:
                target, best = cheapest, prices[cheapest]
            if best <= good_enough:
                break
            frontier = self._exits[classes].any(axis=0) & self._hopeful & (depth == UNREACHED)
            step += 1
        if target == UNPLACED:
            self._hopeful &= depth == UNREACHED
            return
        while depth[target]:
            source = int(((depth == depth[target] - 1) & (self._exits[:, target] > 0)).argmax())
            mover = next(each for each in reversed(self._movable[source]) if self.eligible[each, target])
            self._move(mover, target)
            target = source
        self._move(learner, target)

    def _move(self, learner: int, target: int) -> None:
        if (source := self.roster[learner]) != UNPLACED:
            self._movable[source].remove(learner)
            self._exits[source] -= self.eligible[learner]
            self.sizes[source] -= 1
        self.roster[learner] = target
        self._movable[target].append(learner)
        self._exits[target] += self.eligible[learner]
        self.sizes[target] += 1
