"""The most items within a limit of money and one of time. Importing this loads numpy and scipy.

Give a minute a price. The k items that are cheapest with their time included then bound from below the
cost of any k that fit the time. That rules out every k that is too large, and settles all items but those
near the k-th, so HiGHS sees a few dozen of thousands.
"""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp

from recommender.paths.links import Floats, Ints

FIRST_TRY = 40  # items left open in the program that finds a good set
HALVINGS = 50
# Nodes and not seconds, so that the same question always gets the same answer.
NODES = 3000
OPTIMAL, INFEASIBLE = 0, 2


class Relaxation(NamedTuple):
    taken: Ints  # k items that fit the time
    bound: float
    regret: Floats  # for each item, the least that deciding it the other way adds to the bound


class Knapsack:
    def __init__(self, cents: Sequence[int], minutes: Sequence[int], money: int, time: int) -> None:
        self.cents, self.minutes = np.array(cents, dtype=np.int64), np.array(minutes, dtype=np.int64)
        self.money, self.time = money, time

    def most(self, at_most: int) -> tuple[list[int], bool]:
        """The places of the items, and whether no more can fit. The `at_most` shortest must fit the time."""
        counts = range(1, at_most + 1)
        possible = bisect_left(counts, True, key=lambda count: self._relax(count).bound > self.money + 0.5)
        proven = True
        for count in range(possible, 0, -1):
            taken, finished = self._cheapest(count)
            if self.cents[taken].sum() <= self.money:
                return taken.tolist(), proven
            proven &= finished
        return [], proven

    def _relax(self, count: int) -> Relaxation:
        def first(price: float) -> Ints:
            return np.argpartition(self.cents + price * self.minutes, count - 1)[:count]

        # At the highest price a minute outweighs any difference in cost, so the shortest are taken.
        low, price = 0.0, float(self.cents.max() + 1)
        for _ in range(HALVINGS):
            middle = (low + price) / 2
            if self.minutes[first(middle)].sum() <= self.time:
                price = middle
            else:
                low = middle
        taken, score = first(price), self.cents + price * self.minutes
        bound = self.cents[taken].sum() - price * (self.time - self.minutes[taken].sum())
        return Relaxation(taken, float(bound), np.abs(score - score[taken].max()))

    def _cheapest(self, count: int) -> tuple[Ints, bool]:
        """`count` items that fit the time: the cheapest such, if any are within the money."""
        relaxation = self._relax(count)
        nearest = np.argsort(relaxation.regret, kind="stable")
        best, _ = self._improve(relaxation.taken, nearest[:FIRST_TRY])
        room = min(self.cents[best].sum() - 1, self.money) - relaxation.bound + 0.5
        return self._improve(best, np.flatnonzero(relaxation.regret <= room), relaxation.taken)

    def _improve(self, best: Ints, open_: Ints, settled_as: Ints | None = None) -> tuple[Ints, bool]:
        """Decide the `open_` items anew, with the others as in `settled_as`, or else in `best`."""
        if not len(open_):
            return best, True
        kept = np.setdiff1d(best if settled_as is None else settled_as, open_)
        # Items of one size share a whole-number variable, or the solver would try them in every order.
        sizes, size_of, supply = np.unique(
            np.column_stack([self.cents[open_], self.minutes[open_]]),
            axis=0,
            return_inverse=True,
            return_counts=True,
        )
        wanted, time_left = len(best) - len(kept), self.time - self.minutes[kept].sum()
        result = milp(
            sizes[:, 0],
            integrality=1,
            bounds=Bounds(0, supply),
            constraints=LinearConstraint(
                [sizes[:, 1], np.ones(len(sizes))], [0, wanted], [time_left, wanted]
            ),
            options={"mip_rel_gap": 0, "node_limit": NODES, "presolve": False},
        )
        if result.x is None:
            return best, result.status == INFEASIBLE
        groups = (open_[size_of.ravel() == size][: round(many)] for size, many in enumerate(result.x))
        found = np.concatenate([kept, *groups])
        # Whole numbers decide, not the solver's floating point.
        if len(found) != len(best) or self.minutes[found].sum() > self.time:
            return best, False
        return min(best, found, key=lambda taken: self.cents[taken].sum()), result.status == OPTIMAL
