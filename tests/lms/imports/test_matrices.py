import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from core.errors import Refused
from core.tables import write_xlsx
from lms.models import LevelRecord, Tag
from tests import factories
from tests.lms.imports.files import counts, load, rejections

pytestmark = pytest.mark.django_db

EXPECTED = {("E1", "B.1:2"), ("E1", "B.3:0"), ("E1", "Java:1"), ("E2", "B.3:3")}
SHAPES = {
    "wide": "ID,B.1,B.3,Java\nE1,2,0,x\nE2,,3,\n",
    "junk above": "Team skills;;;\nUpdated;March;;\n\nName;Application Development;Testing;Java\n"
    "Ana Silva;2 - Intermediate;None;yes\nBen Okafor;n/a;Advanced (3);-\n",
    "extras": "#,Name,Department,B.1,B.3,B.3 (target),Java,Total\n,Target,,3,3,,,\n"
    '1,"Silva, Ana",IT,2,0,3,✓,2\n2,ben okafor,IT,,3,3,,3\n,Average,,2,1.5,,,\n,Total,,2,3,,1,5\n',
    "empty corner": "Skills 2026,,,\n,B.1,B.3,Java\nAna Silva,2,0,x\nBen Okafor,,3,\n",
    "two name columns": "First name,Surname,B.1,B.3,Tags\nAna,Silva,2,0,Java\nBen,Okafor,,3,\n",
    "transposed": "Area,Skill,Ana Silva,Ben Okafor,Total\nBuild,B.1,2,,2\nBuild,Testing,0,3,3\n,Java,x,,1\n",
    "packed": 'Employee,Skills\nE1,"B.1_2;Testing_0;Java"\nE2,B.3:3\n',
    "packed without header": 'E1,"B.1_2;Testing_0;Java_1"\nE2,"Testing (3)"\n',
    "vendor": "mode;skill_id;login;skill_level;expiration_date;comment\n"
    "insert;B.1;E1;2;;\ninsert;B.3;E1;0;;\ninsert;Java;E1;4;;\nupdate;B.3;E2;3;;\n",
    "long by name": "Name,Skill,Level\nAna Silva,B.1,2\nAna Silva,B.3,0\nAna Silva,Java,x\nE2,B.3,3\n",
    "pairs explained": "Name (interest/level),B.1,B.3,Java\nAna Silva,4/2,1/0,x\nBen Okafor,,1/3,\n",
    "workbook": write_xlsx(
        ["Skills"], [[], ["Name", "B.1", "B.3", "Java"], ["Ana Silva", 2, 0, True], ["Ben Okafor", None, 3]]
    ),
}


@pytest.fixture(autouse=True)
def ana(db):
    factories.tag("Java")
    factories.person("Ben Okafor", ident="E2")
    return factories.person("Ana Silva", ident="E1")


def stored(source="confirmed"):
    return {(record.person.ident, str(record)) for record in LevelRecord.objects.filter(source=source)}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_same_records_once(shape):
    assert counts(load("levels", SHAPES[shape])) == (4, 0, 0)
    assert stored() == EXPECTED
    assert counts(load("levels", SHAPES[shape])) == (0, 0, 4)


def test_own_and_managers_ratings_stay_apart_and_targets_are_left_out():
    plan = load("levels", "User,Skill,Own rating,Manager rating,Target rating\nE1,B.1,3,2,4\nE2,B.1,1,,4\n")
    load("levels", "ID,Testing (self),Testing (manager)\nE2,2,1\n")
    assert plan.ignored == ["Target rating"]
    assert stored() == {("E1", "B.1:2"), ("E2", "B.3:1")}
    assert stored("self") == {("E1", "B.1:3"), ("E2", "B.1:1"), ("E2", "B.3:2")}


