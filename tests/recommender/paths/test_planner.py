import random
from fractions import Fraction

import highspy
import numpy as np
import pytest
from scipy.optimize import Bounds, LinearConstraint, milp

from benchmarks.catalogues import ecf_competences, generate_items, generate_person
from benchmarks.paths import plain_milp
from recommender.paths.batch import Question, plan_many
from recommender.paths.catalogue import Catalogue
from recommender.paths.inputs import Item, Learner, Objective, Requirement, Rung, Target
from recommender.paths.planner import plan
from recommender.paths.results import Cause, Uncovered

ECF = ecf_competences()
NOBODY = Learner()


def skill(text):
    code, _, level = text.partition(":")
    return Rung(code, int(level)) if level else text


def item(key, minutes, teaches="", **fields):
    return Item(key, minutes, tuple(map(skill, teaches.split())), **fields)


def profile(asks, threshold=80, **fields):
    skills = [skill(text) for text in asks.split()]
    return Target(
        tuple(Requirement(*each, rank) for rank, each in enumerate(skills, 1) if isinstance(each, Rung)),
        tuple(each for each in skills if not isinstance(each, Rung)),
        Fraction(threshold, 100),
        **fields,
    )


def keys(path):
    return " ".join(step.item for step in path.steps)


EXAMPLE = (
    Catalogue(
        ECF,
        [
            item("a", 1200, "B.1:2 B.3:1 Java"),
            item("b", 180, "B.1:2 Java"),
            item("c", 240, "B.1:3"),
            item("d", 90, "B.3:1"),
            item("e", 60, "B.1:3 B.3:2"),
            item("k1", 120, "B.1:1", course="K", position=1),
            item("k2", 150, "B.1:2 Java", course="K", position=2),
        ],
    ),
    profile("B.1:3 B.3:2 Java"),
    Learner({"B.1": 1}),
)


def test_the_worked_example():
    shortest, paper = plan(*EXAMPLE), plan(*EXAMPLE, Objective.PAPER)
    assert shortest.goal == tuple(map(skill, ["B.1:2", "B.1:3", "B.3:1", "Java"]))
    assert (shortest.match_now, shortest.match_after) == (Fraction(1, 5), 1)
    assert (keys(shortest), shortest.minutes, shortest.proven) == ("k2 d e", 300, True)
    assert [(step.skipped, step.opens) for step in shortest.steps] == [
        (("k1",), ("e",)),
        ((), ("e",)),
        ((), ()),
    ]
    assert (keys(paper), paper.minutes) == ("a e", 1260)


def test_table_1_has_eleven_rungs_and_asks_for_nine():
    one_a_rung = [item(f"{c.code}:{level}", 60, f"{c.code}:{level}") for c in ECF for level in c.levels]
    path = plan(Catalogue(ECF, one_a_rung), profile("B.1:3 B.3:2 B.2:2 B.5:3 C.4:3 Kotlin"), NOBODY)
    assert path.total_rungs == 11
    assert keys(path) == "B.1:1 B.1:2 B.1:3 B.3:1 B.3:2 B.2:2 B.5:1 B.5:2 B.5:3"
    assert path.uncovered == (Uncovered("Kotlin", Cause.UNTAUGHT, essential=True),)
    assert path.threshold_met and not path.reaches_role


def test_objects_that_wait_for_each_other_are_no_path():
    items = [item("x", 1, "B.1:2 B.3:1"), item("y", 1, "B.3:2 B.1:1"), item("way in", 500, "B.1:1")]
    assert keys(plan(Catalogue(ECF, items), profile("B.1:2 B.3:2", 100), NOBODY)) == "way in x y"


def test_an_object_marked_with_two_levels_teaches_those_between():
    path = plan(Catalogue(ECF, [item("all", 5, "B.1:1 B.1:3")]), profile("B.1:3", 100), NOBODY)
    assert (keys(path), path.match_after) == ("all", 1)


def test_a_tag_is_taught_before_it_is_used_and_then_importance_decides():
    items = [item("docs", 5, "B.5:1"), item("java", 5, "Java"), item("threads", 5, "B.1:1", uses=("Java",))]
    assert keys(plan(Catalogue(ECF, items), profile("B.1:1 B.5:1 Java", 100), NOBODY)) == "java threads docs"


