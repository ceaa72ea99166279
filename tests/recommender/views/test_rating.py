from django.urls import reverse

from lms.levels import holdings_of
from lms.models import LearningObject
from tests import factories
from tests.recommender.views.reading import press, steps, text

RATE = "/plan/rate/"


def field(code):
    return f"competence-{factories.competence(code).pk}"


def test_a_first_rating_shortens_the_plan(lena, worked_example):
    worked_example.level_records.all().delete()
    assert "Level 2: I work on my own" in text(lena.get(RATE))
    answers = {field("B.1"): 2, field("B.3"): 0, "tags": [factories.tag("Java").pk]}
    response = lena.post(RATE, answers, follow=True)
    assert steps(response) == ["d", "e"]
    assert "It rests on self-ratings" in text(response)
    assert "Rate myself in two minutes" not in text(response)
    lena.post(RATE, answers)
    assert worked_example.level_records.count() == 3


def test_a_confirmed_level_is_shown_and_not_asked(lena):
    response = lena.get(RATE)
    assert field("B.1") not in response.context["form"].fields
    assert "Application Development (B.1): level 1" in text(response)


def test_a_level_that_does_not_exist_stores_nothing(lena, worked_example):
    assert "Nothing was saved" in text(lena.post(RATE, {field("B.3"): 9}))
    assert worked_example.level_records.count() == 1


def test_saving_the_form_does_not_turn_a_completion_into_a_rating(lena, worked_example):
    press(lena, "d", state="completed")
    lena.post(RATE, {field("B.3"): lena.get(RATE).context["form"][field("B.3")].initial})
    press(lena, "d", "undo_step")
    assert holdings_of(worked_example).competence(factories.competence("B.3").pk).level == 0


def test_someone_without_a_target_rates_for_all_roles(employee, as_user):
    response = as_user(employee).get(RATE, follow=True)
    assert {field("A.1"), field("B.1")} <= set(response.context["form"].fields)


def test_unread_languages_leave_the_plan(lena):
    address = reverse("my_languages")
    assert "The catalogue names no languages" in text(lena.get(address))
    LearningObject.objects.filter(ident="k2").update(language="es")
    assert "Spanish" in text(lena.get(address))
    assert steps(lena.post(address, {"unread": ["es"]}, follow=True)) == ["b", "d", "e"]
    assert steps(lena.post(address, {}, follow=True)) == ["k2", "d", "e"]
