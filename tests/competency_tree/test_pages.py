import json
from xml.etree import ElementTree

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from competency_tree import drafts, generation, publishing
from competency_tree.lists import read_text
from competency_tree.models import Draft
from competency_tree.nodes import Arrangement, Place, arranged, new_node, parents_of, reading_order
from core.errors import Refused
from lms import frameworks
from lms.frameworks import Node, Outline
from lms.models import ECF, Framework, LevelRecord, Requirement
from tests import factories

FLAT = "Write programs in Python\nWrite loops in Python\nTitrate an acid\nWrite functions in Python"


@pytest.fixture
def browser(teacher, as_user):
    return as_user(teacher)


@pytest.fixture
def draft(teacher):
    return drafts.create("Kitchen", drafts.nodes_from(read_text("Cook\n  Fry <b>\n  Boil\nBake")), by=teacher)


def save(browser, draft, nodes, version=None):
    edit = {"version": version or draft.version, "order": [node["code"] for node in nodes], "changed": nodes}
    response = browser.post(reverse("save_tree", args=[draft.pk]), edit, content_type="application/json")
    draft.refresh_from_db()
    return response


def publish(browser, draft):
    browser.post(reverse("publish_tree", args=[draft.pk]), {"version": draft.version})
    draft.refresh_from_db()


def test_a_pasted_list_is_generated_with_the_disciplines_verbs(browser, run_jobs):
    with run_jobs():
        browser.post(reverse("new_tree"), {"text": FLAT, "method": "best", "bloom_verbs": "Titrate: 6"})
    draft = Draft.objects.get()
    assert (draft.job.state, draft.name) == ("done", "Write programs in Python")
    assert [node["text"] for node in draft.nodes] == FLAT.splitlines()
    assert parents_of(draft.nodes) == {
        code: at["parent"] for code, at in draft.candidates[0]["places"].items()
    }
    assert (draft.nodes[2]["bloom"], draft.nodes[2]["nouns"]) == (6, ["acid"])
    assert "suit" in browser.get(draft.job.get_absolute_url(), follow=True).text


def test_a_structured_list_keeps_its_structure(browser, run_jobs):
    with run_jobs():
        file = SimpleUploadedFile("Kitchen.txt", b"1 Cook\n1.1 Explain frying\n2 Bake")
        browser.post(reverse("new_tree"), {"file": file, "method": "best"})
    draft = Draft.objects.get(name="Kitchen")
    assert parents_of(draft.nodes) == {"c1": None, "c2": "c1", "c3": None}
    assert draft.nodes[1]["bloom"] == 2


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"file": SimpleUploadedFile("a.txt", b"Cook")}, "both a pasted list and a file"),
        ({"bloom_verbs": "titrate: 9"}, "not a verb with a level"),
    ],
)
def test_pasted_text_survives_a_refusal(browser, given, message):
    page = browser.post(reverse("new_tree"), {"text": FLAT, "method": "best", **given}).text
    assert message in page and FLAT in page
    assert not Draft.objects.exists()


def test_a_failed_generation_leaves_the_list_to_edit(browser, run_jobs, monkeypatch):
    def offline(*args, **kwargs):
        raise Refused("Copy the model into the folder.")

    monkeypatch.setattr(generation, "propose", offline)
    with run_jobs():
        browser.post(reverse("new_tree"), {"text": FLAT, "method": "best"})
    page = browser.get(Draft.objects.get().job.next_url, follow=True).text
    assert "Copy the model into the folder." in page and "Titrate an acid" in page


def test_generating_again_keeps_moves_and_waits_for_a_choice(browser, draft, run_jobs):
    draft.nodes[1] |= {"parent": "c4", "pinned": True}
    save(browser, draft, draft.nodes)
    before = parents_of(draft.nodes)
    with run_jobs():
        browser.post(reverse("generate_tree", args=[draft.pk]))
    draft.refresh_from_db()
    assert parents_of(draft.nodes) == before
    assert {candidate["places"]["c2"]["parent"] for candidate in draft.candidates} == {"c4"}
    browser.post(reverse("choose_tree", args=[draft.pk]), {"candidate": 0})
    draft.refresh_from_db()
    assert parents_of(draft.nodes) == {
        code: at["parent"] for code, at in draft.candidates[0]["places"].items()
    }


def test_a_candidate_gives_way_to_later_edits():
    nodes = [new_node("a", "A", "b") | {"pinned": True}, new_node("b", "B"), new_node("c", "C")]
    wanted = {"a": None, "b": "a", "c": "deleted"}
    places = {code: Place(parent=parent, doubtful=False, alternatives=[]) for code, parent in wanted.items()}
    result = arranged(nodes, Arrangement(label="", places=places, headings=[]))
    assert parents_of(result) == {"a": "b", "b": None, "c": None}
    assert [node["doubtful"] for node in result] == [False, True, True]


def test_a_second_tab_cannot_save_over_the_first(browser, draft):
    first, *rest = draft.nodes
    assert save(browser, draft, [first | {"text": "First tab"}, *rest], 1).json() == {"version": 2}
    late = save(browser, draft, [first | {"text": "Second tab"}, *rest], 1)
    assert (late.status_code, late.json()["current"], draft.nodes[0]["text"]) == (409, 2, "First tab")


