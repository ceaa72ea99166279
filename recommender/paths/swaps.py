"""Steps that a person put in the place of others, and the objects that could take a place."""

from dataclasses import replace

import numpy as np

from recommender.paths.catalogue import Catalogue
from recommender.paths.inputs import Key, Learner, Swap, Target
from recommender.paths.links import mask_of
from recommender.paths.problem import Problem
from recommender.paths.results import Step


def problem_with_swaps(catalogue: Catalogue, target: Target, learner: Learner) -> Problem:
    """Swaps apply oldest first. One that no longer stands is passed over, so the replaced step may return."""
    problem = Problem(catalogue, target, replace(learner, swaps=()))
    for swap in learner.swaps:
        swapped = Problem(catalogue, target, replace(learner, swaps=(*problem.learner.swaps, swap)))
        if swapped.goal.skills == problem.goal.skills and _stands(swap, swapped):
            problem = swapped
    return problem


def _stands(swap: Swap, problem: Problem) -> bool:
    chosen = problem.catalogue.index.get(swap.chosen)
    if chosen is None:
        return False
    useful = problem.graph.only(problem.reach.actions).towards(problem.goal_skills).gives.action
    return bool(problem.completed[chosen] or chosen in useful)


def stand_ins(catalogue: Catalogue, target: Target, learner: Learner, step: Step) -> list[Key]:
    """Objects within reach that teach some of what the step is there for."""
    problem = Problem(catalogue, target, replace(learner, swaps=()))
    gives = problem.graph.gives.of(problem.reach.actions)
    gives = gives.where((gives.action < catalogue.size) & (gives.fact < len(catalogue.skills)))
    purpose = catalogue.skill_mask(step.delivers or catalogue.taught_by(step.item))
    others = mask_of(gives.to(purpose).action, catalogue.size) & ~catalogue.item_mask([step.item])
    return [catalogue.items[number].key for number in np.flatnonzero(others)]
