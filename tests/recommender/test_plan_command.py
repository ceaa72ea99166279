import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from lms.models import LearningObject
from tests import factories
from tests.needs import shared

pytestmark = pytest.mark.django_db


def run(*arguments):
    out, err = StringIO(), StringIO()
    call_command(*arguments, stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


def plans(*arguments):
    return [json.loads(line) for line in run("plan", *arguments, "--json")[0].splitlines()]


def test_one_person_as_json(worked_example):
    worked_example.profile.tags.add(factories.tag("Kotlin"))
    expected = {
        "person": "007",
        "profile": "Java developer",
        "minutes": 300,
        "proven": True,
        "steps": ["k2", "d", "e"],
        "uncovered": ["Kotlin"],
    }
    for who in ("007", worked_example.email.upper()):
        [line] = plans(who)
        assert {key: line[key] for key in expected} == expected
        assert line["seconds"] > 0


def test_another_profile_and_objective(worked_example):
    factories.profile("Tester", ["B.3:1"])
    assert plans("007", "--profile", "tester")[0]["steps"] == ["d"]
    assert plans("007", "--objective", "paper")[0]["steps"] == ["a", "e"]
    assert plans("007", "--objective", "fit")[0]["minutes"] == 300


def test_text_gives_the_reasons(worked_example):
    text, _ = run("plan", "007")
    assert "3 steps, 5 h of study, 3 of unknown price. Proven shortest." in text
    assert "teaches Application Development, level 2 (B.1:2); Java" in text
    assert "opens step 3" in text
    assert "skips, as known, Object k1" in text


def test_all_leaves_out_those_who_left_or_have_no_target(worked_example):
    factories.person(ident="new", profile=worked_example.profile)
    factories.person(profile=worked_example.profile, is_active=False)
    factories.person(ident="aimless")
    assert [(line["person"], line["minutes"]) for line in plans("--all")] == [("007", 300), ("new", 420)]
    assert "1 of 3" in run("plan", "--all")[1]
    assert len(plans("--all", "--profile", "Java developer")) == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nobody"], "Nobody has the id"),
        (["aimless"], "--profile"),
        (["007", "--profile", "Java develper"], "Did you mean “Java developer”"),
        (["007", "--objective", "cheapest"], "known price"),
        (["007", "--all"], "not allowed with"),
        ([], "is required"),
    ],
)
def test_mistakes_are_named(worked_example, arguments, message):
    factories.person(ident="aimless")
    with pytest.raises(CommandError, match=message):
        run("plan", *arguments)


def test_a_middle_java_developer_on_the_pluralsight_catalogue():
    run("import", "catalog", shared("catalogs/pluralsight_courses.csv"))
    run("import", "catalog", shared("catalogs/pluralsight_marks.csv"))
    run("import", "profiles", shared("ecf/middle_java_developer.csv"))
    [line] = plans(factories.person().ident, "--profile", "Middle Java developer")
    assert (len(line["steps"]), line["minutes"], line["proven"], line["uncovered"]) == (
        7,
        1621,
        True,
        ["B.5:3"],
    )
    assert not LearningObject.objects.filter(ident__in=line["steps"], retired=True).exists()
