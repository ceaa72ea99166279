"""Plan a person's path to a profile, and compare it with the paper's."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from recommender.paths.catalogue import Catalogue
from recommender.paths.editions import Changes
from recommender.paths.gaps import explain_gap
from recommender.paths.greedy import greedy
from recommender.paths.inputs import Key, Learner, Objective, Skill, Target
from recommender.paths.links import Floats, Ints, mask_of
from recommender.paths.problem import Problem
from recommender.paths.results import (
    Cause,
    Climb,
    Comparison,
    Effort,
    NoPricesError,
    Path,
    TagClimb,
    Uncovered,
)
from recommender.paths.solver import solve
from recommender.paths.steps import Itinerary
from recommender.paths.swaps import problem_with_swaps

TIME_LIMIT = 20.0  # seconds


def plan(
    catalogue: Catalogue,
    target: Target,
    learner: Learner,
    objective: Objective = Objective.SHORTEST,
    *,
    utility: Floats | None = None,
    style_fit: Floats | None = None,
    time_limit: float = TIME_LIMIT,
) -> Path:
    """`utility` (for `fit`) and `style_fit` (for ties) score each of `catalogue.items` from 1 to 5."""
    if objective == Objective.CHEAPEST and not catalogue.has_prices:
        raise NoPricesError("No price in the catalogue is known, so there is no cheapest plan.")
    problem = problem_with_swaps(catalogue, target, learner)
    if objective == Objective.PAPER:
        return _path(problem, objective, Itinerary(problem, greedy(problem)), proven=False)

    costs = action_costs(catalogue, objective, utility, style_fit)
    chosen, proven = solve(problem.graph.only(problem.reach.actions), problem.goal_facts, costs, time_limit)
    actions = chosen.tolist()
    if not proven:
        fallback = greedy(problem)
        if _meets_goal(problem, fallback) and costs[0][fallback].sum() < costs[0][actions].sum():
            actions = fallback
    itinerary = Itinerary(problem, actions)
    itinerary.sort()
    return _path(problem, objective, itinerary, proven)


def carry_over(
    catalogue: Catalogue, target: Target, learner: Learner, path: Path, changes: Changes
) -> Path | None:
    """The answer to the same question in an earlier catalogue, if it is provably still the best.

    It is, when its goal is the same, its own objects are untouched, and no object that gained can be part of
    a plan as good: any rival then consists of objects that were there before, and at no higher cost.
    """
    own = [*(step.item for step in path.steps), *path.passed]
    if not path.proven or any(key not in catalogue.index for key in own):
        return None
    if changes.touched[[catalogue.index[key] for key in own]].any():
        return None
    if changes.only_dearer:
        return path

    problem = problem_with_swaps(catalogue, target, learner)
    actions = [catalogue.index[step.item] for step in path.steps]
    actions += [catalogue.size + catalogue.index[key] for key in path.passed]
    same_goal = problem.goal.skills == path.goal and problem.learner.swaps == path.swaps
    if not (same_goal and _meets_goal(problem, actions)):
        return None
    if changes.gained.any():
        rivals = problem.graph.only(problem.reach.actions)
        # The cost of a best-fit plan depends on a taste, so there no object is ruled out as too dear.
        if path.objective != Objective.FIT:
            cost = action_costs(catalogue, path.objective)[0]
            rivals = rivals.affordable(problem.goal_facts, cost, cost[actions].sum())
        useful = rivals.towards(problem.goal_facts).gives.action
        if changes.gained[useful % catalogue.size].any():
            return None
    # Told afresh, since the reasons for its gaps may have changed.
    itinerary = Itinerary(problem, actions)
    itinerary.sort()
    return _path(problem, path.objective, itinerary, proven=True)


def compare(catalogue: Catalogue, target: Target, learner: Learner, ours: Effort) -> Comparison:
    """A plan beside the greedy one, and beside taking every object that teaches some of the goal."""
    problem = problem_with_swaps(catalogue, target, learner)
    graph = problem.graph

    def effort(actions: Sequence[int]) -> Effort:
        objects = sorted({action for action in actions if action < catalogue.size})
        return Effort(len(objects), int(catalogue.minutes[objects].sum()))

    taken = greedy(problem)
    matching = graph.gives.to(mask_of(problem.goal_facts, graph.facts)).action.tolist()
    return Comparison(ours, effort(taken), _meets_goal(problem, taken), effort(matching))


def action_costs(
    catalogue: Catalogue, objective: Objective, utility: Floats | None = None, style_fit: Floats | None = None
) -> list[Ints]:
    """What to minimise, then each tie-break, in whole numbers. Scores count to two decimals."""
    minutes, price = catalogue.minutes, catalogue.price
    steps = np.ones_like(minutes)

    def shortfall(score: Floats | None) -> Ints:
        return np.zeros_like(minutes) if score is None else np.rint(100 * (5 - score)).astype(np.int64)

    if objective == Objective.CHEAPEST:
        costs = [price, minutes, steps]
    elif objective == Objective.FIT:
        costs = [minutes * (400 + shortfall(utility)), price, steps]
    else:
        costs = [minutes, price, minutes * shortfall(style_fit), steps]
    # Getting past a course part without taking it costs nothing.
    return [np.concatenate([cost, np.zeros_like(cost)]) for cost in costs]


def _meets_goal(problem: Problem, actions: list[int]) -> bool:
    graph = problem.graph
    return bool(np.isin(problem.goal_facts, graph.gives.of(mask_of(actions, graph.actions)).fact).all())


def _path(problem: Problem, objective: Objective, itinerary: Itinerary, proven: bool) -> Path:
    catalogue, learner, goal = problem.catalogue, problem.learner, problem.goal
    steps, size = itinerary.steps(), catalogue.size

    def held_after(skill: Skill) -> bool:
        return learner.holds(skill) or catalogue.skill_index.get(skill) in itinerary.facts

    def climb(competence: Key) -> Climb:
        rungs = catalogue.rungs(competence)
        tests = (learner.holds, held_after, goal.ranks.__contains__)
        now, after, target = (max((rung.level for rung in rungs if test(rung)), default=0) for test in tests)
        return Climb(competence, now, after, target)

    gaps = [explain_gap(problem, skill) for skill in goal.unreachable]
    gaps += [Uncovered(skill, Cause.GREEDY) for skill in goal.skills if not held_after(skill)]
    planned = {step.item for step in steps}
    pins = (catalogue.items[number].key for number in problem.pins)
    return Path(
        objective=objective,
        steps=steps,
        proven=proven,
        goal=goal.skills,
        uncovered=tuple(replace(gap, essential=gap.skill in goal.essential) for gap in gaps),
        total_rungs=len(goal.ranks),
        held_now=sum(map(learner.holds, goal.ranks)),
        held_after=sum(map(held_after, goal.ranks)),
        threshold=problem.target.threshold,
        climbs=tuple(map(climb, dict.fromkeys(rung.competence for rung in goal.ranks))),
        tags=tuple(TagClimb(tag, learner.holds(tag), held_after(tag)) for tag in problem.target.tags),
        has_prices=catalogue.has_prices,
        dropped_pins=tuple(key for key in pins if key in problem.started - planned),
        passed=tuple(catalogue.items[part - size].key for part in sorted(itinerary.actions) if part >= size),
        swaps=learner.swaps,
    )
