import pytest

from lms.models import Competence, Framework, Profile
from tests.lms.imports.files import counts, exported, load, rejections
from tests.needs import shared

pytestmark = pytest.mark.django_db


def rows_of(name, *columns):
    return [row[1:] for row in exported("profiles", "profile", *columns) if row[0] == name]


def test_the_papers_profile():
    assert counts(load("profiles", shared("ecf/middle_java_developer.csv"))) == (8, 0, 0)
    profile = Profile.objects.get(name="Middle Java developer")
    assert (profile.requirements.count(), profile.tags.count(), profile.threshold) == (5, 3, 80)


def test_a_shipped_role_is_updated_and_keeps_its_other_rows():
    before = rows_of("Developer", "competence", "rank")
    text = "profile,competence,level,stack,threshold\ndeveloper,Application Development,e-2,Java,0.9\n"
    assert counts(load("profiles", text)) == (0, 1, 0)
    assert rows_of("Developer", "competence", "rank") == before
    assert rows_of("Developer", "level", "stack", "threshold")[0] == ("2", "Java", "90%")
    load("profiles", "profile,competence,stack\nDeveloper,B.1,\n")
    assert rows_of("Developer", "level", "stack")[0] == ("2", "")


def test_rows_without_a_rank_follow_in_file_order():
    load("profiles", "profile,competence,level,rank\nX,B.3,1,\nX,B.1,1,1\nX,B.5,1,\n")
    assert rows_of("X", "competence", "rank") == [("B.1", "1"), ("B.3", "2"), ("B.5", "3")]


def test_rejections():
    found = rejections(
        "profiles",
        "profile,competence,level,tag,threshold\n"
        "X,B.1,1,,80\nX,B.2,1,,\nX,B.3,,,\nX,B.5,1,Java,\nX,,,,80\nX,,,Go,70%\n,B.1,1,,\n",
    )
    assert list(found) == [
        (3, "level"),
        (4, "level"),
        (5, "tag"),
        (6, "competence"),
        (7, "threshold"),
        (8, "profile"),
    ]
    assert "its levels are 2, 3, 4" in found[3, "level"]


def test_codes_outside_ecf_are_qualified():
    for slug in ("digcomp", "own"):
        framework = Framework.objects.create(slug=slug, name=slug)
        Competence.objects.create(framework=framework, code="1.1", name="Searching")
    assert (
        "digcomp/1.1, own/1.1"
        in rejections("profiles", "profile,competence,level\nX,1.1,1\n")[2, "competence"]
    )
    load("profiles", "profile,competence,level\nX,digcomp/1.1,1\n")
    assert rows_of("X", "competence") == [("digcomp/1.1",)]
