from dataclasses import replace

import pytest

from core.errors import NotAllowed, Refused
from core.models import AuditEntry
from lms.frameworks import MAX_DEPTH, Node, Outline, framework_named, load, store
from lms.models import ECF, Framework, LevelRecord, Requirement
from tests import factories

SQL = Node("1", "Use SQL")
JOIN = Node("2", "Join tables", parent="1", levels=(1, 2, 3))
GROUP = Node("3", "Group rows", parent="1")


def outline(*nodes):
    return Outline("Databases", nodes=nodes or (SQL, JOIN, GROUP))


def test_a_new_framework_belongs_to_its_teacher_and_is_audited(teacher):
    framework = store(outline(GROUP, SQL, JOIN), by=teacher)
    assert (framework.slug, framework.owner) == ("databases", teacher)
    assert [(n.code, n.parent, n.levels) for n in load(framework).nodes] == [
        ("1", None, (1,)),
        ("3", "1", (1,)),
        ("2", "1", (1, 2, 3)),
    ]
    assert AuditEntry.objects.get(verb="added a framework").changes["created"] == 3
    assert store(outline(), by=teacher).slug == "databases-2"


def test_storing_again_keeps_records_and_retires_what_is_gone(teacher, employee):
    framework = store(outline(), by=teacher)
    for competence in framework.competences.all():
        LevelRecord.objects.create(person=employee, competence=competence)
    store(outline(Node("2", "Join many tables"), replace(SQL, parent="2")), into=framework, by=teacher)
    held = LevelRecord.objects.order_by("competence__code")
    assert [(r.competence.name, r.competence.retired, r.competence.levels) for r in held] == [
        ("Use SQL", False, [1]),
        ("Join many tables", False, [1, 2, 3]),
        ("Group rows", True, [1]),
    ]
    store(outline(), into=framework, by=teacher)
    assert [node.code for node in load(framework).nodes] == ["1", "2", "3"]
    assert framework.competences.count() == 3


def test_renumbered_items_are_followed_by_their_uuid(teacher):
    first = outline(Node("1", "A", ident="a"), Node("2", "B", ident="b"), Node("3", "C", ident="c"))
    framework = store(first, by=teacher)
    before = dict(framework.competences.values_list("name", "pk"))
    store(outline(Node("3", "A", ident="a"), Node("1", "B", ident="b")), into=framework, by=teacher)
    assert dict(framework.competences.values_list("name", "pk")) == before
    assert [(node.code, node.text) for node in load(framework).nodes] == [("3", "A"), ("1", "B")]


def test_a_level_in_use_is_not_dropped(teacher, employee):
    framework = store(outline(), by=teacher)
    join = framework.competences.get(code="2")
    Requirement.objects.create(profile=factories.profile(), competence=join, level=1, rank=1)
    LevelRecord.objects.create(person=employee, competence=join, level=2)
    for levels, kept in (((2, 3), 1), ((1,), 2)):
        with pytest.raises(Refused, match=f"must keep level {kept}"):
            store(outline(SQL, replace(JOIN, levels=levels)), into=framework, by=teacher)
    store(outline(SQL, replace(JOIN, levels=(1, 2))), into=framework, by=teacher)
    assert framework.competences.get(code="2").levels == [1, 2]


def test_who_may_change_a_framework(teacher, hr, employee):
    framework = store(outline(), by=teacher)
    with pytest.raises(NotAllowed):
        store(outline(), by=employee)
    with pytest.raises(Refused, match="someone else"):
        store(outline(SQL), into=framework, by=factories.person(is_teacher=True))
    with pytest.raises(Refused, match="cannot be changed"):
        store(outline(), into=Framework.objects.get(slug=ECF), by=hr)
    assert store(outline(SQL), into=framework, by=hr).owner == teacher
    assert len(load(framework).nodes) == 1


@pytest.mark.parametrize(
    ("nodes", "message"),
    [
        ([SQL, SQL], "Several"),
        ([JOIN], "do not lead to the top"),
        ([replace(SQL, parent="2"), JOIN], "do not lead to the top"),
        ([Node("1", " ")], "no name"),
        ([Node("1", "A", levels=(2, 1))], "rising"),
        ([Node(str(n), "A", parent=str(n - 1) if n else None) for n in range(50 * MAX_DEPTH)], "deeper"),
    ],
)
def test_only_a_tree_is_stored(teacher, nodes, message):
    with pytest.raises(Refused, match=message):
        store(outline(*nodes), by=teacher)


def test_frameworks_are_found_by_either_name(teacher):
    framework = store(Outline("Data Bases", nodes=(SQL,)), by=teacher)
    assert framework_named("DATA BASES") == framework_named("Data-Bases") == framework
    assert framework_named("e-CF").slug == ECF
    with pytest.raises(Refused, match="Choose from: data-bases, ecf"):
        framework_named("nothing")
