"""The cheapest set of actions that reaches a goal, with proof.

A plan has a dozen steps and a catalogue tens of thousands of objects, so HiGHS is never shown them all.
The linear relaxation is solved over a small pool, and its prices value every other action in one
vectorised pass. That gives a lower bound, and for each action its reduced cost: the least that taking
it adds to the bound. Only actions that could still beat the best plan so far go into the 0/1 program.
"""

from collections.abc import Sequence
from time import monotonic

import numpy as np

from recommender.paths.circles import break_circles
from recommender.paths.graph import Graph
from recommender.paths.links import Floats, Ints, Mask, mask_of
from recommender.paths.model import Limit, Model, UnfinishedError

TOLERANCE = 1e-6
# How many actions join the pool in one round, and enter the first 0/1 program, for each fact of the goal.
POOL_GROWTH = 4
FIRST_TRY = 6
# How many times more actions each further 0/1 program may hold.
WIDENING = 4


def solve(graph: Graph, goal: Ints, costs: Sequence[Ints], seconds: float) -> tuple[Ints, bool]:
    """Minimise each of the whole-number `costs` in turn; say whether the first is proven.

    Every action of the graph must be reachable, and so must the goal.
    """
    if not len(goal):
        return goal, True
    search = _Search(graph, goal, costs, monotonic() + seconds)
    proven = False
    try:
        for stage in range(len(costs)):
            search.minimise(stage)
            proven = True
    except UnfinishedError:
        pass
    return search.numbers[search.best], proven


class _Search:
    """The graph shrinks as actions are ruled out; `numbers` maps those left to the caller's."""

    def __init__(self, graph: Graph, goal: Ints, costs: Sequence[Ints], deadline: float) -> None:
        best = _any_plan(graph, goal, costs[0])
        affordable = graph.affordable(goal, costs[0], costs[0][best].sum())
        self.graph, self.numbers, goal = affordable.towards(goal).compact(goal)
        # The relaxation pays in full for a fact of the goal, and only a sliver for one that is merely needed.
        self.goal = self.graph.unavoidable(goal)
        self.costs = np.array([cost[self.numbers] for cost in costs])
        self.costs //= np.maximum(np.gcd.reduce(self.costs, axis=1, keepdims=True), 1)
        self.best, self.deadline = best[self.numbers], deadline

    def minimise(self, stage: int) -> None:
        cost = self.costs[stage]
        if not cost.any():
            return
        bound, reduced = self._relax(stage)
        slack = TOLERANCE * max(1.0, bound)

        def within(saving: int) -> Mask:
            """The actions that a plan at least this much better than the best could hold."""
            return np.maximum(reduced, 0) <= cost[self.best].sum() - saving - bound + slack

        # A try among the most promising actions usually finds the optimum, and so narrows the next try.
        tried, most = np.zeros_like(self.best), FIRST_TRY * len(self.goal)
        while len(hopeful := np.flatnonzero(within(1))):
            promising = hopeful[np.argsort(reduced[hopeful], kind="stable")[:most]]
            candidates = self._useful(mask_of(promising, self.graph.actions))
            if (candidates & ~tried).any():
                self._improve(stage, candidates)
                tried = candidates
            if within(1).sum() <= most:
                break
            most *= WIDENING
        self._keep(self._useful(within(0)) | self.best)

    def _relax(self, stage: int) -> tuple[float, Floats]:
        """The relaxation's optimum over all actions, and each action's reduced cost."""
        cost, pool = self.costs[stage], self.best.copy()
        while True:
            relaxation, gives = self._model(stage, pool).relax(), self.graph.gives
            worth = np.bincount(gives.action, relaxation.fact_price[gives.fact], self.graph.actions)
            reduced = cost - worth - relaxation.limit_price @ self.costs[:stage]
            reduced[pool] = relaxation.reduced_cost
            entering = np.flatnonzero((reduced < -TOLERANCE) & ~pool)
            if len(entering):
                # The best bargains first: they stay good when the prices move.
                bargain = reduced[entering] / np.maximum(worth[entering], TOLERANCE)
                pool[entering[np.argsort(bargain, kind="stable")[: POOL_GROWTH * len(self.goal)]]] = True
            elif self._offer(relaxation.taken):
                return relaxation.bound, reduced

    def _improve(self, stage: int, candidates: Mask) -> None:
        while True:
            found, finished = self._model(stage, candidates).solve()
            settled = found is None or self._offer(found)
            if not finished:
                raise UnfinishedError
            if settled:
                return

    def _model(self, stage: int, actions: Mask) -> Model:
        limits = [Limit(cost, int(cost[self.best].sum())) for cost in self.costs[:stage]]
        return Model(self.graph, self.goal, actions, self.costs[stage], limits, self.deadline)

    def _offer(self, actions: Mask) -> bool:
        """Whether they are a plan. If so keep the better one; if not, rule out the circle that stops them."""
        reach = self.graph.only(actions).reach()
        if not reach.facts[self.goal].all():
            self.graph, self.goal = break_circles(self.graph, self.goal, actions)
            return False
        # Whole numbers decide, not the solver's floating point.
        self.best = min(self.best, reach.actions, key=lambda plan: self.costs[:, plan].sum(axis=1).tolist())
        return True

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
