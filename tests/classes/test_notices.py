import pytest
from django.urls import reverse

from classes.actions import seats
from classes.actions.classes import change_class
from classes.actions.help import ask_for_help, offer_help
from core.models import Notice
from tests.classes.records import a_class, enter

pytestmark = pytest.mark.django_db


def told(person):
    return [notice.text for notice in Notice.objects.filter(recipient=person).order_by("pk")]


def test_an_invitation_and_its_acceptance_are_each_told_once(teacher, employee):
    klass = a_class(teacher, title="100% Python")
    for _ in range(2):
        seats.invite(klass, employee, by=teacher)
    for _ in range(2):
        seats.ask_to_join(klass, employee, by=employee)

    assert told(employee) == ["You are invited to 100% Python."]
    assert told(teacher) == [f"{employee} has accepted the invitation to 100% Python."]
    assert Notice.objects.get(recipient=teacher).subject == employee


def test_acceptance_and_a_seat_from_the_waiting_list(teacher, employee, colleague):
    klass = a_class(teacher, seats=1)
    for person in (employee, colleague):
        seats.ask_to_join(klass, person, by=person)
        for _ in range(2):
            seats.accept(klass, person, by=teacher)
    seats.leave(klass, employee, by=employee)

    assert told(teacher) == [f"{person} asks to join Evening class." for person in (employee, colleague)]
    assert told(employee) == ["You are accepted, and have a seat in Evening class."]
    assert told(colleague) == [
        "You are accepted for Evening class, and on its waiting list.",
        "Your wait is over: you have a seat in Evening class.",
    ]


def test_a_no_is_told(teacher, employee, colleague):
    klass = a_class(teacher, members=[colleague])
    enter(klass, employee, "requested")
    seats.decline(klass, employee, by=teacher)
    seats.remove(klass, colleague, by=teacher)

    assert told(employee) == ["Your request to join Evening class is declined."]
    assert told(colleague) == ["You are taken off the list of Evening class."]


def test_the_asker_hears_of_an_offer(teacher, employee, colleague):
    klass = a_class(teacher, members=[employee, colleague])
    question = ask_for_help(klass, "How?", by=employee)
    for _ in range(2):
        offer_help(question, by=colleague)

    notice = Notice.objects.get()
    assert (notice.recipient, notice.subject) == (employee, colleague)
    assert notice.url == reverse("class_help", args=[klass.pk])


def test_cancelling_is_told_to_those_who_count_on_the_class(hr, teacher, employee, colleague):
    klass = a_class(teacher, members=[employee])
    enter(klass, colleague, "left")
    for change in ({"cancelled": True}, {"seats": 5}, {"cancelled": False}):
        change_class(klass, by=hr, **change)

    expected = ["Evening class is cancelled.", "Evening class is taking place after all."]
    assert told(employee) == told(teacher) == expected
    assert told(colleague) == told(hr) == []


def test_an_answered_request_or_invitation_is_no_longer_new(teacher, employee, colleague):
    klass = a_class(teacher, title="Git")
    seats.invite(klass, employee, by=teacher)
    seats.ask_to_join(klass, colleague, by=colleague)
    new = Notice.objects.filter(read_at=None).values_list("text", flat=True)
    assert set(new.all()) == {"You are invited to Git.", f"{colleague} asks to join Git."}

    seats.leave(klass, employee, by=employee)
    seats.accept(klass, colleague, by=teacher)
    assert set(new.all()) == {"You are accepted, and have a seat in Git."}
