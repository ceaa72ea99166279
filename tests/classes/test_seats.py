from contextlib import suppress
from random import Random

import pytest

from classes import tasks
from classes.actions import seats
from classes.actions.classes import change_class, create_class
from classes.grades import eligible
from classes.models import Membership
from core.errors import NotAllowed, Refused
from tests import factories
from tests.classes.records import a_class, day, enter, state_of, subject


def accepted(klass):
    person = factories.person()
    seats.ask_to_join(klass, person, by=person)
    seats.accept(klass, person, by=klass.manager)
    return person


def states(klass, people):
    return [state_of(klass, person) for person in people]


def test_freed_and_added_seats_go_to_the_accepted_in_order(teacher, employee):
    klass = a_class(teacher, seats=1)
    seats.ask_to_join(klass, employee, by=employee)
    people = [accepted(klass) for _ in range(4)]
    assert states(klass, people) == ["member", "waiting", "waiting", "waiting"]
    seats.leave(klass, people[0], by=people[0])
    assert states(klass, people) == ["left", "member", "waiting", "waiting"]
    change_class(klass, by=teacher, seats=2)
    assert states(klass, [*people, employee]) == ["left", "member", "member", "waiting", "requested"]


def test_once_started_the_manager_gives_out_free_seats(teacher):
    klass = a_class(teacher, seats=1, starts=0)
    people = [accepted(klass) for _ in range(3)]
    seats.leave(klass, people[0], by=people[0])
    tasks.seat_people_waiting()
    assert states(klass, people) == ["left", "waiting", "waiting"]
    seats.accept(klass, people[2], by=teacher)
    seats.accept(klass, people[1], by=teacher)
    assert states(klass, people) == ["left", "waiting", "member"]


def test_an_invitation_holds_no_seat_and_can_be_taken_back(teacher, employee, colleague):
    klass = a_class(teacher, seats=1)
    for person in (employee, colleague):
        seats.invite(klass, person, by=teacher)
    accepted(klass)
    assert seats.ask_to_join(klass, employee, by=employee).state == "waiting"
    seats.decline(klass, colleague, by=teacher)
    assert seats.ask_to_join(klass, colleague, by=colleague).state == "requested"


def test_nobody_is_seated_without_asking(teacher, employee):
    klass = a_class(teacher)
    seats.invite(klass, employee, by=teacher)
    with pytest.raises(Refused):
        seats.accept(klass, employee, by=teacher)
    with pytest.raises(NotAllowed):
        seats.ask_to_join(klass, employee, by=teacher)


def test_another_teacher_decides_nothing(teacher, employee):
    klass, other = a_class(teacher), factories.person(is_teacher=True)
    enter(klass, employee, "requested")
    for decide in (seats.accept, seats.decline, seats.invite, seats.remove):
        with pytest.raises(NotAllowed):
            decide(klass, employee, by=other)
    with pytest.raises(NotAllowed):
        change_class(klass, by=other, manager=other)


def test_the_minimum_grade_bars_asking_and_inviting(teacher, employee):
    klass = a_class(teacher, skills={"B.1:2": 1}, minimum_grade=0.5)
    for action, by in ((seats.ask_to_join, employee), (seats.invite, teacher)):
        with pytest.raises(Refused, match="minimum grade"):
            action(klass, employee, by=by)
    factories.holds(employee, "B.1:1")
    assert seats.ask_to_join(klass, employee, by=employee).state == "requested"


def test_falling_below_the_minimum_costs_no_seat_and_no_place_in_line(teacher, employee, colleague):
    klass = a_class(teacher, skills={"SQL": 1}, minimum_grade=1, members=[employee])
    enter(klass, colleague, "waiting")
    tasks.seat_people_waiting()
    assert states(klass, [employee, colleague]) == ["member", "waiting"]
    factories.holds(colleague, "SQL")
    tasks.seat_people_waiting()
    assert states(klass, [employee, colleague]) == ["member", "member"]


@pytest.mark.parametrize("change", [{"seats": 1}, {"minimum_grade": 1}, "topic"])
def test_an_edit_that_would_push_members_out_is_undone(change, teacher, employee, colleague):
    klass = a_class(teacher, skills={"SQL": 1}, members=[employee, colleague])
    with pytest.raises(Refused):
        change_class(klass, by=teacher, **(subject("Rust") if change == "topic" else change))
    klass.refresh_from_db()
    assert (klass.seats, klass.minimum_grade, klass.topic) == (12, 0, "Python")


def test_a_move_keeps_the_old_seat_until_the_new_one_is_sure(teacher, employee, colleague):
    old, new = a_class(teacher, seats=1, members=[employee]), a_class(teacher, seats=1, members=[colleague])
    next_in_line = accepted(old)
    with pytest.raises(Refused, match="same topic"):
        seats.ask_to_join(new, employee, by=employee)
    seats.move(new, employee, by=employee)
    seats.accept(new, employee, by=teacher)
    assert (state_of(old, employee), state_of(new, employee)) == ("member", "waiting")
    seats.leave(new, colleague, by=colleague)
    assert states(old, [employee, next_in_line]) == ["left", "member"]
    assert state_of(new, employee) == "member"


@pytest.mark.parametrize("fields", [{"cancelled": True}, {"starts": -30}])
def test_a_class_that_is_over_takes_nobody(fields, teacher, employee):
    with pytest.raises(Refused, match="ended or is cancelled"):
        seats.ask_to_join(a_class(teacher, **fields), employee, by=employee)


def test_only_teachers_create_classes(teacher, employee):
    values = {"title": "SQL", "manager": teacher, "starts": day(1), "ends": day(2), **subject("SQL")}
    assert create_class(by=teacher, **values).pk
    with pytest.raises(NotAllowed):
        create_class(by=employee, **values)


@pytest.mark.parametrize("seed", range(3))
def test_seats_and_minimum_grades_hold_whatever_is_clicked(seed, teacher):
    random, people = Random(seed), [factories.person() for _ in range(6)]
    for person in people[:4]:
        factories.holds(person, "SQL")
    classes = [a_class(teacher, seats=2), a_class(teacher, seats=1, skills={"SQL": 1}, minimum_grade=1)]
    own, managers = [seats.ask_to_join, seats.move, seats.move, seats.leave], [seats.accept, seats.invite]
    for _ in range(120):
        action, person = random.choice(own + managers * 2), random.choice(people)
        with suppress(Refused):
            action(random.choice(classes), person, by=person if action in own else teacher)
        assert Membership.objects.members().filter(person=person).count() <= 1
        for klass in classes:
            members = set(klass.memberships.members().values_list("person", flat=True))
            assert len(members) <= klass.seats
            assert eligible(members, klass) == members
            assert len(members) == klass.seats or not klass.memberships.waiting()
    assert Membership.objects.members().exists()
