import pytest
from django.urls import reverse

from lms.models import LearningObject, Profile, Progress
from tests.recommender.views.reading import press, steps, text


def test_completing_a_step_says_what_changed(lena):
    response = press(lena, "k2", state="completed")
    assert steps(response) == ["d", "e"]
    assert (
        "You completed “Object k2”. Your match went from 20% to 40%. "
        "Study time left went from 5 h to 2 h 30 min. Undo"
    ) in text(response)
    assert b"<html" not in response.content


def test_declining_finds_another_way_and_keeps_the_reason(lena):
    response = press(lena, "k2", state="declined", note="Too basic")
    assert "New in the plan: Object b." in text(response)
    assert "Object k2 Declined Too basic" in text(lena.get(reverse("my_history")))


def test_declining_the_last_way_says_what_is_lost(lena):
    for ident in ["k2", "b"]:
        press(lena, ident, state="declined")
    assert "Now out of reach: Application Development, level 2" in text(press(lena, "a", state="declined"))


@pytest.mark.parametrize("state", Progress.State.values)
def test_each_button_can_be_undone(lena, worked_example, state):
    press(lena, "d", state=state)
    assert worked_example.progress.get().state == state
    assert steps(press(lena, "d", "undo_step")) == ["k2", "d", "e"]
    assert not worked_example.progress.exists()
    assert worked_example.level_records.count() == 1


def test_history_undoes_too(lena, worked_example):
    press(lena, "d", state="known")
    assert press(lena, "d", "undo_in_history").url == reverse("my_history")
    assert "Nothing here yet" in text(lena.get(reverse("my_history")))


def test_a_stale_button_does_not_overwrite_a_completion(lena, worked_example):
    press(lena, "d", state="completed")
    assert "no longer in your plan" in text(press(lena, "d", state="started"))
    assert worked_example.progress.get().state == "completed"
    Profile.objects.update(retired=True)
    assert press(lena, "e", state="started")["HX-Refresh"] == "true"


def test_a_started_step_that_was_retired_can_still_be_completed(lena, worked_example):
    press(lena, "d", state="started")
    LearningObject.objects.filter(ident="d").update(retired=True)
    assert "Started, but no longer planned" in text(lena.get(reverse("my_plan")))
    press(lena, "d", state="completed")
    assert worked_example.progress.get().state == "completed"


@pytest.mark.parametrize("data", [{}, {"state": "won"}, {"state": "declined", "note": "x" * 501}])
def test_bad_input_stores_nothing(lena, data):
    assert press(lena, "d", **data).status_code == 400
    assert not Progress.objects.exists()


def test_buttons_work_without_scripts(lena):
    address = reverse("mark_step", args=[LearningObject.objects.get(ident="d").pk])
    page = text(lena.post(address, {"state": "started"}, follow=True))
    assert "You started “Object d”." in page and "Next step Object d Started" in page
