import pytest
from django.urls import reverse

from classes.actions import seats
from classes.actions.attendance import record_attendance, record_completions
from core.errors import Refused
from lms.levels import holdings_of
from lms.models import IN_HOUSE, Course, LevelRecord, Progress, Provider
from tests import factories
from tests.classes.records import a_class, noon


def test_attendance_then_completion_raises_the_level_once(teacher, employee, colleague, manager, as_user):
    klass, client = a_class(teacher, "B.3:2", starts=-2, members=[employee, colleague]), as_user(teacher)
    session = klass.sessions.create(starts_at=noon(-1))
    for seen, present in (([], [colleague.pk]), ([colleague.pk], [employee.pk, manager.pk])):
        url = reverse("class_take_attendance", args=[klass.pk])
        page = client.post(url, {"session": session.pk, "person": present, "seen": seen}, follow=True)
    assert "Someone else" in client.post(url, {"session": session.pk, "person": colleague.pk}).text
    assert session.attendances.get().person == employee
    assert "came to 1 of 1" in page.text
    client.post(reverse("class_complete", args=[klass.pk]), {"person": employee.pk})
    assert record_completions(klass, [employee.pk], by=teacher) == 0
    levels = [holdings_of(person).competence(klass.competence_id).level for person in (employee, colleague)]
    assert levels == [2, 0]
    with pytest.raises(Refused, match="has completed"):
        seats.leave(klass, employee, by=employee)


def test_completing_a_class_on_a_course_completes_its_parts(teacher, employee):
    course = Course.objects.create(title="Databases", provider=Provider.named(IN_HOUSE))
    part = factories.learning_object(teaches=["SQL"], course=course, position=1)
    klass = a_class(teacher, None, starts=-1, course=course, members=[employee])
    record_completions(klass, [employee.pk], by=teacher)
    assert Progress.objects.get(person=employee, learning_object=part).state == "completed"
    assert holdings_of(employee).tag(factories.tag("SQL").pk).level == 1


def test_nothing_is_recorded_ahead_of_time_for_outsiders_or_for_oneself(teacher, hr, employee, colleague):
    later, running = a_class(teacher, members=[employee]), a_class(teacher, "SQL", starts=-1, members=[hr])
    with pytest.raises(Refused, match="still to come"):
        record_attendance(later.sessions.create(starts_at=noon(8)), [employee.pk], by=teacher)
    for klass, person, reason in (
        (later, employee, "not started"),
        (running, colleague, "Only members"),
        (running, hr, "own"),
    ):
        with pytest.raises(Refused, match=reason):
            record_completions(klass, [person.pk], by=hr)
    assert not LevelRecord.objects.exists()
