import pytest

from core.access import SYSTEM
from core.models import AuditEntry
from lms.exports import export_table
from lms.models import Person
from tests import factories
from tests.lms.imports.files import SAMPLES, counts, exported, load, rejections

pytestmark = pytest.mark.django_db


def test_people_arrive_with_their_managers_and_cannot_yet_sign_in():
    load("people", SAMPLES / "people.csv")
    ana = Person.objects.get(ident="007")
    assert (ana.manager.ident, ana.profile.name, ana.activist) == ("E3", "Developer", 62.5)
    assert ana.manager.is_hr and not ana.has_usable_password()


def test_style_scores_are_neither_exported_nor_wiped():
    load("people", "id,name,activist\n1,Ana,62.5\n")
    load("people", "id,activist\n1,\n")
    assert Person.objects.get().activist == 62.5
    assert b"activist" not in export_table("people", by=SYSTEM)


def test_without_an_id_the_address_is_the_key():
    load(
        "people",
        "First name,Name,E-Mail,Reports to\n"
        "Ana,Example,Ana@Example.com,BEN@example.com\nBen,B,ben@example.com,\n",
    )
    ana = Person.objects.get(email="ana@example.com")
    assert (ana.name, ana.manager.name) == ("Ana Example", "Ben B")
    assert counts(load("people", "email,department\nana@example.com,Sales\n")) == (0, 1, 0)


def test_someone_added_without_an_id_takes_the_files():
    ana = Person.objects.create(name="Ana", email="ana@example.com")
    assert counts(load("people", "id,email\nE1,ana@example.com\n")) == (0, 1, 0)
    assert Person.objects.get(ident="E1") == ana
    assert "belongs to Ana" in rejections("people", "id,name,email\nE2,Other,ana@example.com\n")[2, "email"]


def test_two_people_can_swap_addresses():
    load("people", "id,name,email\n1,A,a@example.com\n2,B,b@example.com\n")
    load("people", "id,email\n1,b@example.com\n2,a@example.com\n")
    assert exported("people", "email") == [("b@example.com",), ("a@example.com",)]


def test_a_cycle_is_rejected_with_whoever_depends_on_it():
    text = "id,name,manager\n1,A,2\n2,B,1\n3,C,1\n4,D,4\n5,E,nobody\n6,F,\n"
    found = rejections("people", text)
    assert [row for row, _column in found] == [2, 3, 4, 5, 6] and "A → B → A" in found[2, "manager"]
    load("people", text, skip_rejected=True)
    assert exported("people", "id") == [("6",)]


def test_a_cycle_through_stored_people_is_rejected(manager, employee):
    assert "cycle" in rejections("people", f"id,manager\n{manager.ident},{employee.ident}\n")[2, "manager"]
    assert not rejections("people", f"id,manager\n{manager.ident},{employee.ident}\n{employee.ident},\n")


@pytest.mark.parametrize(
    ("column", "value"), [("email", "mine@example.com"), ("active", "no"), ("role", "teacher")]
)
def test_hr_cannot_change_an_administrator(hr, administrator, column, value):
    text = f"id,{column}\n{administrator.ident},{value}\n"
    assert "administrator" in next(iter(rejections("people", text, hr).values()))
    assert load("people", text, factories.person(is_superuser=True)).updated == 1


def test_hr_cannot_take_an_administrators_address_or_make_one(hr):
    root = Person.objects.create(name="Root", email="root@example.com", is_superuser=True)
    for text in (
        f"id,email\n{hr.ident},{root.email}\n",
        f"id,email\nnew,{root.email}\n",
        f"id,role\n{hr.ident},admin\n",
    ):
        assert rejections("people", text, hr)
    assert load("people", f"id,is_superuser\n{hr.ident},yes\n", hr).ignored == ["is_superuser"]
    assert counts(load("people", export_table("people", by=hr), hr)) == (0, 0, 2)


def test_a_change_of_rights_is_audited_by_person(hr):
    ana = factories.person()
    load("people", f"id,role\n{ana.ident},HR; teacher\n", hr)
    assert AuditEntry.objects.get(subject=ana).changes == {
        "fields": {"is_hr": [False, True], "is_teacher": [False, True]}
    }


def test_rejections():
    found = rejections(
        "people", "id,name,email,profile,role\n,A,,,\n2,,,,\n3,C,c@,,\n4,D,,Wizard,\n5,E,,,Developer\n"
    )
    assert [column for _row, column in found] == ["id", "name", "email", "profile", "role"]


def test_all_zero_style_scores_are_rejected():
    file = "id,name,activist,reflector,theorist,pragmatist\n1,Ana,0,0,0,0\n2,Ben,0,0,0,5\n"
    assert list(rejections("people", file)) == [(2, "activist")]
