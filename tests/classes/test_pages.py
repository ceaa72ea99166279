import datetime as dt

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from icalendar import Calendar

from classes.models import Class
from tests import factories
from tests.classes.records import a_class, day, enter, help_given, noon, state_of


def form_data(**changes):
    data = {
        "title": "Testing together",
        "subject": f"rung:{factories.competence('B.3').pk}:2",
        "starts": day(3),
        "ends": day(9),
        "seats": 1,
        "minimum_grade": 50,
        "fit": "alike",
        "sessions-0-starts_at": f"{day(4)}T10:00",
        "sessions-0-minutes": 60,
        "skills-0-subject": f"tag:{factories.tag('SQL').pk}",
        "skills-0-weight": 2,
    }
    for rows in ("sessions", "skills"):
        data |= {f"{rows}-TOTAL_FORMS": 1, f"{rows}-INITIAL_FORMS": 0}
    return data | changes


def test_a_teacher_creates_a_class(teacher, as_user):
    page = as_user(teacher).post(reverse("new_class"), form_data(), follow=True)
    klass = Class.objects.get()
    assert (klass.manager, klass.topic, klass.minimum_grade) == (teacher, "Testing, level 2", 0.5)
    assert (klass.sessions.get().minutes, klass.skills.get().name) == (60, "SQL")
    assert "The minimum grade is 50%" in page.text


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"subject": "rung:1:99"}, "Choose one of the suggestions"),
        ({"subject": "tag:" + "9" * 30}, "Choose one of the suggestions"),
        ({"skills-0-subject": "course:1"}, "Choose one of the suggestions"),
        ({"ends": "2001-01-01"}, "cannot come before"),
        ({"starts": "soon"}, "valid date"),
        ({"seats": 0}, "greater than or equal to 1"),
        ({"minimum_grade": "nan"}, "Enter a number"),
        ({"sessions-0-starts_at": "2001-01-01T10:00"}, "outside the class"),
        ({"sessions-0-starts_at": "9999-12-31T23:59"}, "Check the year"),
    ],
)
def test_a_mistake_is_named_and_the_form_keeps_its_text(changes, message, teacher, as_user):
    page = as_user(teacher).post(reverse("new_class"), form_data(**changes))
    assert message in page.text and "Testing together" in page.text
    assert not Class.objects.exists()


def test_an_edit_adds_a_seat_and_a_stale_one_is_refused(teacher, employee, colleague, as_user):
    klass, client = a_class(teacher, "B.3:2", seats=1, members=[employee]), as_user(teacher)
    enter(klass, colleague, "waiting")
    url = reverse("edit_class", args=[klass.pk])
    data = form_data(seats=2, minimum_grade=0, seen=client.get(url).context["form"].initial["seen"])
    assert client.post(url, data).status_code == 302
    assert state_of(klass, colleague) == "member"
    assert "Someone else changed this" in client.post(url, data | {"seats": 5}).text


def test_the_directory_searches_sorts_and_filters(teacher, employee, as_user):
    a_class(teacher, title="Snakes", members=[employee])
    a_class(teacher, "SQL", title="Joins")
    a_class(teacher, title="Old", starts=-60)

    def titles(**query):
        page = as_user(employee).get(reverse("classes"), query).context["table"].page
        return [row.record.title for row in page.object_list]

    assert titles(sort="free") == ["Snakes", "Joins"]
    assert (titles(q="sql"), titles(show="mine"), titles(show="past")) == (["Joins"], ["Snakes"], ["Old"])


def test_asking_waiting_and_leaving(teacher, employee, colleague, as_user):
    klass, learner = a_class(teacher, seats=1, members=[colleague]), as_user(employee)
    assert "you can wait for a seat" in learner.get(klass.get_absolute_url()).text
    learner.post(reverse("class_join", args=[klass.pk]))
    as_user(teacher).post(reverse("class_accept", args=[klass.pk]), {"person": employee.pk})
    assert "number 1 on the waiting list" in learner.get(klass.get_absolute_url()).text
    as_user(colleague).post(reverse("class_leave", args=[klass.pk]))
    assert "You have a seat" in learner.get(klass.get_absolute_url()).text


