"""The 0/1 program of a graph, and its linear relaxation, solved by HiGHS.

There is a variable for each action, and one for each fact that an action needs and the goal lacks.

- A fact of the goal is given by at least one action.
- Any other fact holds only if an action gives it.
- An action is taken only if each fact that it needs holds.

These rows let actions supply each other in a circle; see `circles.py`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from time import monotonic

import highspy
import numpy as np

from recommender.paths.graph import Graph
from recommender.paths.links import Floats, Ints, Mask, mask_of

Status = highspy.HighsModelStatus
INFINITY = highspy.kHighsInf
OPTIONS = {
    "output_flag": False,
    "threads": 1,
    "mip_rel_gap": 0.0,
    "mip_feasibility_tolerance": 1e-8,
    # The relaxation is tight, so plain branching ends sooner than these aids pay for themselves.
    "mip_allow_restart": False,
    "mip_allow_cut_separation_at_nodes": False,
    "mip_pscost_minreliable": 0,
    "mip_heuristic_run_feasibility_jump": False,
    "mip_heuristic_run_rens": False,
    "mip_heuristic_run_rins": False,
    "mip_heuristic_run_root_reduced_cost": False,
}


class UnfinishedError(Exception):
    """The solver stopped without a proof, as it does when time runs out."""


@dataclass(frozen=True)
class Limit:
    """An earlier objective, held at its optimum while ties are broken."""

    cost: Ints
    most: int


@dataclass(frozen=True)
class Relaxation:
    bound: float
    taken: Mask  # wholly or in part
    reduced_cost: Floats  # of the model's own actions, in order
    fact_price: Floats
    limit_price: Floats


class Model:
    """Of the graph's `actions` alone. Answers are in the graph's numbering."""

    def __init__(
        self, graph: Graph, goal: Ints, actions: Mask, cost: Ints, limits: Sequence[Limit], deadline: float
    ) -> None:
        self.graph, self.limits, self.deadline = graph, len(limits), deadline
        self.highs = highspy.Highs()
        for name, value in OPTIONS.items():
            self.highs.setOptionValue(name, value)

        in_goal = mask_of(goal, graph.facts)
        needs = graph.needs.of(actions).to(~in_goal)
        self.actions, optional = np.flatnonzero(actions), np.unique(needs.fact)
        self.facts = np.union1d(goal, optional)
        gives = graph.gives.of(actions).to(mask_of(self.facts, graph.facts))

        count = len(self.actions)
        action_column, fact_row = self.actions.searchsorted, self.facts.searchsorted
        self.columns = count + len(optional)
        self.highs.addVars(self.columns, np.zeros(self.columns), np.full(self.columns, INFINITY))
        self.highs.changeColsCost(count, np.arange(count), cost[self.actions].astype(float))
        self._add_rows(
            in_goal[self.facts].astype(float),
            (fact_row(gives.fact), action_column(gives.action), 1),
            (fact_row(optional), np.arange(count, self.columns), -1),
        )
        for limit in limits:
            paid = limit.cost[self.actions].astype(float)
            self.highs.addRow(-INFINITY, limit.most, count, np.arange(count), paid)
        rows = np.arange(len(needs.fact))
        self._add_rows(
            np.zeros(len(rows)),
            (rows, count + optional.searchsorted(needs.fact), 1),
            (rows, action_column(needs.action), -1),
        )

    def relax(self) -> Relaxation:
        self.highs.setOptionValue("presolve", "off")
        if self._run() != Status.kOptimal:
            raise UnfinishedError
        solution, rows = self.highs.getSolution(), len(self.facts)
        prices, fact_price = np.array(solution.row_dual), np.zeros(self.graph.facts)
        fact_price[self.facts] = prices[:rows]
        return Relaxation(
            bound=self.highs.getObjectiveValue(),
            taken=self._above(1e-6, solution.col_value),
            reduced_cost=np.array(solution.col_dual[: len(self.actions)]),
            fact_price=fact_price,
            limit_price=prices[rows : rows + self.limits],
        )

    def solve(self) -> tuple[Mask | None, bool]:
        """The best actions found, if any, and whether the search ran to its end."""
        count, columns = len(self.actions), self.columns
        self.highs.changeColsBounds(columns, np.arange(columns), np.zeros(columns), np.ones(columns))
        self.highs.changeColsIntegrality(count, np.arange(count), np.ones(count, dtype=np.uint8))
        status = self._run()
        if status == Status.kInfeasible:
            return None, True
        solution = self.highs.getSolution()
        found = self._above(0.5, solution.col_value) if solution.value_valid else None
        return found, status == Status.kOptimal

    def _above(self, least: float, values: Sequence[float]) -> Mask:
        return mask_of(self.actions[np.array(values[: len(self.actions)]) > least], self.graph.actions)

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

    def _run(self) -> Status:
        seconds_left = self.deadline - monotonic()
        if seconds_left <= 0:
            raise UnfinishedError
        self.highs.setOptionValue("time_limit", seconds_left)
        if self.highs.run() == highspy.HighsStatus.kError:
            # HiGHS refuses to run where earlier code has started it with another number of threads.
            highspy.Highs.resetGlobalScheduler(True)
            self.highs.run()
        return self.highs.getModelStatus()
