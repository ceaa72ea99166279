import pytest
from django.urls import reverse

from core.models import AuditEntry
from lms.actions.progress import set_progress, undo_progress
from recommender.finding import actions, api
from tests import factories
from tests.recommender.views.reading import text


@pytest.fixture
def course(employee):
    made = factories.learning_object(rating=4)
    set_progress(employee, made, "completed", by=employee)
    return made


def quality():
    (only,) = api.rank_objects(api.Taste.of([None] * 4))
    return only.parts[1].score


def rate(client, course, stars):
    return client.post(reverse("rate_object", args=[course.pk]), {"stars": stars})


def test_a_second_rating_replaces_the_first(course, as_user, employee):
    assert quality() == 4
    rate(as_user(employee), course, 1)
    assert quality() == 3.4
    rate(as_user(employee), course, 5)
    assert quality() == 4.2
    assert [entry.changes for entry in AuditEntry.objects.filter(verb="rated")] == [{}, {}]


def test_it_takes_a_completion_and_one_to_five_stars(course, as_user, employee, colleague):
    set_progress(colleague, course, "started", by=colleague)
    assert b"once you have completed it" in rate(as_user(colleague), course, 5).content
    for stars in ("0", "6", "4.5", "", "9" * 5000):
        assert b"from 1 to 5" in rate(as_user(employee), course, stars).content
    assert quality() == 4


@pytest.mark.parametrize(
    "take_back",
    [
        lambda person, course: undo_progress(person, course, by=person),
        lambda person, course: set_progress(person, course, "started", by=person),
        lambda person, course: person.delete(),
    ],
)
def test_a_rating_goes_with_its_completion(course, employee, take_back):
    actions.rate(employee, course, 1, by=employee)
    assert quality() == 3.4
    take_back(employee, course)
    assert quality() == 4


def test_others_see_an_average_once_three_have_rated(course, as_user, hr):
    pages = []
    for stars in (2, 4, 5):
        rater = factories.person()
        set_progress(rater, course, "completed", by=rater)
        actions.rate(rater, course, stars, by=rater)
        pages.append(text(as_user(hr).get(course.get_absolute_url())))
    assert "2 ratings so far" in pages[1]
    assert "3.7 out of 5, from 3 people" in pages[2]


def test_the_learners_plan_asks_until_it_is_rated(course, as_user, employee, manager):
    employee.profile = factories.profile(asks=["B.1:1"])
    employee.save()
    client = as_user(employee)
    assert "How was it?" in text(client.get(reverse("my_plan")))
    assert "How was it?" not in text(as_user(manager).get(reverse("person_plan", args=[employee.pk])))
    rate(client, course, 3)
    assert "How was it?" not in text(client.get(reverse("my_plan")))
    assert "Your rating" in text(client.get(course.get_absolute_url()))
