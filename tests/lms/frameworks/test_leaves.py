from dataclasses import replace

import pytest

from lms.frameworks import Node, Outline, store
from lms.levels import holdings_of
from lms.models import LevelRecord, Requirement
from tests import factories

SQL = Node("sql", "Use SQL", levels=(1, 2))
JOIN = Node("join", "Join tables", parent="sql", levels=(1, 2, 3))
GROUP = Node("group", "Group rows", parent="sql")


@pytest.fixture
def framework(teacher):
    return store(Outline("Databases", nodes=(SQL, JOIN, GROUP)), by=teacher)


def record(person, framework, code, level, **fields):
    competence = framework.competences.get(code=code)
    LevelRecord.objects.create(person=person, competence=competence, level=level, **fields)


def levels(person, framework, *codes):
    held = holdings_of(person)
    return [held.competence(framework.competences.get(code=code).pk).level for code in codes]


@pytest.mark.parametrize(
    ("records", "expected"),
    [
        ([("sql", 2)], [2, 1]),
        ([("sql", 2), ("sql", 0)], [0, 0]),
        ([("join", 3), ("sql", 1)], [3, 1]),
        ([("sql", 2), ("join", 0)], [0, 1]),
        ([("join", 0), ("sql", 2)], [2, 1]),
    ],
)
def test_a_level_on_a_parent_counts_for_its_leaves(employee, framework, records, expected):
    for code, level in records:
        record(employee, framework, code, level)
    assert levels(employee, framework, "join", "group") == expected


def test_a_leaf_that_gains_children_keeps_peoples_standing(employee, teacher, framework):
    record(employee, framework, "group", 1)
    nodes = (SQL, JOIN, GROUP, Node("sum", "Sum a column", parent="group"))
    store(Outline("Databases", nodes=nodes), into=framework, by=teacher)
    assert levels(employee, framework, "sum", "join") == [1, 0]


@pytest.mark.parametrize("heading", [(SQL,), ()])
def test_leaves_keep_what_was_held_through_a_parent_that_they_leave(employee, teacher, framework, heading):
    record(employee, framework, "join", 3)
    record(employee, framework, "sql", 1)
    nodes = (*heading, replace(JOIN, parent=None), replace(GROUP, parent=None))
    store(Outline("Databases", nodes=nodes), into=framework, by=teacher)
    assert levels(employee, framework, "join", "group") == [3, 1]


def test_a_self_check_is_an_assessment_only_if_the_role_uses_its_framework(framework):
    person = factories.person(profile=factories.profile(asks=["B.1:1"]))
    record(person, framework, "join", 1, source="self")
    assert not holdings_of(person).assessed
    asked = framework.competences.get(code="sql")
    Requirement.objects.create(profile=person.profile, competence=asked, level=1, rank=2)
    assert holdings_of(person).assessed


def test_records_of_leaves_take_one_query(employee, framework, django_assert_num_queries):
    record(employee, framework, "join", 1)
    with django_assert_num_queries(1):
        holdings_of(employee)
