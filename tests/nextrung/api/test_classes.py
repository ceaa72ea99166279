import json

import pytest

from classes import agents
from classes.models import Class, Rating, Trust
from tests import factories
from tests.classes.records import a_class, day, enter, help_given, noon
from tests.nextrung.api.calling import call, rows
from tests.nextrung.api.client import client_for


@pytest.fixture
def new_class(db):
    return {
        "title": "Python",
        "tag": factories.tag("Python").pk,
        "starts": day(7),
        "ends": day(9),
        "seats": 1,
    }


def test_seats_go_in_turn(teacher, employee, colleague, new_class):
    at = f"classes/{call(teacher, 'post', 'classes/', new_class, status=201)['id']}"
    assert call(employee, "post", f"{at}/join/")["state"] == "requested"
    assert [each["person"]["id"] for each in rows(teacher, f"{at}/requests/")] == [employee.pk]
    for person, decision in ((employee, "accept"), (colleague, "invite")):
        call(teacher, "post", f"{at}/memberships/", {"person": person.pk, "decision": decision})
    assert call(colleague, "post", f"{at}/join/")["state"] == "waiting"
    assert [each["person"]["id"] for each in rows(employee, f"{at}/memberships/")] == [employee.pk]
    call(employee, "post", f"{at}/leave/")
    assert call(colleague, "get", f"{at}/")["own_state"] == "member"


def test_a_class_that_breaks_a_rule_is_not_stored(teacher, hr, new_class):
    skill = {"tag": new_class["tag"]}
    for wrong in ({"sessions": [{"starts_at": noon(20)}]}, {"skills": [skill, skill]}, {"tag": None}):
        call(teacher, "post", "classes/", new_class | wrong, status=400)
    call(teacher, "post", "classes/", new_class | {"manager": hr.pk}, status=403)
    assert not Class.objects.exists()


def test_an_edit_keeps_attendance_and_never_overwrites_another(teacher, employee):
    klass = a_class(teacher, starts=-1, members=[employee])
    session, at = klass.sessions.create(starts_at=noon(-1)), f"classes/{klass.pk}"
    call(teacher, "put", f"{at}/attendance/{session.pk}/", {"present": [employee.pk]})
    seen = {"If-Match": client_for(teacher).get(f"/api/v1/{at}/")["ETag"]}
    sessions = [{"id": session.pk, "place": "Room 2"}, {"starts_at": noon(2)}]
    call(teacher, "patch", f"{at}/", {"sessions": sessions}, headers=seen)
    call(teacher, "patch", f"{at}/", {"sessions": []}, status=412, headers=seen)
    assert [each["present"] for each in rows(teacher, f"{at}/attendance/")] == [[employee.pk], []]
    call(teacher, "post", f"{at}/memberships/complete/", {"people": [employee.pk]}, status=204)
    assert employee.level_records.get().tag == klass.tag


def test_help_is_asked_offered_and_rated(hr, teacher, employee, colleague):
    board = f"classes/{a_class(teacher, members=[employee, colleague]).pk}/questions/"
    call(hr, "put", "classes/peer-ratings/", {"enabled": True})
    at = f"{board}{call(employee, 'post', board, {'text': 'Why?'}, status=201)['id']}"
    offer = call(colleague, "post", f"{at}/offer/", {"note": "Because."})["id"]
    assert call(employee, "post", f"{at}/done/", {"helped": [offer]})["done"]
    rating = {"offer": offer, "feedback": 5, "relevance": 3}
    call(hr, "post", f"{at}/rate/", rating, status=400)
    call(employee, "post", f"{at}/rate/", rating, status=204)
    assert list(Rating.objects.values_list("feedback", "relevance")) == [(1, 0.5)]


def test_no_reply_depends_on_one_persons_rating(hr, teacher, employee, colleague, manager):
    call(hr, "put", "classes/peer-ratings/", {"enabled": True})
    klass = a_class(teacher, members=[employee, colleague])
    other = a_class(teacher, topic="Rust", members=[manager])
    enter(other, colleague, "requested")
    rating = Rating.objects.create(offer=help_given(klass, employee, colleague), feedback=0, relevance=1)
    parts = ("", "memberships/", "questions/", "requests/", "worth-inviting/", "attendance/")
    paths = ["", "suggestions/", *(f"{each.pk}/{part}" for each in (klass, other) for part in parts)]

    def replies(feedback):
        Rating.objects.filter(pk=rating.pk).update(feedback=feedback)
        agents.recompute_trust()
        clients = map(client_for, (hr, teacher, colleague, manager))
        read = [client.get(f"/api/v1/classes/{path}").json() for client in clients for path in paths]
        return Trust.objects.get().value, json.dumps(read)

    (low, after_bad), (high, after_good) = replies(0), replies(1)
    assert low < high and after_bad == after_good
    assert colleague.name in after_bad


def test_classes_are_formed_from_plans(hr, teacher, employee, run_jobs):
    employee.profile = factories.profile(asks=["Python"])
    employee.save()
    factories.learning_object(teaches=["Python"])
    with run_jobs():
        call(hr, "post", "class-topics/read-plans/", status=202)
    at = f"class-topics/{rows(hr, 'class-topics/')[0]['id']}"
    wanted = {"number": 2, "seats": 5, "manager": teacher.pk, "starts": day(7), "ends": day(9)}
    second = call(hr, "post", f"{at}/classes/", wanted, status=201)["classes"][1]["id"]
    assert "Python" in rows(employee, "classes/suggestions/")[0]["purpose"]
    assert rows(teacher, f"classes/{second}/worth-inviting/")[0]["person"]["id"] == employee.pk
    with run_jobs():
        call(hr, "post", f"{at}/form/", status=202)
    call(hr, "put", f"{at}/placements/{rows(hr, f'{at}/placements/')[0]['id']}/", {"placed_in": second})
    with run_jobs():
        call(hr, "post", f"{at}/send/", {"proposal": call(hr, "get", f"{at}/")["proposal"]["id"]}, status=202)
    assert call(employee, "get", f"classes/{second}/")["own_state"] == "invited"
