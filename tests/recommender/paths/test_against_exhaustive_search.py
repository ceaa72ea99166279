import random
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recommender.paths import solver
from recommender.paths.catalogue import Catalogue
from recommender.paths.inputs import Competence, Item, Learner, Objective, Requirement, Rung, Target
from recommender.paths.planner import plan
from tests.recommender.paths.exhaustive import World

COMPETENCES = [Competence("A", "A", (1, 2, 3)), Competence("B", "B", (2, 4)), Competence("C", "C", (1, 2))]
TAGS = ["x", "y", "z"]
seeds = st.integers(0, 2**32)


def some(rng, things, chance):
    return frozenset(thing for thing in things if rng.random() < chance)


def random_item(rng, number):
    teaches = sorted(some(rng, TAGS, 0.2))
    for key, _, levels in rng.sample(COMPETENCES, rng.choice([0, 1, 1, 2, 2, 2, 3])):
        first = rng.choice([0, *range(len(levels))])
        teaches += [Rung(key, level) for level in levels[first : first + rng.choice([1, 1, 2, 3])]]
    return Item(
        key=f"o{number:02}",
        minutes=None if rng.random() < 0.04 else rng.choice([10, 10, 20, 20, 30, 40, 75]),
        teaches=tuple(teaches),
        uses=tuple(sorted(some(rng, TAGS, 0.3))),
        price=rng.choice([None, 0, 100, 100, 200, 500]),
        subscribed=rng.random() < 0.1,
        language=rng.choice(["", "en", "en", "en", "de"]),
        retired=rng.random() < 0.05,
        course=rng.choice([None, None, None, "K", "L"]),
        position=rng.randrange(1000) * 100 + number,
    )


def random_world(rng, pinned=0.05):
    items = [random_item(rng, number) for number in range(rng.randint(5, 11))]
    keys = [item.key for item in items]
    approved = {}
    if rng.random() < 0.2 and (item := rng.choice(items)).teaches:
        approved[rng.choice(item.teaches)] = some(rng, keys, 0.3) | {item.key}
    target = Target(
        requirements=tuple(
            Requirement(
                key, rng.choice(levels[1:]), rng.randint(1, 2), rng.random() < 0.2, some(rng, TAGS, 0.07)
            )
            for key, _, levels in rng.sample(COMPETENCES, rng.choice([0, 1, 2, 2, 3, 3, 3]))
        ),
        tags=tuple(sorted(some(rng, TAGS, 0.4))),
        threshold=Fraction(rng.choice([50, 70, 80, 100, 100]), 100),
        banned=some(rng, keys, 0.03),
        approved=approved,
    )
    learner = Learner(
        levels={key: rng.randint(0, 3) for key, _, _ in COMPETENCES if rng.random() < 0.3},
        tags=some(rng, TAGS, 0.15),
        completed=some(rng, keys, 0.04),
        declined=some(rng, keys, 0.04),
        pinned=some(rng, keys, pinned),
        unread_languages=some(rng, ["de"], 0.2),
    )
    return World(COMPETENCES, items, target, learner)


def check_optimal(seed, objective, **chances):
    rng = random.Random(seed)
    world = random_world(rng, **chances)
    catalogue = Catalogue(COMPETENCES, world.items.values())
    if not catalogue.has_prices:
        objective = Objective.SHORTEST
    utility = {key: rng.choice([3, 3, 3, 4.5]) for key in world.items}
    scores = np.array(list(utility.values()))
    path = plan(catalogue, world.target, world.learner, objective, utility=scores, style_fit=scores)

    taken = [step.item for step in path.steps]
    goal, uncovered = world.goal_and_uncovered()
    assert path.proven
    assert (set(path.goal), {gap.skill for gap in path.uncovered}) == (goal, uncovered)
    assert all(world.is_open(world.items[key], taken[:place]) for place, key in enumerate(taken))
    assert frozenset(taken) in world.plans()
    assert world.score(taken, objective, utility) == min(
        world.score(p, objective, utility) for p in world.plans()
    )

    assert path.held_after == len(world.ranks().keys() & world.held_after(taken))
    delivered = [skill for step in path.steps for skill in step.delivers]
    assert len(delivered) == len(goal) and set(delivered) == goal
    for place, step in enumerate(path.steps):
        assert step.delivers or step.opens or step.pinned
        assert set(step.opens) <= set(taken[place + 1 :])
        assert all(set(world.items[key].teaches) <= world.held_after(taken[:place]) for key in step.skipped)


@pytest.mark.parametrize("objective", [Objective.SHORTEST, Objective.CHEAPEST, Objective.FIT])
@settings(max_examples=150)
@given(seed=seeds)
def test_no_path_is_better_on_the_objective_or_its_tie_breaks(objective, seed):
    check_optimal(seed, objective)


def test_the_same_holds_with_many_started_steps():
    for seed in range(150):
        check_optimal(seed, Objective.SHORTEST, pinned=0.25)


def test_the_same_holds_when_the_solver_is_shown_as_little_as_possible(monkeypatch):
    monkeypatch.setattr(solver, "POOL_GROWTH", 1)
    monkeypatch.setattr(solver, "FIRST_TRY", 1)
    for seed in range(150):
        check_optimal(seed, Objective.SHORTEST)


@settings(max_examples=150)
@given(seed=seeds)
def test_the_greedy_method_is_the_papers_and_never_shorter(seed):
    world = random_world(random.Random(seed))
    world.learner = replace(world.learner, pinned=frozenset())
    inputs = Catalogue(COMPETENCES, world.items.values()), world.target, world.learner
    greedy, shortest = plan(*inputs, Objective.PAPER), plan(*inputs)
    assert [step.item for step in greedy.steps] == world.greedy()
    assert not greedy.proven
    if greedy.uncovered == shortest.uncovered:
        assert shortest.minutes <= greedy.minutes
    assert plan(*inputs) == shortest