def test_what_is_unclear_is_rejected_at_its_own_cell():
    factories.person("Ben Okafor")
    found = rejections(
        "levels",
        "Title\nName,B.1,Testing,Tseting\nAna Silva,4/3,x,1\n"
        "Ben Okafor,1,1,\nNo One,1,1,\nE2,9,2026-03-04,\n",
    )
    expected = {
        (2, "Tseting"): "no competence",
        (3, "B.1"): "Which number",
        (3, "Testing"): "tick",
        (4, "Name"): "Several people",
        (5, "Name"): "Nobody",
        (6, "B.1"): "0 to 5",
        (6, "Testing"): "date",
    }
    assert found.keys() == expected.keys()
    assert all(words in found[place] for place, words in expected.items())


def test_an_unknown_column_of_people_is_rejected():
    assert list(rejections("levels", "Skill,Ana Silva,No One\nB.1,1,2\n")) == [(1, "No One")]


def test_ticks_under_no_header_make_no_tag():
    assert "missing" in rejections("levels", "ID,B.1,,B.3\nE1,1,x,1\n")[1, "Column 3"]


def test_an_id_and_a_name_must_agree():
    assert "different people" in rejections("levels", "ID,Name,B.1\nE1,Ben Okafor,2\n")[2, "Name"]


def test_a_row_that_deletes_is_not_taken_for_a_level():
    assert list(rejections("levels", "mode;skill_id;login;skill_level\nDELETE;B.1;E1;2\n")) == [(2, "mode")]


def test_ticks_make_new_tags_with_a_warning_but_usual_columns_do_not():
    plan = load("levels", "ID,Active,Rust,Tag: SQL\nE1,yes,x,3\nE2,yes,no,\n")
    assert stored() == {("E1", "Rust:1"), ("E2", "Rust:0"), ("E1", "SQL:1")}
    assert "Rust" in plan.warnings[0] and not Tag.objects.filter(name="Active").exists()


def test_an_undated_matrix_says_when_a_dated_level_outranks_it(ana):
    factories.holds(ana, "B.1:1", date="2025-01-01")
    assert "no date" in load("levels", "ID,B.1\nE1,3\n").flags[0].reason
    assert not load("levels", "ID,B.1,Date\nE1,3,2025-06-01\n").flags


def test_a_table_of_something_else_is_refused():
    with pytest.raises(Refused, match="no column"):
        load("levels", "Name,Town\nAna Silva,Porto\n")


@pytest.mark.parametrize("shape", ["junk above", "transposed", "packed without header"])
def test_a_matrix_is_previewed_and_imported_in_the_browser(shape, hr, as_user, run_jobs):
    client, file = as_user(hr), SimpleUploadedFile("matrix.csv", SHAPES[shape].encode())
    preview = client.post(reverse("imports"), {"kind": "levels", "file": file}, follow=True)
    assert preview.context["report"]["counts"]["created"] == 4 and not stored()
    with run_jobs():
        client.post(reverse("import_apply", args=[preview.context["upload"].pk]))
    assert stored() == EXPECTED


@pytest.mark.parametrize(("place", "level"), [("first", "B.1:3"), ("second", "B.1:2")])
@pytest.mark.parametrize("file", ["Name,B.1\nAna Silva,3/2\n", "Name,Skill,Level\nAna Silva,B.1,3/2\n"])
def test_an_option_says_which_number_of_a_pair_is_the_level(file, place, level):
    load("levels", file, level_in_pair=place)
    assert stored() == {("E1", level)}


def test_a_date_for_the_file_goes_to_the_levels_without_their_own():
    file = "ID,B.1,Date\nE1,3,2025-06-01\nE2,2,\n"
    assert load("levels", file, dry_run=True).asks == ["date"]
    load("levels", file, date="2025-03-31")
    days = LevelRecord.objects.order_by("person__ident").values_list("date", flat=True)
    assert list(map(str, days)) == ["2025-06-01", "2025-03-31"]
    assert counts(load("levels", file, date="2025-03-31")) == (0, 0, 2)
    for wrong, words in (("31 March", "year, month and day"), ("2999-01-01", "still to come")):
        with pytest.raises(Refused, match=words):
            load("levels", file, date=wrong)
