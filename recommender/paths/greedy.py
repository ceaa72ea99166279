"""The paper's greedy method, kept for comparison."""

import numpy as np

from recommender.paths.inputs import Rung
from recommender.paths.links import mask_of
from recommender.paths.problem import Problem


def greedy(problem: Problem) -> list[int]:
    """The actions that it takes, in order. It stops short when nothing open teaches what is missing."""
    catalogue, graph = problem.catalogue, problem.graph
    rank = np.zeros(graph.facts)
    is_rung = np.zeros(graph.facts, dtype=bool)
    for skill, fact in zip(problem.goal.skills, problem.goal_skills, strict=True):
        if isinstance(skill, Rung):
            is_rung[fact], rank[fact] = True, problem.goal.ranks[skill]

    missing = np.ones(graph.facts, dtype=bool)
    pinned = mask_of(problem.pins, graph.actions)
    needs, teaches = graph.needs, graph.gives.to(mask_of(problem.goal_facts, graph.facts))
    passes = graph.gives.where(graph.gives.action >= catalogue.size)
    taken: list[int] = []
    while True:
        needs, teaches, passes = needs.to(missing), teaches.to(missing), passes.to(missing)
        is_open = ~mask_of(needs.action, graph.actions)
        known = passes.of(is_open)
        if len(known.action):
            taken += known.action.tolist()
            missing[known.fact] = False
            continue
        offers = teaches.of(is_open)
        if not len(offers.action):
            return taken
        objects, which = np.unique(offers.action, return_inverse=True)
        rungs = np.bincount(which, is_rung[offers.fact])
        ranks = np.bincount(which, rank[offers.fact])
        tags = np.bincount(which) - rungs
        choice = int(
            objects[np.lexsort([catalogue.minutes[objects], -tags, ranks, -rungs, ~pinned[objects]])[0]]
        )
        taken.append(choice)
        missing[graph.gives.fact[graph.gives.action == choice]] = False
