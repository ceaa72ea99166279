import base64
import datetime as dt
import hashlib
import json
from uuid import uuid4

import pytest
from django.apps import apps
from django.test import Client

from core.access import SYSTEM
from core.models import AuditEntry
from lms.actions.progress import set_progress
from lms.models import LevelRecord, Progress, ReportedCompletion
from lms.privacy.download import everything_about
from lms.privacy.erasure import erase
from nextrung.api import tokens
from nextrung.xapi.models import Statement
from tests import factories

URL = "https://learn.example.com/java"
VERBS = "http://adlnet.gov/expapi/verbs/"
VERSION = "X-Experience-API-Version"


@pytest.fixture
def java(db):
    return factories.learning_object("java-1", teaches=["B.1:1"], url=URL)


def sender(person):
    client = Client(headers={"Authorization": f"Bearer {tokens.issue(person, by=SYSTEM)}", VERSION: "1.0.3"})

    def send(body, method="post", query="", **headers):
        return getattr(client, method)(f"/xapi/statements{query}", body, "application/json", headers=headers)

    return send


@pytest.fixture
def send(hr):
    return sender(hr)


def statement(person, activity=URL, verb="completed", **more):
    actor = {"mbox": f"mailto:{person.email}"}
    return {
        "id": str(uuid4()),
        "actor": actor,
        "verb": {"id": VERBS + verb},
        "object": {"id": activity},
    } | more


def void(person, target):
    return statement(person, verb="voided", object={"objectType": "StatementRef", "id": target["id"]})


def states():
    return list(Progress.objects.values_list("state", flat=True))


def test_about_needs_nothing(client, db):
    response = client.get("/xapi/about")
    assert (response.json(), response[VERSION]) == ({"version": ["1.0.3"]}, "1.0.3")


@pytest.mark.parametrize(("version", "status"), [("1.0", 200), ("1.0.1", 200), ("2.0.0", 400), ("", 400)])
def test_versions(send, version, status):
    response = send([], **{VERSION: version})
    assert (response.status_code, response[VERSION]) == (status, "1.0.3")


def test_the_token_may_be_the_basic_password(send, hr):
    def basic(password):
        return send([], Authorization="Basic " + base64.b64encode(f"lms:{password}".encode()).decode())

    assert basic(tokens.issue(hr, by=SYSTEM)).status_code == 200
    for refused in (basic("wrong"), send([], Authorization="Basic é"), send([], Authorization="")):
        assert (refused.status_code, refused[VERSION]) == (401, "1.0.3")


def test_a_completion_counts_once_however_it_is_repeated(send, employee, java):
    first = statement(employee, timestamp="2024-03-01T10:00:00Z")
    assert (
        send(first).json() == send(first | {"timestamp": "2024-03-01T11:00:00+01:00"}).json() == [first["id"]]
    )
    assert send(first, "put", f"?statementId={first['id'].upper()}").status_code == 204
    again = [statement(employee, verb="passed"), statement(employee, timestamp="2024-03-05T10:00:00Z")]
    assert send(again).json() == [each["id"] for each in again]
    assert Progress.objects.get().date == LevelRecord.objects.get().date == dt.date(2024, 3, 1)
    assert AuditEntry.objects.filter(verb="completed").count() == 1


def test_a_batch_is_all_or_nothing(send, employee, colleague, java):
    known, good = statement(colleague, verb="launched"), statement(employee)
    send(known)
    assert send([good, known | {"result": {"success": True}}]).status_code == 409
    assert send([good, good]).status_code == 400
    assert "Statement 2" in send([good, {"actor": {}}]).json()["error"]["message"]
    assert send(good, "put", f"?statementId={uuid4()}").status_code == send(good, "put").status_code == 400
    assert (states(), Statement.objects.count()) == ([], 1)


@pytest.mark.parametrize("way", ["mbox", "sha1", "ident", "address"])
def test_ways_to_name_a_person(send, employee, java, way):
    site = {"homePage": "https://lms.example.com"}
    actor = {
        "mbox": {"mbox": f"mailto:{employee.email.upper()}"},
        "sha1": {"mbox_sha1sum": hashlib.sha1(f"mailto:{employee.email}".encode()).hexdigest()},
        "ident": {"account": site | {"name": employee.ident}},
        "address": {"account": site | {"name": employee.email}},
    }[way]
    send(statement(employee, actor=actor))
    assert Progress.objects.get().person == employee


@pytest.mark.parametrize(
    ("activity", "matches"),
    [
        ("java-1", True),
        ("http://WWW.learn.example.com:80/jav%61/?utm_source=mail", True),
        (f"{URL}/lesson-2", False),
        (f"{URL}#quiz", False),
        ("https://[broken", False),
    ],
)
def test_ways_to_name_an_object(send, employee, java, activity, matches):
    send(statement(employee, activity))
    assert ReportedCompletion.objects.get().state == ("recorded" if matches else "waiting")
    assert len(states()) == matches


