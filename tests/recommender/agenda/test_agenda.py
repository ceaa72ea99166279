import datetime as dt
from collections import Counter
from itertools import pairwise

import pytest
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st
from icalendar import Calendar

from recommender.agenda.models import StudyWeek
from recommender.agenda.spreading import spread
from tests import factories

MONDAY, NINE = dt.date(2027, 1, 4), dt.time(9)
TITLE = "Tests; <b>all</b>, of them\r\nBEGIN:VEVENT"


@given(
    st.lists(st.integers(0, 900), max_size=6), st.integers(30, 800), st.sets(st.integers(0, 6), min_size=1)
)
def test_every_minute_is_placed_in_order_and_weeks_are_filled(steps, weekly, days):
    sittings = list(spread(steps, weekly, days, NINE, MONDAY))
    by_step, by_week = Counter(), Counter()
    for sitting in sittings:
        by_step[sitting.step] += sitting.minutes
        by_week[(sitting.start.date() - MONDAY).days // 7] += sitting.minutes
        assert sitting.start.weekday() in days
    assert [by_step[index] for index in range(len(steps))] == steps
    full, rest = divmod(sum(steps), weekly)
    assert list(by_week.values()) == [weekly] * full + [rest] * bool(rest)
    for first, second in pairwise(sittings):
        assert first.step <= second.step
        assert first.start + dt.timedelta(minutes=first.minutes) <= second.start


def test_an_endless_plan_stops_at_five_years():
    assert len(list(spread([10**9], 30, [0], NINE, MONDAY))) == 260


@pytest.fixture
def learner(employee):
    taken = factories.learning_object(minutes=400, teaches=["B.3:1"])
    taken.title = TITLE
    taken.save()
    employee.profile = factories.profile(asks=["B.3:1"])
    employee.save()
    return employee


def test_the_calendar_follows_the_learners_own_week(learner, as_user):
    client, page = as_user(learner), reverse("plan_agenda", args=[learner.pk])
    assert page in client.get(reverse("my_plan")).text
    shown = client.post(page, {"hours": 3, "days": [2], "starts_at": "14:30"}, follow=True)
    events = Calendar.from_ical(client.get(reverse("plan_calendar")).content).walk("VEVENT")
    assert [event.duration.seconds // 60 for event in events] == [180, 180, 40]
    assert {(event.start.weekday(), event.start.time()) for event in events} == {(2, dt.time(14, 30))}
    assert events[0]["summary"].split() == [*TITLE.split(), "(1/3)"]
    assert shown.context["ends"] == events[-1].start.date()
    assert "&lt;b&gt;all" in shown.text


@pytest.mark.parametrize(
    "wrong", [{"hours": 0}, {"hours": "nan"}, {"days": []}, {"days": [7]}, {"hours": 40}]
)
def test_an_impossible_week_is_refused(learner, as_user, wrong):
    week = {"hours": 3, "days": [2], "starts_at": "14:30"} | wrong
    assert as_user(learner).post(reverse("plan_agenda", args=[learner.pk]), week).context["form"].errors
    assert not StudyWeek.objects.exists()


def test_a_manager_prints_but_does_not_set_the_week(learner, manager, as_user):
    page, client = reverse("plan_agenda", args=[learner.pk]), as_user(manager)
    assert "Update the dates" not in client.get(page).text
    assert client.post(page, {"hours": 3, "days": [2], "starts_at": "14:30"}).status_code == 404


def test_without_a_target_role_it_says_so(employee, as_user):
    assert "no plan without a target role" in as_user(employee).get(reverse("plan_calendar")).text
