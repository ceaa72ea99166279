"""A plan that is kept after a change is as good as one solved afresh, and tells the same story."""

import random
import shutil

import numpy as np
import pytest

from core import stamps
from lms.actions.progress import set_progress
from lms.models import CATALOGUE, Ban, Course, LearningObject, Mark, Profile, Provider, Tag, TagMark
from recommender import api
from recommender.models import StepSwap
from recommender.paths import batch, planner
from recommender.plans import grounds, loading, solving
from tests import factories

pytestmark = pytest.mark.django_db

RUNGS = ["B.1:1", "B.1:2", "B.1:3", "B.3:1", "B.3:2", "B.2:2", "B.2:3", "C.1:1", "C.1:2"]
TAGS = ["Java", "Python", "SQL"]
OBJECTIVES = ["shortest", "cheapest", "fit"]


@pytest.fixture
def solved(monkeypatch):
    calls = []
    monkeypatch.setattr(
        batch, "plan", lambda *args, **rest: calls.append(args) or planner.plan(*args, **rest)
    )
    return calls


def edit(ident, **values):
    LearningObject.objects.filter(ident=ident).update(**values)


def ban(profile, ident):
    Ban.objects.create(profile=profile, learning_object=LearningObject.objects.get(ident=ident))


CHANGES = {
    "a title": (lambda p: edit("k2", title="Other"), 0),
    "a rival takes longer": (lambda p: edit("b", minutes=999), 0),
    "a rival is retired": (lambda p: edit("b", retired=True), 0),
    "a rival stays longer than the whole plan": (lambda p: edit("a", minutes=301), 0),
    "a new object on another subject": (lambda p: factories.learning_object("new", 1, ["C.1:1"]), 0),
    "another profile": (lambda p: ban(factories.profile(asks=["B.1:3"]), "e"), 0),
    "a step takes longer": (lambda p: edit("d", minutes=91), 1),
    "a rival gets shorter": (lambda p: edit("b", minutes=170), 1),
    "a new rival": (lambda p: factories.learning_object("new", 1, ["Java"]), 1),
    "its own profile": (lambda p: ban(p.profile, "e"), 1),
}


@pytest.mark.parametrize(("change", "times"), CHANGES.values(), ids=CHANGES)
def test_only_a_plan_that_a_change_can_affect_is_solved_again(worked_example, solved, change, times):
    api.plan_for(worked_example)
    change(worked_example)
    api.plan_for(worked_example)
    assert len(solved) == 1 + times


@pytest.mark.parametrize("damaged", [False, True])
def test_without_the_earlier_edition_a_plan_is_solved_again(
    worked_example, solved, settings, tmp_path, damaged
):
    settings.DATA_DIR = tmp_path
    api.plan_for(worked_example)
    [file] = (tmp_path / grounds.FOLDER).iterdir()
    file.write_bytes(b"cut short") if damaged else shutil.rmtree(file.parent)
    edit("b", minutes=999)
    assert api.plan_for(worked_example).path.minutes == 300
    assert len(solved) == 2