@pytest.mark.parametrize(
    "more",
    [
        {"verb": "failed"},
        {"result": {"success": False}},
        {"result": {"completion": False}},
        {"actor": {"objectType": "Group", "member": []}},
        {"object": {"objectType": "SubStatement"}},
    ],
)
def test_other_statements_are_taken_and_change_nothing(send, employee, java, more):
    assert send(statement(employee, **more)).status_code == 200
    assert not ReportedCompletion.objects.exists()


def test_no_value_anywhere_gives_a_server_error(send, employee, java):
    good = statement(employee, result={"success": True}, timestamp="2024-03-01T10:00:00Z", id=None)
    good["object"] |= {"objectType": "Activity", "definition": {"name": {"en": "Java"}}}

    def spoiled(value):
        yield from (None, 7, [[]], {}, "", "x" * 3000, "0001-01-01T00:00:00+14:00")
        for key in value if isinstance(value, dict) else ():
            yield from (value | {key: inner} for inner in spoiled(value[key]))

    assert {send(json.dumps(body)).status_code for body in spoiled(good)} == {200, 400}


def test_limits(send, employee, settings):
    assert send([statement(employee)] * 501).status_code == send("[" + " " * 2**21 + "]").status_code == 413
    assert send("[" * 50_000).status_code == send('"\\u0000"').status_code == send("").status_code == 400
    settings.API_RATE = 1
    assert [send([]).status_code for _ in range(4)].count(429) >= 1


def test_voiding_puts_back_what_stood_before(send, employee, java):
    set_progress(employee, java, "started", by=employee)
    done = statement(employee)
    send(done)
    voiding = void(employee, done)
    assert send(voiding).status_code == send(done).status_code == 200
    assert (states(), LevelRecord.objects.count()) == (["started"], 0)
    assert send(void(employee, voiding)).status_code == 400
    send(statement(employee))
    assert states() == ["completed"]


@pytest.mark.parametrize("days", [(1, 1), (1, 2)])
def test_a_completion_stands_while_any_statement_does(send, employee, java, days):
    one, other = (statement(employee, timestamp=f"2024-03-0{day}T12:00:00Z") for day in days)
    for each in (one, other, void(employee, one)):
        send(each)
    assert Progress.objects.get().date.day == LevelRecord.objects.get().date.day == days[1]
    send(void(employee, other))
    assert states() == []


def test_a_void_may_come_first(send, employee, java):
    done = statement(employee)
    assert send(void(employee, done)).status_code == send(done).status_code == 200
    assert states() == []


def test_voiding_leaves_what_the_person_recorded(send, employee, java):
    set_progress(employee, java, "completed", by=employee)
    send(done := statement(employee))
    send(void(employee, done))
    assert states() == ["completed"]


def test_a_course_counts_anew_after_its_level_has_lapsed(send, employee, java):
    send(statement(employee, timestamp="2023-01-01T12:00:00Z"))
    factories.holds(employee, "B.1:1", date=dt.date(2023, 1, 2), expires=dt.date(2024, 1, 1))
    send(again := statement(employee, timestamp="2024-02-01T12:00:00Z"))
    assert Progress.objects.get().date.year == 2024
    send(void(employee, again))
    assert Progress.objects.get().date.year == LevelRecord.objects.get(source="completion").date.year == 2023


def test_people_report_only_on_their_own_line(manager, employee, colleague, java):
    stranger = statement(employee, actor={"mbox": "mailto:nobody@example.com"})
    for refused in (statement(colleague), statement(manager), stranger):
        assert sender(employee)([statement(employee), refused]).status_code == 403
    assert states() == []
    assert sender(manager)([statement(manager), statement(employee)]).status_code == 200
    assert len(states()) == 2


def test_a_provider_reports_only_on_its_own_objects(send, provider, employee, colleague, java):
    own = factories.learning_object("java-1", provider=provider.provider.name)
    theirs = sender(provider)
    theirs([statement(employee), mine := statement(employee, "java-1")])
    assert Progress.objects.get().learning_object == own
    assert AuditEntry.objects.get(verb="completed").actor == provider
    early, late = statement(colleague), statement(colleague)
    assert theirs(void(colleague, early)).status_code == 200
    send(early)
    assert Progress.objects.filter(person=colleague).exists()
    send(late)
    assert theirs(void(colleague, late)).status_code == 403
    theirs(void(employee, mine))
    assert Progress.objects.get().person == colleague


def test_statements_are_in_the_download_and_go_with_an_erasure(send, employee, java, monkeypatch):
    monkeypatch.setattr("lms.privacy.erasure.clear_remains", lambda: None)
    elsewhere = {"name": employee.name, "account": {"homePage": "https://lms.example.com", "name": "77"}}
    send([statement(employee), statement(employee, "unknown"), statement(employee, actor=elsewhere)])
    assert len(everything_about(employee, by=employee)["records"]["Statements received by xAPI"]) == 2
    erase(employee, by=SYSTEM)
    left = str([list(model._base_manager.values()) for model in apps.get_models() if model._meta.managed])
    assert employee.email not in left and employee.name not in left
    assert Statement.objects.count() == 1
