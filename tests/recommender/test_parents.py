"""Roles, marks and ratings that name a parent competence."""

import pytest

from lms.actions.progress import set_progress
from lms.frameworks import Node, Outline, store
from lms.models import Approval, Mark, Requirement
from recommender.api import plan_for
from tests import factories


@pytest.fixture
def tree(teacher):
    nodes = (Node("cook", "Cook"), Node("fry", "Fry", parent="cook"), Node("boil", "Boil", parent="cook"))
    framework = store(Outline("Kitchen", nodes=(*nodes, Node("bake", "Bake"))), by=teacher)
    return {competence.code: competence for competence in framework.competences.all()}


@pytest.fixture
def chef(tree):
    role = factories.profile(threshold=100)
    Requirement.objects.create(profile=role, competence=tree["cook"], level=1, rank=1)
    return factories.person(profile=role)


def course(ident, minutes, *competences):
    made = factories.learning_object(ident, minutes)
    for competence in competences:
        Mark.objects.create(learning_object=made, competence=competence, level=1)
    return made


def test_a_mark_on_a_parent_teaches_its_leaves(tree, chef):
    whole = course("whole", 60, tree["cook"], tree["fry"])
    plan = plan_for(chef)
    assert ([step.learning_object for step in plan.steps], plan.uncovered) == ([whole], [])
    set_progress(chef, whole, "completed", by=chef)
    assert {row.competence.code: row.now for row in plan_for(chef).levels} == {"fry": 1, "boil": 1}


def test_an_approval_for_a_parent_holds_for_its_leaves(tree, chef):
    course("quick", 10, tree["cook"])
    approved = course("approved", 60, tree["cook"])
    Approval.objects.create(profile=chef.profile, learning_object=approved, competence=tree["cook"], level=1)
    assert [step.learning_object for step in plan_for(chef).steps] == [approved]


def test_a_retired_competence_is_not_planned(tree, chef):
    Requirement.objects.create(profile=chef.profile, competence=tree["bake"], level=1, rank=2)
    tree["bake"].retired = True
    tree["bake"].save()
    assert {row.competence.code for row in plan_for(chef).levels} == {"fry", "boil"}


def test_rating_asks_about_the_leaves(tree, chef, as_user):
    form = as_user(chef).get("/plan/rate/").context["form"]
    assert form.competences == [tree["fry"], tree["boil"]]
