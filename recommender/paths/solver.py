"""The cheapest set of actions that reaches a goal, with proof.

A plan has a dozen steps and a catalogue tens of thousands of objects, so HiGHS is never shown them all.
The linear relaxation is solved over a small pool, and its prices value every other action in one
vectorised pass. That gives a lower bound, and for each action its reduced cost: the least that taking
it adds to the bound. Only actions that could still beat the best plan so far go into the 0/1 program.
"""

from collections.abc import Sequence
from time import monotonic

import numpy as np

from recommender.paths.graph import Graph
from recommender.paths.links import Floats, Ints, Mask, mask_of
from recommender.paths.model import Limit, Model, OutOfTimeError

TOLERANCE = 1e-6
# How many actions join the pool in one round, and enter the first 0/1 program, for each fact of the goal.
POOL_GROWTH = 4
FIRST_TRY = 6


def solve(graph: Graph, goal: Ints, costs: Sequence[Ints], seconds: float) -> tuple[Ints, bool]:
    """Minimise each of the whole-number `costs` in turn; say whether the first is proven.

    Every action of the graph must be reachable, and so must the goal.
    """
    if not len(goal):
        return goal, True
    search = _Search(graph, goal, np.array(costs), monotonic() + seconds)
    proven = False
    try:
        for stage in range(len(costs)):
            search.minimise(stage)
            proven = True
    except OutOfTimeError:
        pass
    return search.numbers[search.best], proven


class _Search:
    """The graph shrinks as actions are ruled out; `numbers` maps those left to the caller's."""

    def __init__(self, graph: Graph, goal: Ints, costs: Ints, deadline: float) -> None:
        self.graph, self.numbers, self.goal = graph.towards(goal).compact(goal)
        self.costs = costs[:, self.numbers]
        self.costs //= np.maximum(np.gcd.reduce(self.costs, axis=1, keepdims=True), 1)
        self.deadline = deadline
        self.best = _any_plan(self.graph, self.goal, self.costs[0])

    def minimise(self, stage: int) -> None:
        cost = self.costs[stage]
        if not cost.any():
            return
        bound, reduced = self._relax(stage)
        slack = TOLERANCE * max(1.0, bound)

        def within(saving: int) -> Mask:
            """The actions that a plan at least this much better than the best could hold."""
            return np.maximum(reduced, 0) <= cost[self.best].sum() - saving - bound + slack

        # A first try among the most promising actions usually finds the optimum, and so narrows the rest.
        tried = np.zeros_like(self.best)
        for most in (FIRST_TRY * len(self.goal), self.graph.actions):
            hopeful = np.flatnonzero(within(1))
            hopeful = hopeful[np.argsort(reduced[hopeful], kind="stable")[:most]]
            candidates = self._useful(mask_of(hopeful, self.graph.actions))
            if (candidates & ~tried).any():
                self._improve(stage, candidates)
                tried = candidates
        self._keep(self._useful(within(0)) | self.best)

    def _relax(self, stage: int) -> tuple[float, Floats]:
        """The relaxation's optimum over all actions, and each action's reduced cost."""
        graph, cost = self.graph, self.costs[stage]
        pool = self.best.copy()
        growth = POOL_GROWTH * len(self.goal)
        while True:
            members, model = np.flatnonzero(pool), self._model(stage, pool)
            relaxation = model.relax()
            facts = np.zeros(graph.facts, dtype=bool)
            for some in (graph.gives.of(pool).fact, graph.needs.of(pool).fact, self.goal):
                facts[some] = True
            price = np.zeros(graph.facts)
            price[facts] = relaxation.fact_price
            worth = np.bincount(graph.gives.action, price[graph.gives.fact], graph.actions)
            reduced = cost - worth - relaxation.limit_price @ self.costs[:stage]
            reduced[members] = relaxation.reduced_cost
            entering = np.flatnonzero((reduced < -TOLERANCE) & ~pool)
            if not len(entering):
                self._offer(mask_of(members[relaxation.taken > TOLERANCE], graph.actions))
                return relaxation.bound, reduced
            # The best bargains first: these stay good when the prices move.
            value = (reduced[entering] + worth[entering]) / np.maximum(worth[entering], TOLERANCE)
            pool[entering[np.argsort(value, kind="stable")[:growth]]] = True

    def _improve(self, stage: int, candidates: Mask) -> None:
        found, finished = self._model(stage, candidates).solve()
        if found is not None:
            self._offer(mask_of(np.flatnonzero(candidates)[found], self.graph.actions))
        if not finished:
            raise OutOfTimeError

    def _model(self, stage: int, actions: Mask) -> Model:
        graph, numbers, goal = self.graph.only(actions).compact(self.goal)
        limits = [Limit(cost[numbers], int(cost[self.best].sum())) for cost in self.costs[:stage]]
        return Model(graph, goal, self.costs[stage][numbers], limits, self.deadline)

    def _offer(self, actions: Mask) -> None:
        """Make these the best plan if they are a plan, and better. Whole numbers decide, not HiGHS."""
        better = self.costs[:, actions].sum(axis=1).tolist() < self.costs[:, self.best].sum(axis=1).tolist()
        if better:
            reach = self.graph.only(actions).reach()
            if reach.facts[self.goal].all():
                self.best = reach.actions

    def _useful(self, actions: Mask) -> Mask:
        """Those that can be reached and lead to the goal using each other alone; of twins, the best."""
        graph, numbers, goal = self.graph.only(actions).compact(self.goal)
        reach = graph.reach()
        if not reach.facts[goal].all():
            return np.zeros_like(actions)
        graph = graph.only(reach.actions).towards(goal)
        needs, gives = graph.needs.by_action(), graph.gives.by_action()
        best_twin: dict[tuple[frozenset[int], frozenset[int]], int] = {}
        for action in np.lexsort(self.costs[::-1, numbers]).tolist():
            if action in gives:
                best_twin.setdefault((frozenset(needs.get(action, ())), frozenset(gives[action])), action)
        return mask_of(numbers[list(best_twin.values())], self.graph.actions)

    def _keep(self, actions: Mask) -> None:
        self.graph, kept, self.goal = self.graph.only(actions).compact(self.goal)
        self.numbers, self.costs, self.best = self.numbers[kept], self.costs[:, kept], self.best[kept]


def _any_plan(graph: Graph, goal: Ints, cost: Ints) -> Mask:
    """Each fact from the cheapest of the actions that give it soonest, which cannot wait in a circle."""
    reach, gives = graph.reach(), graph.gives
    soonest = gives.where(reach.action_round[gives.action] == reach.fact_round[gives.fact])
    least = np.full(graph.facts, cost.max())
    np.minimum.at(least, soonest.fact, cost[soonest.action])
    cheapest = soonest.where(cost[soonest.action] == least[soonest.fact])
    giver = np.full(graph.facts, graph.actions)
    np.minimum.at(giver, cheapest.fact, cheapest.action)

    plan, wanted = np.zeros(graph.actions, dtype=bool), goal
    while not plan[giver[wanted]].all():
        plan[giver[wanted]] = True
        wanted = graph.needs.of(plan).fact
    return plan
