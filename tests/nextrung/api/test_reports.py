import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from lms.assessments.rounds import open_round
from lms.levels import holdings_of
from lms.models import Progress
from tests import factories
from tests.classes.records import a_class, day, help_given
from tests.nextrung.api.calling import call, rows
from tests.nextrung.api.client import client_for
from tests.recommender.proposals.making import proposal

ABOUT_PEOPLE = [
    "progress/",
    "assessments/",
    "levels-to-confirm/?whole_line=true",
    "approvals/",
    "reports/people/",
    "reports/matrix/",
    "reports/finder/?profile={role}",
]


@pytest.fixture
def role(db):
    factories.learning_object(minutes=120, teaches=["B.1:2", "B.1:3"], price=100, currency="EUR")
    return factories.profile(asks=["B.1:3"], threshold=100)


def enrol(person, role):
    """With a confirmed level, a claim to the next one and a plan."""
    person.profile = role
    person.save()
    factories.holds(person, "B.1:1", date=day(-2))
    factories.holds(person, "B.1:2", source="self", date=day(-1))
    Progress.objects.create(person=person, learning_object=factories.learning_object(), state="declined")
    return person


@pytest.fixture
def company(hr, employee, colleague, role):
    for person in (employee, colleague):
        enrol(person, role)
    return open_round("Spring", "", day(7), by=hr)


@pytest.mark.parametrize("path", ABOUT_PEOPLE)
def test_each_reader_gets_only_their_own_people(
    path, company, role, hr, manager, employee, colleague, provider
):
    def named(reader):
        text = json.dumps(client_for(reader).get(f"/api/v1/{path.format(role=role.pk)}").json())
        return {person for person in (employee, colleague) if person.name in text}

    assert named(hr) == {employee, colleague}
    assert named(manager) == {employee}
    assert named(colleague) <= {colleague}
    assert named(provider) == set()


def test_a_managers_totals_count_their_line_alone(company, hr, manager, colleague):
    factories.holds(colleague, "Rust")
    for reader, people in ((hr, 2), (manager, 1)):
        dashboard = call(reader, "get", "reports/dashboard/")
        assert (dashboard["headcount"]["assessed"], dashboard["planned"]["minutes"]) == (people, 120 * people)
        assert (
            rows(reader, "rounds/")[0]["total"]
            == rows(reader, "reports/matrix/columns/")[0]["short"]
            == people
        )
    assert [each["name"] for each in rows(hr, "reports/held-by-one/")] == ["Rust"]
    assert colleague.pk not in [each["person"] for each in rows(manager, "reports/held-by-one/")]
    call(manager, "get", "reports/people/", {"team": colleague.pk}, status=400)


def test_lists_take_no_query_a_row(hr, manager, teacher, employee, role):
    klass, client = a_class(teacher), client_for(hr)
    paths = [path.format(role=role.pk) for path in ABOUT_PEOPLE]
    paths += [
        "rounds/",
        "rankings/",
        "marking/proposals/",
        "classes/",
        "reports/budget/steps/?measure=needed",
    ]
    paths += [f"classes/{klass.pk}/{part}/" for part in ("memberships", "questions", "requests")]

    def queries_after_adding(people):
        for _ in range(people):
            person = enrol(factories.person(manager=manager), role)
            klass.memberships.create(person=person, state="requested")
            help_given(klass, person, employee)
            a_class(teacher, topic="B.1:2")
            proposal(("B.1", 0.9, (1,)))
            open_round("Spring", "", day(7), by=hr)
        counts = {}
        for path in paths:
            assert client.get(f"/api/v1/{path}").json()["count"] >= people, path
            with CaptureQueriesContext(connection) as queries:
                client.get(f"/api/v1/{path}")
            counts[path] = len(queries)
        return counts

    assert queries_after_adding(1) == queries_after_adding(4)


def test_both_sides_rate_in_a_round(company, hr, manager, employee):
    at, competence = f"assessments/{rows(employee, 'assessments/')[0]['id']}", factories.competence("B.1").pk
    before = call(manager, "get", f"{at}/")["seen"]
    call(employee, "post", f"{at}/rate/", {"levels": [{"competence": competence, "level": 3}]})
    rating = {"levels": [{"competence": competence, "level": 2}]}
    call(manager, "post", f"{at}/rate/", rating | {"seen": before}, status=400)
    [line] = call(manager, "post", f"{at}/rate/", rating)["lines"]
    assert (line["own"]["level"], line["given"]["level"], line["confirmed"]) == (3, 2, 2)
    assert call(hr, "patch", f"rounds/{company.pk}/", {"closed": True})["done"] == 1
    call(manager, "post", f"{at}/rate/", rating, status=400)


def test_claims_are_confirmed_within_the_line(company, hr, manager, employee, colleague):
    claims = [each["claims"][0] for each in rows(hr, "levels-to-confirm/", whole_line=True)]
    decisions = [{name: claim[name] for name in ("key", "level", "seen")} for claim in claims]
    outcome = call(manager, "post", "levels-to-confirm/decide/", {"decisions": decisions})
    assert (outcome["confirmed"], len(outcome["overtaken"])) == (1, 1)
    competence = factories.competence("B.1").pk
    assert [holdings_of(each).competence(competence).confirmed for each in (employee, colleague)] == [2, 1]


def test_what_a_budget_buys_is_approved_as_it_was_seen(company, hr, manager, employee, colleague):
    bought = call(hr, "get", "reports/budget/buys/", {"money": 250})
    assert (bought["counts"], bought["chosen"]["cost"]) == ({"chosen": 2}, "200.00")
    verdict = {"verdict": "approve", "seen": bought["seen"]}
    assert call(manager, "post", "approvals/decide/", verdict)["decided"] == [employee.pk]
    assert call(hr, "post", "approvals/decide/", verdict)["changed"] == [employee.pk]
    assert rows(hr, "reports/budget/")[0]["approved"]["cost"] == "200.00"
    own = call(employee, "get", f"approvals/{employee.pk}/")
    assert (own["status"], len(own["approved_steps"])) == ("approved", 1)


def test_a_report_waits_for_its_job_and_never_gives_old_figures(company, hr, role, run_jobs, monkeypatch):
    monkeypatch.setattr("recommender.summaries.api.INLINE", 0)
    monkeypatch.setattr("recommender.finder.search.AT_ONCE", 0)
    for path in ("reports/people/", f"reports/finder/?profile={role.pk}&sort=hours"):
        with run_jobs():
            waiting = client_for(hr).get(f"/api/v1/{path}")
        assert (waiting.status_code, waiting["Retry-After"]) == (409, "5")
        assert 120 in [each["minutes"] for each in call(hr, "get", path)["results"]]


def test_the_finder_plans_only_when_asked_for_hours_or_for_one_way(
    company, role, manager, employee, colleague
):
    need = f"?profile={role.pk}"
    assert {each["minutes"] for each in rows(manager, f"reports/finder/{need}")} == {None}
    nearest = rows(manager, f"reports/finder/{need}&sort=hours")[0]
    assert (nearest["id"], nearest["minutes"], nearest["within_reach"]) == (employee.pk, 120, True)
    way = call(manager, "get", f"reports/finder/way/{need}&person={employee.pk}")
    assert (way["minutes"], way["within_reach"], len(way["steps"])) == (120, True, 1)
    call(manager, "get", f"reports/finder/way/{need}&person={colleague.pk}", status=404)
    call(manager, "get", f"reports/finder/way/{need}&person={10**30}", status=404)
    call(manager, "get", f"reports/finder/way/{need}", status=400)
