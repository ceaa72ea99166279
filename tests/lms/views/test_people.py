import pytest
from django.test import Client
from django.urls import reverse

from core.access import SYSTEM
from core.errors import Refused
from lms.actions.people import set_active
from lms.levels import holdings_of
from lms.models import Person
from tests import factories


def test_hr_adds_a_person_but_no_administrator(hr, manager, as_user):
    data = {"name": "<b>Nia</b>", "email": "NIA@example.com", "ident": "7", "manager": manager.pk}
    page = as_user(hr).post(reverse("new_person"), {**data, "is_superuser": "on"}, follow=True)
    nia = Person.objects.get(ident="7")
    assert (nia.email, nia.manager, nia.is_superuser) == ("nia@example.com", manager, False)
    assert "&lt;b&gt;Nia" in page.text
    assert "already exists" in as_user(hr).post(reverse("new_person"), {**data, "ident": "8"}).text


@pytest.mark.parametrize("name", ["edit_person", "retire_person", "invite_person"])
def test_hr_cannot_touch_an_administrator(name, hr, administrator, as_user):
    assert as_user(hr).post(reverse(name, args=[administrator.pk])).status_code == 404


def test_nobody_locks_themselves_or_the_last_administrator_out(administrator, as_user):
    client, data = as_user(administrator), {"name": "Ada", "ident": "a", "email": administrator.email}
    assert "your own access" in client.post(reverse("edit_person", args=[administrator.pk]), data).text
    assert "your own access" in client.post(reverse("retire_person", args=[administrator.pk])).text
    with pytest.raises(Refused, match="last administrator"):
        set_active(administrator, False, by=SYSTEM)
    assert Person.objects.filter(is_superuser=True, is_active=True).exists()


def test_a_retired_person_leaves_the_list_and_can_return(hr, employee, as_user):
    client, url = as_user(hr), reverse("retire_person", args=[employee.pk])
    client.post(url, {"retired": "yes"}, follow=True)
    assert employee.name not in client.get(reverse("people")).text
    assert employee.name in client.get(reverse("people"), {"status": "retired"}).text
    client.post(url, {"retired": "no"})
    assert Person.objects.get(pk=employee.pk).is_active


def test_the_invitation_link_opens(hr, employee, as_user):
    page = as_user(hr).post(reverse("invite_person", args=[employee.pk]))
    assert "new_password1" in Client().get(page.context["address"]).text


def test_a_manager_confirms_only_what_they_choose(manager, employee, as_user):
    employee.profile = factories.profile(asks=["B.1:3", "B.3:2", "B.2:2"])
    employee.save()
    factories.holds(employee, "B.3:1", source="self")
    coding, testing = factories.competence("B.1"), factories.competence("B.3")
    url = reverse("confirm_levels", args=[employee.pk])
    assert "at least one" in as_user(manager).post(url).text
    page = as_user(manager).post(url, {f"competence-{coding.pk}": 2, "evidence": "Review"}, follow=True)
    for words in ("Level 2, confirmed", "Level 1, self-rated", "Not assessed"):
        assert words in page.text
    assert holdings_of(employee).competence(testing.pk).confirmed is None
    assert "Review" in as_user(employee).get(reverse("level_history", args=[employee.pk])).text


def test_hr_does_not_confirm_their_own_levels(hr, as_user):
    assert as_user(hr).get(reverse("confirm_levels", args=[hr.pk])).status_code == 404


def test_pickers_and_filters_show_no_stranger(manager, employee, colleague, as_user):
    found = as_user(employee).get(reverse("lookup_people")).json()["options"]
    assert [option["text"] for option in found] == [employee.name]
    assert colleague.name not in as_user(manager).get(reverse("people"), {"manager": colleague.pk}).text
