import pytest
from django.core.cache import cache
from django.core.management import CommandError, call_command
from django.test import Client

from core.models import AuditEntry
from lms.actions.invitations import invite
from nextrung.accounts.actions import has_two_step
from nextrung.accounts.links import reset_path
from tests.nextrung.accounts.helpers import PASSWORD, code, log_in, signed_in, with_password, with_two_step

STEP = "/accounts/login/code/"


@pytest.fixture
def codes(employee):
    return with_two_step(with_password(employee))


def enter(person, typed):
    client = Client()
    assert log_in(client, person.email).url == STEP
    return client.post(STEP, {"code": typed})


def test_turning_it_on_and_off_is_confirmed_and_audited(employee, as_user, run_jobs):
    client = as_user(with_password(employee))
    asked = client.get("/accounts/two-step/on/").url
    page = client.post(asked, {"password": PASSWORD}, follow=True)
    secret = page.context["form"].secret
    with run_jobs():
        shown = client.post("/accounts/two-step/on/", {"code": code(secret)}, follow=True)
    spare = shown.context["unused_codes"][0]
    assert spare in shown.text
    assert spare not in client.get("/accounts/two-step/codes/").text

    later = as_user(employee)
    asked = later.get("/accounts/two-step/off/").url
    assert asked.startswith("/accounts/two-step/confirm/code/")
    later.post(asked, {"code": spare})
    with run_jobs():
        later.post("/accounts/two-step/off/")
    assert not has_two_step(employee)
    assert AuditEntry.objects.filter(subject=employee, verb__contains="two-step").count() == 2


def test_a_code_works_once_even_in_another_process(employee, codes):
    typed = code()
    assert signed_in(enter(employee, f"{typed[:3]} {typed[3:]}").client)
    cache.clear()
    assert not signed_in(enter(employee, typed).client)


def test_a_recovery_code_works_once(employee, codes):
    assert signed_in(enter(employee, codes[0]).client)
    assert "Incorrect code" in enter(employee, codes[0]).text


def test_guessing_codes_is_throttled_however_often_the_password_is_given(employee, codes):
    for guess in ["1", "é", "١٢٣٤٥٦", "12345678", "x"]:
        assert "Incorrect code" in enter(employee, guess).text
    assert "Too many" in enter(employee, code()).text


def test_the_step_can_be_cancelled_but_not_skipped(employee, codes, client):
    log_in(client, employee.email)
    assert client.post(STEP).url == STEP
    assert client.get("/accounts/").url.startswith("/accounts/login/")
    client.post("/accounts/logout/")
    client.post(STEP, {"code": code()})
    assert not signed_in(client)


@pytest.mark.parametrize("kind", ["invitation", "reset"])
def test_a_password_link_does_not_skip_it(kind, employee, codes, hr, as_user):
    client = as_user(hr)
    link = invite(employee, by=hr) if kind == "invitation" else reset_path(employee)
    assert client.post(link, {"new_password1": PASSWORD * 2, "new_password2": PASSWORD * 2}).url == STEP
    assert not signed_in(client)
    client.post(STEP, {"code": code()})
    assert signed_in(client) == employee.pk


def test_an_administrator_resets_it_but_not_their_own(employee, codes, administrator, hr, as_user, client):
    with_two_step(administrator)
    boss = as_user(administrator)
    assert "Reset two-step" not in as_user(hr).get(employee.get_absolute_url()).text
    assert "Reset two-step" in boss.get(employee.get_absolute_url()).text
    for person in (employee, administrator):
        boss.post(f"/accounts/people/{person.pk}/reset-two-step/")
    log_in(client, employee.email)
    assert signed_in(client)
    assert has_two_step(administrator)
    call_command("reset_sign_in", administrator.email)
    with pytest.raises(CommandError, match="does not use"):
        call_command("reset_sign_in", administrator.email)


def test_the_administration_shows_no_secrets(administrator, as_user):
    assert as_user(administrator).get("/admin/mfa/authenticator/").status_code == 404