def test_below_the_minimum_the_quickest_way_that_is_enough_is_shown(teacher, employee, as_user):
    klass, client = a_class(teacher, skills={"B.1:1": 1, "SQL": 1}, minimum_grade=0.5), as_user(employee)
    url = reverse("class_way_in", args=[klass.pk])
    assert url in client.get(klass.get_absolute_url()).text
    assert "The catalogue has nothing" in client.get(url).text
    factories.learning_object(minutes=600, teaches=["B.1:1"])
    quick = factories.learning_object(minutes=60, teaches=["SQL"])
    way = client.get(url).context["way"]
    assert (way.steps, way.minutes, way.reaches_minimum) == ([quick], 60, True)
    assert way.gains == ("SQL",)


def test_the_way_in_keeps_to_the_technologies_of_the_class(teacher, employee, as_user):
    klass = a_class(teacher, "B.1:2", skills={"B.1:1": 1, "Java": 1}, minimum_grade=1)
    factories.holds(employee, "Java")
    url = reverse("class_way_in", args=[klass.pk])
    other = factories.learning_object(minutes=60, teaches=["B.1:1", "JavaScript"])
    assert as_user(employee).get(url).context["way"].steps == [other]
    own = factories.learning_object(minutes=600, teaches=["B.1:1", "Java"])
    assert as_user(employee).get(url).context["way"].steps == [own]


def test_the_way_in_is_the_learners_own_plan_if_that_is_enough(teacher, as_user):
    planned = factories.learning_object(minutes=90, teaches=["SQL", "Git"])
    quick = factories.learning_object(minutes=60, teaches=["SQL"])
    factories.learning_object(minutes=10, teaches=["Go"])
    factories.learning_object(minutes=10, teaches=["Linux"])
    client = as_user(factories.person(profile=factories.profile(asks=["Go", "SQL", "Git"])))

    def shown(**skills):
        klass = a_class(teacher, skills=skills, minimum_grade=1)
        return client.get(reverse("class_way_in", args=[klass.pk])).context

    page = shown(SQL=1)
    assert (page["way"].steps, page["way"].in_plan, page["quicker"].steps) == ([planned], True, [quick])
    page = shown(SQL=1, Linux=1)
    assert (page["way"].minutes, page["way"].in_plan, page["quicker"]) == (70, False, None)


def test_the_calendar_file_keeps_text_as_text(teacher, employee, as_user):
    klass = a_class(teacher, title="Tea; cake, Ünï", description="One\nEND:VEVENT\nBEGIN:VEVENT")

    def event():
        content = as_user(employee).get(reverse("class_calendar", args=[klass.pk])).content
        (only,) = Calendar.from_ical(content).events
        return only

    assert (event().start, event().end) == (klass.starts, klass.ends + dt.timedelta(1))
    klass.sessions.create(starts_at=noon(8), minutes=45)
    assert (event().start, event().duration) == (noon(8), dt.timedelta(minutes=45))
    assert (event()["summary"], event()["description"]) == (klass.title, klass.description)


@pytest.mark.parametrize("name", ["classes", "class", "class_help", "class_roster", "class_attendance"])
def test_queries_do_not_grow_with_the_rows(name, teacher, employee, as_user):
    klass, client = a_class(teacher, starts=-1, skills={"SQL": 1}), as_user(teacher)
    url = reverse(name, args=[] if name == "classes" else [klass.pk])

    def queries_after_adding(count):
        for _ in range(count):
            help_given(klass, enter(klass, factories.person()).person, employee)
            enter(klass, factories.person(), "waiting")
            a_class(teacher, "B.1:1")
        client.get(url)
        with CaptureQueriesContext(connection) as queries:
            client.get(url)
        return len(queries)

    assert queries_after_adding(1) == queries_after_adding(4)
