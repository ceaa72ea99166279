import pytest

from lms.levels import holdings_of
from tests import factories
from tests.lms.imports.files import counts, exported, load, rejections

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def ana(db):
    return factories.person("Ana", ident="007", email="ana@example.com")


def test_an_undated_level_stays_undated_and_is_older(ana):
    load("levels", "person,competence,level,date\nAna@example.com,B.1,1,2020-01-01\n007,B.1,3,\n")
    assert exported("levels", "person", "date", "source") == [
        ("007", "2020-01-01", "confirmed"),
        ("007", "", "confirmed"),
    ]
    assert holdings_of(ana).competence(factories.competence("B.1").pk).confirmed == 1


def test_the_same_day_and_source_is_the_same_record():
    load("levels", "person,competence,level,date\n007,B.1,1,2024-03-14\n")
    plan = load(
        "levels", "person,competence,level,date,source\n007,B.1,2,14/03/2024,\n007,B.1,3,14/03/2024,Self\n"
    )
    assert counts(plan) == (1, 1, 0) and exported("levels", "level") == [("2",), ("3",)]


def test_a_level_that_the_competence_does_not_define_is_taken():
    assert load("levels", "person,competence,level\n007,B.2,1\n007,B.1,5\n007,B.3,0\n").created == 3


def test_tags_match_whatever_their_case():
    load("levels", "person,tag\n007,Java\n")
    assert counts(load("levels", "person,tag\n007,JAVA\n")) == (0, 0, 1)


def test_an_ambiguous_date_needs_an_order():
    text = "person,tag,date\n007,Java,01/02/2024\n"
    assert "day/month" in rejections("levels", text)[2, "date"]
    load("levels", text, date_order="mdy")
    assert exported("levels", "date") == [("2024-01-02",)]


def test_nobody_confirms_their_own_level(hr):
    text = f"person,competence,level,source\n{hr.ident},B.1,3,confirmed\n{hr.ident},B.1,3,self\n"
    assert list(rejections("levels", text, hr)) == [(2, "person")]


def test_rejections():
    found = rejections(
        "levels",
        "person,competence,level,tag,date,expires,source\n7,B.1,1,,,,\n007,B.1,6,,,,\n007,B.1,,,,,\n007,B.1,2.5,,,,\n"
        "007,B.1,1,Java,,,\n007,B.1,1,,2024-03-01,2023-03-01,\n007,B.1,1,,,,rumour\n",
    )
    assert [column for _row, column in found] == ["person", *["level"] * 3, "tag", "expires", "source"]
