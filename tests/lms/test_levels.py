import datetime as dt

import pytest
from django.utils import timezone

from core.errors import NotAllowed, Refused
from lms.actions.levels import confirm_levels, rate_self
from lms.actions.progress import set_progress, undo_progress
from lms.levels import Evidence, holdings_of, standing
from lms.models import Company, LevelRecord
from tests import factories


def day(number):
    return dt.date(2026, 1, number) if number else None


def record(source, level, date=None, expires=None):
    if source == "known":
        return Evidence(level, "self", day(date), learning_object_id=1)
    return Evidence(level, source, day(date), day(expires))


@pytest.mark.parametrize(
    ("history", "level", "confirmed"),
    [
        pytest.param([("self", 3, 1), ("self", 2, 2)], 2, None, id="the latest self-rating"),
        pytest.param([("confirmed", 1, 1), ("self", 3, 2)], 1, 1, id="confirmed beats self-rated"),
        pytest.param([("confirmed", 1, 1), ("completion", 2, 2)], 2, 1, id="a later completion raises"),
        pytest.param([("completion", 3, 1), ("confirmed", 1, 2)], 1, 1, id="an earlier one does not"),
        pytest.param([("confirmed", 3, 1), ("completion", 1, 2)], 3, 3, id="nor does one lower"),
        pytest.param([("confirmed", 1, 1), ("confirmed", 3)], 1, 1, id="undated is oldest"),
        pytest.param([("confirmed", 0, 1)], 0, 0, id="none is an assessment"),
        pytest.param([("confirmed", 1, 1), ("known", 2, 2)], 2, 1, id="already known raises"),
        pytest.param([("known", 2, 1), ("self", 1, 2)], 1, None, id="until the next self-rating"),
        pytest.param([("confirmed", 2, 1, 20)], 2, 2, id="valid on its last day"),
        pytest.param(
            [("confirmed", 1, 1), ("completion", 2, 2), ("confirmed", 2, 3, 10), ("self", 2, 4)],
            1,
            1,
            id="expiry ends earlier evidence for that level",
        ),
        pytest.param([("confirmed", 2, 1, 10), ("confirmed", 2, 9)], 2, 2, id="renewed in time"),
        pytest.param([("confirmed", 2, 1, 10), ("completion", 2, 12)], 2, None, id="taken again"),
        pytest.param([("confirmed", 2, 1, 10), ("completion", 3, 5)], 3, None, id="gone further since"),
        pytest.param([("confirmed", 4, 1), ("completion", 2, 2, 10)], 4, 4, id="an expert's course lapses"),
        pytest.param([("self", 2, 1), ("completion", 2, 2, 10)], 0, None, id="a course lapses"),
        pytest.param(
            [("completion", 2, 1), ("confirmed", 2, 2, 10), ("confirmed", 3, 9, 15)],
            0,
            None,
            id="an expired renewal brings nothing back",
        ),
    ],
)
def test_standing(history, level, confirmed):
    found = standing([record(*values) for values in history], day(20))
    assert (found.level, found.confirmed) == (level, confirmed)


def held(person, code="B.1"):
    found = holdings_of(person).competence(factories.competence(code).pk)
    return found.level, found.confirmed


def test_a_completion_counts_at_once_and_can_be_taken_back(employee):
    course = factories.learning_object(teaches=["B.1:1", "B.1:2", "Java"], uses=["Git"])
    for _double_click in range(2):
        set_progress(employee, course, "completed", by=employee)
    assert held(employee) == (2, None)
    assert sorted(map(str, LevelRecord.objects.all())) == ["B.1:2", "Java:1"]
    assert not holdings_of(employee).assessed
    undo_progress(employee, course, by=employee)
    assert not LevelRecord.objects.exists()


def test_the_setting_confirms_low_levels_only(employee):
    Company.objects.update(auto_confirm_up_to=2)
    set_progress(employee, factories.learning_object(teaches=["B.1:2", "B.3:3"]), "completed", by=employee)
    assert (held(employee), held(employee, "B.3")) == ((2, 2), (3, None))


def test_taking_an_object_again_keeps_the_lapsed_history(employee):
    course = factories.learning_object(teaches=["B.1:1"])
    set_progress(employee, course, "completed", by=employee, date=dt.date(2020, 1, 1))
    factories.holds(employee, "B.1:1", date=dt.date(2020, 2, 1), expires=dt.date(2021, 1, 1))
    assert held(employee) == (0, None)
    set_progress(employee, course, "started", by=employee)
    set_progress(employee, course, "completed", by=employee)
    assert held(employee) == (1, None)
    assert LevelRecord.objects.count() == 3


def test_who_confirms(employee, manager, colleague, hr):
    levels = {factories.competence("B.1"): 2}
    director = factories.person()
    manager.manager = director
    manager.save()
    for allowed in (manager, director, hr):
        confirm_levels(employee, levels, by=allowed)
    for person, by in [(employee, employee), (employee, colleague), (manager, employee), (hr, hr)]:
        with pytest.raises(NotAllowed):
            confirm_levels(person, levels, by=by)
    assert LevelRecord.objects.count() == 3


def test_a_level_out_of_range_or_already_expired_is_refused(employee, hr):
    with pytest.raises(Refused, match="from 0 to 3"):
        rate_self(employee, {factories.competence("B.1"): 4}, by=employee)
    with pytest.raises(Refused, match="expired already"):
        confirm_levels(employee, {}, by=hr, expires=timezone.localdate() - dt.timedelta(days=1))
