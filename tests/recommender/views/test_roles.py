import pytest
from django.urls import reverse

from core.editing import update
from core.models import AuditEntry
from lms.models import Profile
from tests import factories
from tests.recommender.views.reading import steps, text

ROLES = "/plan/roles/"


@pytest.fixture
def tester(db):
    return factories.profile("Junior tester", ["B.3:1"])


def choose(client, role):
    return client.post(reverse("choose_role", args=[role.pk]))


def test_a_role_that_cannot_be_taught_does_not_look_close(lena, tester):
    Profile.objects.filter(shipped=True).update(retired=True)
    factories.profile("Auditor", ["E.9:4"])
    for query in [{}, {"sort": "place"}, {"page": "99"}, {"page": "x", "sort": "nonsense"}]:
        assert (
            "Junior tester 1 h 30 min 1 step 0% 100% "
            "Java developer Your target 5 h 3 steps 20% 100% Auditor Out of reach"
        ) in text(lena.get(ROLES, query))
    assert "Auditor" not in text(lena.get(ROLES, {"q": "tester"}))


def test_trying_a_role_changes_nothing(lena, worked_example, tester):
    address = reverse("try_role", args=[tester.pk])
    assert address in lena.get(tester.get_absolute_url()).content.decode()
    response = lena.get(address)
    assert steps(response) == ["d"]
    assert "Make this my target role" not in text(response) and "Mark completed" not in text(response)
    assert steps(lena.get(reverse("my_plan"))) == ["k2", "d", "e"]


def test_a_target_that_hr_set_stays(lena, worked_example, tester):
    assert b"HR set your target role to Java developer" in choose(lena, tester).content
    worked_example.refresh_from_db()
    assert worked_example.profile.name == "Java developer"


def test_people_choose_and_change_their_own_target_until_hr_sets_one(employee, hr, as_user, tester):
    client, other = as_user(employee), factories.profile(asks=["B.1:1"])
    for role in [tester, other]:
        choose(client, role)
        employee.refresh_from_db()
        assert employee.profile == role
    assert AuditEntry.objects.filter(actor=employee, verb="chose own target role").count() == 2
    update(employee, hr, profile=tester)
    update(employee, hr, profile=other)
    assert choose(client, tester).status_code == 400


def test_a_retired_role_can_be_left_but_not_chosen(lena, worked_example, tester):
    old = worked_example.profile
    Profile.objects.filter(pk=old.pk).update(retired=True)
    assert choose(lena, tester).status_code == 302
    assert b"has been retired" in choose(lena, old).content


def test_an_own_choice_outlives_the_audit_log_but_not_an_import(employee, as_user, tester):
    client, other = as_user(employee), factories.profile(asks=["B.1:1"])
    choose(client, tester)
    AuditEntry.objects.all().delete()
    assert choose(client, other).status_code == 302
    type(employee).objects.filter(pk=employee.pk).update(profile=tester)
    assert choose(client, other).status_code == 400


def test_many_roles_are_worked_out_over_several_loads(lena, tester, monkeypatch):
    Profile.objects.filter(shipped=True).update(retired=True)
    monkeypatch.setattr("recommender.views.roles.AT_A_TIME", 1)
    first, second = lena.get(ROLES), lena.get(ROLES)
    assert "1 of 2 so far" in text(first) and first["Refresh"] == "0"
    assert "Junior tester 1 h 30 min" in text(second) and "Refresh" not in second
