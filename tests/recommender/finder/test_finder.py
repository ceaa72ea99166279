import pytest
from django.urls import reverse

from core.models import Job
from lms.models import Person
from recommender import api
from recommender.finder.scarcity import sole_holders
from tests import factories

pytestmark = pytest.mark.django_db


@pytest.fixture
def role(db):
    factories.learning_object(minutes=60, teaches=["B.3:1"])
    factories.learning_object(minutes=600, teaches=["B.3:2"])
    factories.learning_object(minutes=30, teaches=["Java"])
    for name, held, source in [
        ("Fits", ["B.3:2", "Java"], "confirmed"),
        ("Lacks Java", ["B.3:3"], "confirmed"),
        ("Lacks level", ["B.3:1", "Java"], "confirmed"),
        ("Claims", ["B.3:2", "Java"], "self"),
        ("Blank", [], "self"),
    ]:
        factories.holds(factories.person(name, department="Lab"), *held, source=source)
    factories.holds(factories.person("Left", department="Lab", is_active=False), "B.3:4", "Java")
    return factories.profile("Tester", ["B.3:2", "Java"])


BY_FIT = [("Fits", None), ("Lacks Java", 30), ("Lacks level", 600), ("Blank", 690), ("Claims", 0)]
BY_HOURS = [("Fits", None), ("Claims", 0), ("Lacks Java", 30), ("Lacks level", 600), ("Blank", 690)]


def listed(response):
    return [(row["person"].name, row["path"] and row["path"].minutes) for row in response.context["rows"]]


@pytest.fixture
def find(hr, as_user):
    return lambda **query: as_user(hr).get(reverse("finder"), {"department": "Lab", **query})


def test_only_confirmed_levels_fit_and_hours_are_the_planners(role, find):
    response = find(profile=role.pk)
    assert listed(response) == BY_FIT
    assert (response.context["fitting"], response.context["unassessed"]) == (1, 2)
    for name, minutes in BY_FIT[1:]:
        assert api.plan_for(Person.objects.get(name=name), role).path.minutes == minutes


def test_rungs_and_tags_need_no_role(role, find):
    rung = f"{factories.competence('B.3').pk}:2"
    assert listed(find(rungs=rung, tags=factories.tag("Java").pk, sort="hours")) == BY_HOURS
    assert find(tags=factories.tag("Java").pk).context["fitting"] == 2


def test_who_cannot_get_there_comes_last_however_few_the_hours(role, find):
    factories.holds(Person.objects.get(name="Blank"), "Cobol")
    response = find(profile=role.pk, tags=factories.tag("Cobol").pk, sort="hours")
    assert listed(response)[:2] == [("Blank", 690), ("Fits", 0)]
    assert b"cannot teach it all" in response.content


def test_many_people_are_ordered_by_a_job_which_says_when_it_is_outdated(
    role, find, hr, as_user, run_jobs, monkeypatch
):
    monkeypatch.setattr("recommender.finder.search.AT_ONCE", 2)
    before = find(profile=role.pk, sort="hours")
    assert before.context["unranked"] and listed(before) == BY_FIT
    with run_jobs():
        as_user(hr).post(f"{reverse('finder_rank')}?profile={role.pk}&department=Lab&q=Claims")
    job = Job.objects.get()
    assert "Claims" not in str([job.params, job.result, job.next_url])
    after = as_user(hr).get(job.get_absolute_url(), follow=True)
    assert listed(after) == BY_HOURS and not after.context["outdated"]
    factories.holds(Person.objects.get(name="Blank"), "B.3:2")
    assert find(profile=role.pk, sort="hours").context["outdated"]


def test_held_by_one(role, hr, as_user):
    blank = Person.objects.get(name="Blank")
    factories.holds(blank, "Cobol", "C.1:0")
    factories.holds(hr, "Cobol", source="self")
    factories.holds(hr, "Cobol", date="2020-01-01", expires="2021-01-01")
    Person.objects.filter(pk=hr.pk).update(profile=factories.profile(asks=["B.3:3"]))

    def found(**options):
        return [
            (each.skill.name, each.person.name, each.next_level, each.asked_of)
            for each in sole_holders(Person.objects.all(), **options)
        ]

    assert found() == [("Cobol", "Blank", 0, 0)]
    assert found(top_levels=True) == [("Testing", "Lacks Java", 2, 1), ("Cobol", "Blank", 0, 0)]
    assert not as_user(hr).get(reverse("held_by_one"), {"q": "Fits"}).context["page"]
