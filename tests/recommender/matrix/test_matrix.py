import datetime as dt
import io
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone
from openpyxl import load_workbook

from core.access import SYSTEM
from core.models import Job, Notice, Upload
from lms.levels import holdings
from lms.models import Competence, Framework, LevelRecord, Person
from lms.privacy.erasure import erase
from recommender.matrix import downloads
from recommender.matrix.cells import Total
from recommender.matrix.export import workbook
from recommender.matrix.grid import build
from recommender.matrix.levels import confirmed_levels
from tests import factories
from tests.lms.imports.files import counts, load

pytestmark = pytest.mark.django_db
PAGES = ("matrix", "matrix_export", "finder", "held_by_one")


@pytest.fixture
def role(db):
    return factories.profile("Tester", ["B.3:3", "B.1:2", "Java"])


def company(role, size, seed=1):
    """Returns each person's levels as the test wrote them."""
    random, written = Random(seed), {}
    for _ in range(size):
        person = factories.person(profile=random.choice([role, role, None]))
        levels = {code: random.randrange(4) for code in ("B.1", "B.3", "C.1") if random.random() < 0.7}
        factories.holds(person, *(f"{code}:{level}" for code, level in levels.items()), date="2025-01-01")
        factories.holds(person, "B.3:4", source="self")
        factories.holds(person, "Java", level=random.randrange(2))
        written[person] = levels
    return written


def text_of(response):
    assert response.status_code == 200
    if "spreadsheet" not in response["Content-Type"]:
        return response.content.decode()
    return str([list(sheet.values) for sheet in load_workbook(io.BytesIO(response.content))])


def test_the_quick_reading_agrees_with_holdings_on_any_history():
    random, today = Random(6), timezone.localdate()
    tree = Framework.objects.create(slug="tree", name="Tree")
    parent = Competence.objects.create(framework=tree, code="1", name="Parent", levels=[1, 2, 3])
    leaf = Competence.objects.create(framework=tree, code="2", name="Leaf", levels=[1, 2], parent=parent)
    skills = [*[factories.competence("B.1")] * 5, *[leaf] * 3, parent]

    def day(chance):
        return today + dt.timedelta(random.randint(-4, 2)) if random.random() < chance else None

    LevelRecord.objects.bulk_create(
        LevelRecord(
            person=person,
            competence=random.choice(skills),
            level=random.randrange(4),
            source=random.choice(["confirmed", "confirmed", "self", "completion"]),
            date=day(0.8),
            expires=day(0.15),
        )
        for person in [factories.person() for _ in range(150)]
        for _ in range(5)
    )
    people = Person.objects.all()
    everything, one = confirmed_levels(people), confirmed_levels(people, [leaf.pk])
    for pk, held in holdings(people).items():
        expected = {
            key: each.confirmed for key, each in held.competences.items() if each.confirmed is not None
        }
        assert everything[pk] == expected
        assert one[pk] == {key: level for key, level in expected.items() if key == leaf.pk}


def test_totals_match_a_count_by_hand_and_open_their_people(role):
    written = company(role, 40)
    factories.holds(factories.person(profile=role, is_active=False), "B.3:3")
    matrix, key = build(Person.objects.all()), factories.competence("B.3").pk
    asked = {person.pk: levels.get("B.3") for person, levels in written.items() if person.profile}
    expected = {
        Total.MET: {pk for pk, level in asked.items() if level == 3},
        Total.SHORT: {pk for pk, level in asked.items() if level in (0, 1, 2)},
        Total.UNKNOWN: {pk for pk, level in asked.items() if level is None},
        Total.HELD: {person.pk for person, levels in written.items() if levels.get("B.3")},
    }
    assert [skill.code or skill.name for skill in matrix.skills] == ["B.3", "B.1", "Java", "C.1"]
    for total, people in expected.items():
        assert matrix.totals()[key][total] == len(people) > 0
        assert {row.pk for row in matrix.behind(key, total).rows} == people


def test_none_and_not_assessed_differ_in_words_and_open_the_evidence(role, hr, as_user):
    person = factories.person(profile=role)
    factories.holds(person, "B.3:0")
    page = text_of(as_user(hr).get(reverse("matrix")))
    assert "Testing: not held, target 3" in page and "Development: not assessed, target 2" in page
    assert f"{reverse('timeline', args=[person.pk])}?tag={factories.tag('Java').pk}" in page


def test_filters(role, hr, manager, employee, as_user):
    factories.person("Deep Report", manager=employee, department="Lab", profile=role)

    def names(**query):
        return [row.name for row in as_user(hr).get(reverse("matrix"), query).context["page"]]

    assert names(team=manager.pk) == ["Deep Report", "Emil Employee"]
    assert names(department="Lab") == names(profile=role.pk) == names(q="deep") == ["Deep Report"]
    factories.holds(manager, "B.3:1")
    assert names(against=role.pk, sort="gaps")[0] == manager.name