@pytest.mark.parametrize(
    "fault",
    [{"parent": "c2"}, {"parent": "gone"}, {"code": "c2"}, {"text": " "}, {"text": "x" * 2001},
     {"levels": [0]}, {"nouns": [{}]}, {"text": None}],
)  # fmt: skip
def test_a_faulty_edit_changes_nothing(browser, draft, fault):
    before = draft.nodes
    assert save(browser, draft, [before[0] | fault, *before[1:]]).status_code == 400
    assert draft.nodes == before


def test_publishing_again_keeps_records_and_retires_what_is_gone(browser, draft, employee):
    publish(browser, draft)
    fry = draft.framework.competences.get(name="Fry <b>")
    record = LevelRecord.objects.create(person=employee, competence=fry, level=1)
    cook, frying, _, bake = draft.nodes
    save(browser, draft, [cook, bake, frying | {"text": "Sear", "parent": "c4", "levels": [1, 2]}])
    assert "Changed since publishing" in browser.get(reverse("trees")).text
    assert "<li>Boil</li>" in browser.get(reverse("publish_tree", args=[draft.pk])).text
    publish(browser, draft)
    held = LevelRecord.objects.get(pk=record.pk).competence
    assert (held.name, held.parent.name, held.levels, held.retired) == ("Sear", "Bake", [1, 2], False)
    assert draft.framework.competences.get(name="Boil").retired
    assert Framework.objects.exclude(slug=ECF).count() == 1


def test_publishing_names_the_roles_that_would_lose_a_requirement(browser, draft):
    publish(browser, draft)
    for role, name in (("Baker", "Bake"), ("Chef", "Cook")):
        asked = draft.framework.competences.get(name=name)
        Requirement.objects.create(profile=factories.profile(role), competence=asked, level=1, rank=1)
    save(browser, draft, draft.nodes[:-1])
    assert "tell HR: Baker." in browser.get(reverse("publish_tree", args=[draft.pk])).text


def test_a_moved_statement_is_read_at_its_new_place_unless_the_list_is_shuffled():
    cook, fry, bake = new_node("a", "Cook"), new_node("b", "Fry", "a"), new_node("c", "Bake", "a")
    sear = new_node("d", "Sear", "b") | {"pinned": True}
    assert reading_order([cook, fry, bake, sear]) == [cook, fry, sear, bake]
    assert reading_order([fry, bake, cook, sear]) == [fry, bake, cook, sear]


def test_only_the_version_that_was_shown_is_published(browser, draft):
    response = browser.post(reverse("publish_tree", args=[draft.pk]), {"version": 7})
    assert "another tab" in response.text and not Framework.objects.exclude(slug=ECF).exists()


def test_a_flat_framework_goes_through_the_generator_and_back(browser, teacher, run_jobs):
    nodes = tuple(Node(f"P{at}", text, "About it") for at, text in enumerate(FLAT.splitlines()))
    framework = frameworks.store(Outline("Python", nodes=nodes), by=teacher)
    stored = set(framework.competences.values_list("pk", "code", "description"))
    assert "Send to the tree generator" in browser.get(framework.get_absolute_url()).text
    with run_jobs():
        browser.post(reverse("tree_from_framework", args=[framework.pk]))
    draft = Draft.objects.get()
    publish(browser, draft)
    assert set(framework.competences.values_list("pk", "code", "description")) == stored
    assert dict(framework.competences.values_list("code", "parent__code")) == parents_of(draft.nodes)


@pytest.mark.parametrize("whose", ["e-CF", "a colleague's"])
def test_a_framework_of_others_is_only_copied(browser, teacher, whose):
    source = Framework.objects.get(slug=ECF)
    if whose != "e-CF":
        source = frameworks.store(
            Outline("Theirs", nodes=(Node("1", "Cook"),)), by=factories.person(is_teacher=True)
        )
    before = frameworks.load(source)
    draft = publishing.draft_from(source, by=teacher)
    save(browser, draft, [draft.nodes[0] | {"text": "Mine"}])
    publish(browser, draft)
    assert frameworks.load(source) == before
    assert (draft.framework.owner, draft.framework.competences.get().name) == (teacher, "Mine")
    assert draft.framework.ident != source.ident


def test_exports(browser, draft):
    def export(kind):
        return browser.get(reverse("export_tree", args=[draft.pk, kind]))

    assert export("outline").text == "Cook\n  Fry <b>\n  Boil\nBake\n"
    assert export("list").text == "Cook\nFry <b>\nBoil\nBake\n"
    assert len(json.loads(export("case").content)["CFItems"]) == 4
    assert "Boil" in export("moodle").text
    drawn = ElementTree.fromstring(export("svg").content).findall(".//{*}tspan")
    assert [line.text.strip() for line in drawn] == ["Cook", "Fry <b>", "Boil", "Bake"]
    assert export("pdf").status_code == 404


def test_deleting_a_draft_leaves_its_framework(browser, draft):
    publish(browser, draft)
    browser.post(reverse("delete_tree", args=[draft.pk]))
    assert not Draft.objects.exists() and Framework.objects.filter(name="Kitchen").exists()