def test_a_step_is_only_as_important_as_what_it_adds():
    items = [item("java", 5, "B.1:1 Java"), item("kotlin", 5, "B.1:1 Kotlin"), item("tests", 5, "B.3:1")]
    path = plan(Catalogue(ECF, items), profile("B.1:1 B.3:1 Java Kotlin", 100), NOBODY)
    assert keys(path) == "java tests kotlin"


@pytest.mark.parametrize(
    ("items", "expected"),
    [
        ([item("old", 5, "Go", retired=True)], {"cause": Cause.UNTAUGHT}),
        ([item("banned", 5, "Go")], {"cause": Cause.NOT_COUNTED}),
        ([item("untimed", None, "Go")], {"cause": Cause.UNAVAILABLE}),
        ([item("hard", 5, "Go B.1:3")], {"cause": Cause.LOCKED, "missing_rung": Rung("B.1", 2)}),
        (
            [
                item(f"k{n}", None if n == 2 else 5, "Go" * (n == 4), course="K", position=n)
                for n in range(1, 5)
            ],
            {"cause": Cause.BLOCKED, "blocking_part": "k2"},
        ),
    ],
)
def test_what_is_uncovered_has_a_cause(items, expected):
    path = plan(Catalogue(ECF, items), profile("Go", banned=frozenset(["banned"])), NOBODY)
    assert (path.steps, path.uncovered) == ((), (Uncovered("Go", essential=True, **expected),))


def test_a_pinned_step_stays_with_what_it_needs_unless_it_cannot_be_taken():
    items = [item("one", 5, "B.1:1"), item("two", 5, "B.1:2"), item("gone", 5, "B.3:1", retired=True)]
    path = plan(Catalogue(ECF, items), profile(""), Learner(pinned=frozenset(["two", "gone"])))
    assert (keys(path), path.dropped_pins) == ("one two", ("gone",))


def test_an_absurd_price_does_not_break_planning():
    items = [item("dear", 5, "Go", price=10**20), item("fair", 5, "Go", price=100)]
    assert keys(plan(Catalogue(ECF, items), profile("Go"), NOBODY, Objective.CHEAPEST)) == "fair"


@pytest.fixture(scope="module")
def generated():
    rng = random.Random(1)
    return Catalogue(ECF, generate_items(ECF, 1000, rng)), [generate_person(ECF, rng) for _ in range(16)]


def test_pruning_loses_nothing_on_a_larger_catalogue(generated):
    catalogue, people = generated
    for person in people:
        assert plan(catalogue, *person).minutes == plain_milp(catalogue, *person, presolve="off")


def test_out_of_time_the_plan_is_whole_unproven_and_no_worse_than_greedy(generated):
    catalogue, people = generated
    for person in people:
        path, greedy = plan(catalogue, *person, time_limit=0), plan(catalogue, *person, Objective.PAPER)
        assert path.proven == (not path.goal)
        assert {each for step in path.steps for each in step.delivers} == set(path.goal)
        assert path.minutes <= greedy.minutes or greedy.uncovered != path.uncovered


def test_other_users_of_highs_do_not_cost_the_proof():
    highspy.Highs.resetGlobalScheduler(True)
    other = highspy.Highs()
    other.silent()
    other.setOptionValue("threads", 3)
    other.addVariable(0, 1)
    assert other.run() == highspy.HighsStatus.kOk
    assert plan(*EXAMPLE).proven


def test_several_processes_give_the_same_plans(generated):
    catalogue, people = generated
    questions = [Question(*person, Objective.SHORTEST) for person in people]
    assert [path for path, _ in plan_many(catalogue, questions, processes=2)] == [
        plan(catalogue, *person) for person in people
    ]


def test_200_tags_over_3000_objects_are_solved_to_optimality():
    rng, tags = random.Random(1), range(200)
    items = [
        Item(key, rng.randint(30, 600), tuple(rng.sample(tags, rng.randint(1, 3)))) for key in range(3000)
    ]
    path = plan(Catalogue(ECF, items), Target(tags=tuple(tags)), NOBODY)
    cover = LinearConstraint(np.array([[tag in each.teaches for each in items] for tag in tags]), lb=1)
    minutes = [each.minutes for each in items]
    best = milp(minutes, integrality=1, bounds=Bounds(0, 1), constraints=cover, options={"mip_rel_gap": 0})
    assert (path.proven, path.uncovered, path.minutes) == (True, (), round(best.fun))
