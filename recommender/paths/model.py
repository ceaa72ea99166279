"""The 0/1 program of a graph, and its linear relaxation, solved by HiGHS.

There is a variable for each action, and one for each fact that an action needs and the goal lacks.

- A fact of the goal is given by at least one action.
- Any other fact holds only if an action gives it.
- An action is taken only if each fact that it needs holds.

These rows let actions supply each other in a circle. Circles are rare, so they are cut off as they appear.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from time import monotonic

import highspy
import numpy as np

from recommender.paths.graph import Graph
from recommender.paths.links import Floats, Ints, Mask, mask_of

INFINITY = highspy.kHighsInf
OPTIONS = {
    "output_flag": False,
    "threads": 1,
    "mip_rel_gap": 0.0,
    "mip_feasibility_tolerance": 1e-8,
}


class OutOfTimeError(Exception):
    pass


@dataclass(frozen=True)
class Limit:
    """An earlier objective, held at its optimum while ties are broken."""

    cost: Ints
    most: int


@dataclass(frozen=True)
class Relaxation:
    bound: float
    taken: Floats
    reduced_cost: Floats
    fact_price: Floats
    limit_price: Floats


class Model:
    def __init__(
        self, graph: Graph, goal: Ints, cost: Ints, limits: Sequence[Limit], deadline: float
    ) -> None:
        self.graph, self.goal, self.deadline, self.limits = graph, goal, deadline, len(limits)
        self.highs = highspy.Highs()
        for name, value in OPTIONS.items():
            self.highs.setOptionValue(name, value)

        self.in_goal = mask_of(goal, graph.facts)
        needs, gives = graph.needs.to(~self.in_goal), graph.gives
        optional = np.unique(needs.fact)
        self.fact_column = np.zeros(graph.facts, dtype=np.int64)
        self.fact_column[optional] = graph.actions + np.arange(len(optional))
        self.columns = graph.actions + len(optional)
        self.highs.addVars(self.columns, np.zeros(self.columns), np.full(self.columns, INFINITY))
        self.highs.changeColsCost(graph.actions, np.arange(graph.actions), cost.astype(float))

        self._add_rows(
            self.in_goal.astype(float),
            (gives.fact, gives.action, 1),
            (optional, self.fact_column[optional], -1),
        )
        for limit in limits:
            paying = np.flatnonzero(limit.cost)
            self.highs.addRow(-INFINITY, limit.most, len(paying), paying, limit.cost[paying].astype(float))
        rows = np.arange(len(needs.fact))
        self._add_rows(np.zeros(len(rows)), (rows, self.fact_column[needs.fact], 1), (rows, needs.action, -1))

    def relax(self) -> Relaxation:
        self.highs.setOptionValue("presolve", "off")
        if self._run() != highspy.HighsModelStatus.kOptimal:
            raise OutOfTimeError
        solution, actions, facts = self.highs.getSolution(), self.graph.actions, self.graph.facts
        prices = np.array(solution.row_dual)
        return Relaxation(
            bound=self.highs.getObjectiveValue(),
            taken=np.array(solution.col_value[:actions]),
            reduced_cost=np.array(solution.col_dual[:actions]),
            fact_price=prices[:facts],
            limit_price=prices[facts : facts + self.limits],
        )

    def solve(self) -> tuple[Mask | None, bool]:
        """The best actions found, if any, and whether the search ran to its end."""
        actions, columns = self.graph.actions, self.columns
        self.highs.changeColsBounds(columns, np.arange(columns), np.zeros(columns), np.ones(columns))
        self.highs.changeColsIntegrality(actions, np.arange(actions), np.ones(actions, dtype=np.uint8))
        while True:
            status = self._run()
            finished = status in (highspy.HighsModelStatus.kOptimal, highspy.HighsModelStatus.kInfeasible)
            solution = self.highs.getSolution()
            if not solution.value_valid or status == highspy.HighsModelStatus.kInfeasible:
                return None, finished
            chosen = self.graph.only(np.array(solution.col_value[:actions]) > 0.5)
            reach = chosen.reach()
            if reach.facts[self.goal].all():
                return reach.actions, finished
            if not finished:
                return None, False
            for circle in _circles(chosen, reach.facts):
                self._cut(mask_of(list(circle), self.graph.facts))

    def _cut(self, circle: Mask) -> None:
        """No fact of the circle holds unless an action that needs none of them gives one."""
        graph = self.graph
        inside = mask_of(graph.needs.to(circle).action, graph.actions)
        entries = np.unique(graph.gives.to(circle).of(~inside).action)
        if (circle & self.in_goal).any():
            self._add_rows(np.ones(1), (np.zeros_like(entries), entries, 1))
            return
        for column in self.fact_column[circle]:
            self._add_rows(
                np.zeros(1), (np.zeros_like(entries), entries, 1), (np.array([0]), np.array([column]), -1)
            )

    def _add_rows(self, at_least: Floats, *terms: tuple[Ints, Ints, int]) -> None:
        """Each term is rows, columns and the one coefficient that they share."""
        rows = np.concatenate([term[0] for term in terms])
        columns = np.concatenate([term[1] for term in terms])
        values = np.concatenate([np.full(len(term[0]), float(term[2])) for term in terms])
        order, count = np.argsort(rows, kind="stable"), len(at_least)
        starts = np.searchsorted(rows[order], np.arange(count))
        self.highs.addRows(
            count, at_least, np.full(count, INFINITY), len(rows), starts, columns[order], values[order]
        )

    def _run(self) -> highspy.HighsModelStatus:
        seconds_left = self.deadline - monotonic()
        if seconds_left <= 0:
            raise OutOfTimeError
        self.highs.setOptionValue("time_limit", seconds_left)
        self.highs.run()
        return self.highs.getModelStatus()


def _circles(chosen: Graph, reached: Mask) -> list[frozenset[int]]:
    """The smallest sets of facts that the chosen actions give only by needing one another."""
    waits_for = {action: min(facts) for action, facts in chosen.needs.to(~reached).by_action().items()}
    leads_to: dict[int, set[int]] = {}
    for action, facts in chosen.gives.to(~reached).by_action().items():
        for fact in facts:
            leads_to.setdefault(fact, set()).add(waits_for[action])
    closures: dict[frozenset[int], None] = {}
    for fact in sorted(set(waits_for.values())):
        closure, fresh = set(), {fact}
        while fresh:
            closure |= fresh
            fresh = {further for each in fresh for further in leads_to[each]} - closure
        closures[frozenset(closure)] = None
    return [closure for closure in closures if not any(other < closure for other in closures)]