class Company:
    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        self.courses = [Course.objects.create(provider=Provider.named("In-house"), title=t) for t in "KL"]
        self.objects, self.people = [], []
        for _ in range(18):
            self.add()
        edit("o0", price=5)
        self.profiles = [
            factories.profile(asks=[*rng.sample(["B.1:3", "B.3:2", "B.2:3", "C.1:2"], 2), rng.choice(TAGS)])
            for _ in range(3)
        ]
        for number, profile in enumerate(self.profiles * 2):
            person = factories.person(
                profile=profile, activist=15 if number % 2 else None, unread_languages=["pt"]
            )
            factories.holds(person, rng.choice(RUNGS))
            set_progress(
                person, rng.choice(self.objects), rng.choice(["started", "completed", "declined"]), by=person
            )
            if number > 3:
                replaced, chosen = rng.sample(self.objects, 2)
                StepSwap.objects.create(person=person, profile=profile, replaced=replaced, chosen=chosen)
            self.people.append(person)

    def add(self):
        rng, number = self.rng, len(self.objects)
        place = {"course": rng.choice(self.courses), "position": number} if rng.random() < 0.3 else {}
        teaches, price = rng.sample(RUNGS + TAGS, rng.randint(1, 2)), rng.choice([None, 0, 10, 20, 50])
        self.objects.append(
            factories.learning_object(f"o{number}", rng.randint(1, 6) * 30, teaches, price=price, **place)
        )

    def change(self):
        rng = self.rng
        one, profile, tag = (
            rng.choice(self.objects),
            rng.choice(self.profiles),
            factories.tag(rng.choice(TAGS)),
        )
        marks = Mark.objects.filter(learning_object=one)
        rng.choice(
            [
                self.add,
                lambda: edit(one.ident, minutes=rng.randint(1, 9) * 20),
                lambda: edit(one.ident, minutes=rng.choice([None, 5, 600])),
                lambda: edit(one.ident, price=rng.choice([None, 0, 15, 90])),
                lambda: edit(one.ident, retired=rng.random() < 0.7),
                lambda: edit(one.ident, language=rng.choice(["en", "pt"])),
                lambda: edit(one.ident, activist=rng.randint(1, 5)),
                lambda: edit(one.ident, rating=rng.randint(1, 5)),
                lambda: edit(
                    one.ident, course=rng.choice([None, *self.courses]), position=rng.randint(30, 9999)
                ),
                marks.delete,
                lambda: marks.filter(pk__in=marks.values("pk")[:1]).update(proposed=True),
                lambda: self.copy_marks(rng.choice(self.objects), one),
                lambda: TagMark.objects.update_or_create(
                    learning_object=one, tag=tag, defaults={"taught": rng.random() < 0.5}
                ),
                lambda: Tag.objects.filter(pk=tag.pk).update(name=rng.choice([tag.name, tag.name.upper()])),
                lambda: Ban.objects.get_or_create(profile=profile, learning_object=one),
                lambda: Profile.objects.filter(pk=profile.pk).update(threshold=rng.choice([50, 80, 100])),
            ]
        )()

    def copy_marks(self, source, to):
        for mark in Mark.objects.filter(learning_object=source):
            Mark.objects.get_or_create(learning_object=to, competence=mark.competence, level=mark.level)


def assert_as_good_as_afresh(plan):
    asked, path = solving.WhatIf(plan), plan.path
    scores = solving._scores(asked.catalogue, asked.now)
    by_taste = {}
    if asked.taste:
        by_taste = {"utility": scores.utility(asked.taste), "style_fit": scores.style_fit(asked.taste)}
    fresh = planner.plan(asked.catalogue, asked.target, asked.learner, path.objective, **by_taste)
    costs = np.array(planner.action_costs(asked.catalogue, path.objective, **by_taste))

    def cost(each):
        return costs[:, [asked.catalogue.index[step.item] for step in each.steps]].sum(axis=1).tolist()

    assert cost(path) == cost(fresh)
    for name in (
        "minutes",
        "goal",
        "uncovered",
        "dropped_pins",
        "has_prices",
        "swaps",
        "held_now",
        "threshold",
    ):
        assert getattr(path, name) == getattr(fresh, name)
    if ({step.item for step in path.steps}, path.passed) == (
        {step.item for step in fresh.steps},
        fresh.passed,
    ):
        assert path == fresh
    # An equally good plan must still be one that can be followed.
    others = {item.key for item in asked.catalogue.items} - {step.item for step in path.steps}
    only_these = type(asked.learner)(
        **vars(asked.learner) | {"declined": asked.learner.declined | others, "swaps": ()}
    )
    reached = planner.problem_with_swaps(asked.catalogue, asked.target, only_these).reach.facts
    assert all(reached[asked.catalogue.skill_index[skill]] for skill in path.goal)


@pytest.mark.parametrize("seed", range(6))
def test_kept_plans_equal_fresh_ones_after_random_edits(seed):
    company, kept, objective = Company(seed), 0, OBJECTIVES[seed % 3]
    list(api.plans_for(company.people, None, objective))
    for _ in range(20):
        for _ in range(company.rng.choice([1, 1, 3])):
            company.change()
        assert loading.catalogue_at(stamps.read()[CATALOGUE]).has_prices
        # Some people miss a few changes, and then meet them all at once.
        for plan in api.plans_for(company.rng.sample(company.people, 4), None, objective):
            if not plan.seconds:
                kept += 1
                assert_as_good_as_afresh(plan)
    assert kept > 10
