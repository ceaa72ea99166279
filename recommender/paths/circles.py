"""Chosen actions may wait for each other in a circle, which the 0/1 program cannot see by itself.

Circles are rare, so each is ruled out only once it has appeared.
"""

import numpy as np

from recommender.paths.graph import Graph
from recommender.paths.links import Ints, Links, Mask, mask_of


def break_circles(graph: Graph, goal: Ints, chosen: Mask) -> tuple[Graph, Ints]:
    """The graph and goal with a new fact, "the circle was entered", for each circle among `chosen`.

    It is given by the actions that give a fact of the circle and need none, and is needed wherever one of
    them is. Every real plan gives it in time, so none is lost; the chosen actions never do.
    """
    for facts in _circles(graph.only(chosen)):
        circle, entered = mask_of(list(facts), graph.facts), graph.facts
        inside = mask_of(graph.needs.to(circle).action, graph.actions)
        entries = mask_of(graph.gives.to(circle).action, graph.actions) & ~inside
        needs, gives = graph.needs + _all_to(inside, entered), graph.gives + _all_to(entries, entered)
        graph = Graph(graph.actions, graph.facts + 1, needs, gives)
        if circle[goal].any():
            goal = np.append(goal, entered)
    return graph, goal


def _all_to(actions: Mask, fact: int) -> Links:
    return Links(np.flatnonzero(actions), np.full(actions.sum(), fact))


def _circles(chosen: Graph) -> list[frozenset[int]]:
    """The smallest sets of facts that the chosen actions give only by needing one another."""
    stuck = ~chosen.reach().facts
    waits_for = {action: min(facts) for action, facts in chosen.needs.to(stuck).by_action().items()}
    leads_to: dict[int, set[int]] = {}
    for action, facts in chosen.gives.to(stuck).by_action().items():
        for fact in facts:
            leads_to.setdefault(fact, set()).add(waits_for[action])
    closures: dict[frozenset[int], None] = {}
    for fact in sorted(set(waits_for.values())):
        closure, fresh = set(), {fact}
        while fresh:
            closure |= fresh
            fresh = {further for each in fresh for further in leads_to.get(each, ())} - closure
        closures[frozenset(closure)] = None
    return [closure for closure in closures if not any(other < closure for other in closures)]