@pytest.mark.parametrize("name", PAGES)
def test_a_manager_sees_only_their_line(name, role, manager, employee, colleague, as_user):
    factories.holds(employee, "B.3:2")
    factories.holds(colleague, "B.3:3", "Cobol")
    query = {"profile": role.pk} if name == "finder" else {}
    shown = text_of(as_user(manager).get(reverse(name), query))
    assert employee.name in shown and colleague.name not in shown and "Cobol" not in shown
    foreign = as_user(manager).get(reverse(name), {"team": colleague.pk})
    assert colleague.name.encode() not in foreign.content


@pytest.mark.parametrize("name", PAGES)
def test_queries_do_not_grow_with_the_rows(name, role, hr, as_user):
    client, found = as_user(hr), []
    factories.holds(factories.person(), "Cobol")  # so that someone is a sole holder at either size
    for size in (3, 30):
        company(role, size)
        client.get(reverse(name), {"profile": role.pk})
        with CaptureQueriesContext(connection) as queries:
            text_of(client.get(reverse(name), {"profile": role.pk}))
        found.append(len(queries))
    assert found[0] == found[1]


@pytest.mark.parametrize("name", PAGES)
def test_bad_input_is_no_crash(name, role, hr, as_user):
    company(role, 2)
    for field in ("q", "team", "profile", "sort", "skill", "page", "columns", "rungs", "tags", "department"):
        for value in ("\0", "9" * 30, "-1"):
            query = {"profile": role.pk, "total": "met", field: value}
            assert as_user(hr).get(reverse(name), query).status_code < 500


def test_the_export_has_every_row_with_colours_and_text_as_text(role, hr, as_user):
    company(role, 30)
    factories.holds(factories.person("=1+1", profile=role), "B.3:2")
    response = as_user(hr).get(reverse("matrix_export"))
    sheet = load_workbook(io.BytesIO(response.content))["Matrix"]
    row = next(row for row in sheet if row[1].value == "=1+1")
    assert sheet.max_row == 33 and row[1].data_type == "s"
    assert (row[6].value, row[6].number_format, row[6].fill.fgColor.rgb) == (2, '0" of 3"', "00FDF1D6")
    assert row[7].value == "not assessed"
    factories.holds(factories.person("A"), "<b>")
    page = text_of(as_user(hr).get(reverse("matrix")))
    assert "&lt;b&gt;" in page and "<b>" not in page


def test_a_large_export_is_a_job_with_the_same_file(role, hr, manager, as_user, monkeypatch, run_jobs):
    leaver = factories.person(name="Zebedee Quill", profile=role)
    company(role, 5)
    client, address = as_user(hr), reverse("matrix_export", query={"sort": "gaps"})
    at_once = text_of(client.get(address))
    monkeypatch.setattr(downloads, "MOST_PEOPLE_AT_ONCE", 3)
    with run_jobs():
        assert client.get(address).url == client.get(address).url
    ready = Job.objects.get().next_url
    assert Notice.objects.get(recipient=hr, read_at=None).url == ready
    assert "Download XLSX" in client.get(ready).text
    assert not Notice.objects.filter(read_at=None).exists()
    assert text_of(client.get(f"{ready}?file")) == at_once
    assert as_user(manager).get(f"{ready}?file").status_code == 404
    erase(leaver, by=SYSTEM)
    assert not Upload.objects.exists()
    assert "no longer kept" in as_user(hr).get(f"{ready}?file").text


def test_an_export_comes_back_unchanged_and_an_edit_is_taken(role, hr):
    written = company(role, 12)
    factories.holds(hr, "B.1:1", "Name", date="2025-01-01")
    exported = workbook(build(Person.objects.all()))
    assert counts(load("levels", exported, hr)) == (0, 0, sum(map(len, written.values())) + 12 + 2)

    book, edited = load_workbook(io.BytesIO(exported)), io.BytesIO()
    row = book["Matrix"][3]
    row[5].value, row[6].value = dt.date(2025, 6, 1), 4
    book.save(edited)
    load("levels", edited.getvalue(), hr)
    person = Person.objects.filter(ident=row[0].value)
    assert confirmed_levels(person)[person.get().pk][factories.competence("B.3").pk] == 4


def test_the_matrix_follows_a_change_to_a_role(role):
    factories.person(profile=role)
    key = factories.competence("B.3").pk
    assert next(iter(build(Person.objects.all()).rows)).asked[key] == 3
    role.requirements.filter(competence=key).update(level=4)
    assert next(iter(build(Person.objects.all()).rows)).asked[key] == 4
