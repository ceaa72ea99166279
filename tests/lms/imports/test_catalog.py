import pytest

from core.access import SYSTEM
from core.errors import Refused
from lms.exports import export_table
from lms.models import Course, LearningObject, Mark, TagMark
from tests import factories
from tests.lms.imports.files import counts, exported, load, rejections

pytestmark = pytest.mark.django_db


def test_an_absent_column_leaves_its_field_and_an_empty_cell_clears_it():
    factories.learning_object("a", 90, ["B.1:1", "Java"], ["Git"], provider="Acme", price=10)
    assert counts(load("catalog", "id,competences,price\na,Testing:2; b.1:1,\n")) == (0, 1, 0)
    assert exported("catalog", "provider", "minutes", "price", "competences", "tags", "uses") == [
        ("Acme", "90", "", "B.1:1;B.3:2", "Java", "Git")
    ]


def test_a_mark_that_a_file_repeats_is_no_longer_a_proposal():
    factories.learning_object("a", teaches=["B.1:1", "B.3:1", "Java"], uses=["Git"])
    Mark.objects.update(proposed=True)
    load("catalog", "id,competences,tags\na,B.1:1;B.1:2,GIT\n")
    assert sorted(Mark.objects.values_list("level", "proposed")) == [(1, False), (2, False)]
    assert exported("catalog", "tags", "uses") == [("Git", "")]


def test_an_export_confirms_no_proposal_and_a_file_only_those_that_it_names():
    factories.learning_object("a", teaches=["B.1:1", "Java"], uses=["Git"])
    Mark.objects.update(proposed=True)
    TagMark.objects.update(proposed=True)
    assert counts(load("catalog", export_table("catalog", by=SYSTEM))) == (0, 0, 1)
    plan = load("catalog", "id,tags\na,java\n")
    assert counts(plan) == (0, 1, 0) and "count for every role from now on: 1." in plan.remarks[0]
    assert dict(TagMark.objects.values_list("tag__name", "proposed")) == {"Java": False, "Git": True}
    assert Mark.objects.get().proposed
    assert counts(load("catalog", "id,tags\na,java\n")) == (0, 0, 1)


def test_an_odd_value_is_flagged_and_loses_nothing():
    factories.learning_object("a", 90, price=10, currency="USD", rating=4)
    plan = load("catalog", "id,title,minutes,price,currency\na,Object a,soon,ask us,EUR\nb,New,,5,Zorkmid\n")
    assert {(flag.row, flag.column) for flag in plan.flags} == {
        (2, "minutes"), (2, "price"), (3, "minutes"), (3, "price"), (3, "currency")
    }  # fmt: skip
    assert exported("catalog", "minutes", "price", "currency") == [("90", "10.00", "USD"), ("", "", "")]


def test_what_would_change_a_plan_is_rejected():
    found = rejections(
        "catalog",
        "title,competences,activist,retired\nA,B.2:1,,\nB,Z.9:1,,\nC,B.1,,\nD,,9,\nE,,,maybe\n,,3,\n",
    )
    assert [column for _row, column in found] == [*["competences"] * 3, "activist", "retired", "title"]
    assert "its levels are 2, 3, 4" in found[2, "competences"]


def test_one_providers_file_never_overwrites_anothers():
    load("catalog", "id,title,url\n1,Java,https://example.com/1\n", provider="Acme")
    assert "Name the provider" in rejections("catalog", "id,title\n1,Knitting\n")[2, "id"]
    assert "Acme" in rejections("catalog", "title,url\nX,https://example.com/1\n", provider="Other")[2, "url"]
    assert counts(load("catalog", "id,title\n1,Knitting\n", provider="Other")) == (1, 0, 0)
    assert "Acme, Other" in rejections("catalog", "id,tags\n1,Java\n")[2, "id"]
    assert counts(load("catalog", "id,title\n1,Java 2\n", provider="ACME")) == (0, 1, 0)


def test_the_last_of_repeated_rows_stands():
    text = "id,title,minutes\n1,Old,30\n1,New,60\n"
    plan = load("catalog", text)
    assert (counts(plan), [repeat.row for repeat in plan.repeats]) == ((1, 0, 0), [2])
    assert counts(load("catalog", text)) == (0, 0, 1)
    assert exported("catalog", "title", "provider") == [("New", "In-house")]


def test_rows_without_ids_match_by_link_and_then_by_title():
    text = "title,url\nA,https://example.com/a\nB,https://example.com/all\nC,https://example.com/all\nD,\n"
    assert counts(load("catalog", text)) == (4, 0, 0)
    assert counts(load("catalog", text.replace("A,", "Renamed,"))) == (0, 1, 3)
    assert counts(load("catalog", "title,url\nC,https://example.com/all\n")) == (0, 0, 1)
    assert len(set(exported("catalog", "id"))) == 4


def test_naming_the_provider_later_refiles_objects_that_match_by_link():
    text = "title,url\nA,https://example.com/a\n"
    load("catalog", text)
    assert counts(load("catalog", text, provider="Acme")) == (0, 1, 0)
    assert exported("catalog", "provider") == [("Acme",)]


def test_course_is_the_title_where_nothing_else_is():
    load("catalog", "Course,Duration\nJava,90\n")
    assert exported("catalog", "title", "course") == [("Java", "")] and not Course.objects.exists()


def test_parts_without_a_position_follow_in_file_order():
    text = "id,title,course,position\nb,B,Track,\na,A,track,1\nc,C,Track,\n"
    load("catalog", text)
    assert exported("catalog", "id", "position") == [("b", "2"), ("a", "1"), ("c", "3")]
    assert Course.objects.count() == 1 and counts(load("catalog", text)) == (0, 0, 3)
    load("catalog", "id,course,position\nb,,\n")
    assert exported("catalog", "course", "position")[0] == ("", "")


def test_an_estimate_stays_one_until_the_minutes_change():
    load("catalog", "id,title,duration\n1,Java,1 - 3 Months\n")
    assert counts(load("catalog", "id,minutes\n1,2080\n")) == (0, 0, 1)
    assert LearningObject.objects.get().minutes_estimated
    load("catalog", "id,minutes\n1,600\n")
    assert not LearningObject.objects.get().minutes_estimated


def test_hours_beside_minutes_are_not_read_as_minutes_alone():
    with pytest.raises(Refused, match="both hours and minutes"):
        load("catalog", "title,hours,minutes\nJava,1,30\n")


def test_a_semicolon_file_with_decimal_commas():
    load("catalog", "Titel;Dauer (Std);Preis (€)\nJava;1,5;1.299\nGo;2;19,90\n")
    assert exported("catalog", "minutes", "price", "currency") == [
        ("90", "1299.00", "EUR"),
        ("120", "19.90", "EUR"),
    ]


def test_a_price_that_contradicts_its_currency_is_unknown():
    plan = load("catalog", "title,minutes,price,currency\nJava,90,$20,EUR\nGo,90,$20,CAD\n")
    assert [(flag.row, flag.column) for flag in plan.flags] == [(2, "price")]
    assert exported("catalog", "price", "currency") == [("", ""), ("20.00", "CAD")]
