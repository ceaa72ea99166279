import re
import time
from dataclasses import replace
from ipaddress import ip_network

import pytest
from django.core.cache import cache
from django.test import Client
from django.utils import timezone

from core.models import Job
from nextrung.accounts import throttle
from nextrung.accounts.links import reset_path
from nextrung.accounts.models import Attempt
from tests.nextrung.accounts.helpers import PASSWORD, log_in, signed_in, with_password

NEW = {"new_password1": "another long password", "new_password2": "another long password"}


@pytest.fixture
def ask(db, settings, run_jobs):
    settings.SENDS_EMAIL, settings.SITE_URL = True, "http://learn.example.com"

    def for_link(email):
        with run_jobs():
            reply = Client().post("/accounts/password/forgotten/", {"email": email}, follow=True)
        return re.search(r"<main.*</main>", reply.text, re.DOTALL)[0]

    return for_link


def test_guesses_are_counted_outside_the_cache_and_expire(employee, client):
    with_password(employee)
    for guess in range(5):
        log_in(client, employee.email.upper(), f"guess {guess}", REMOTE_ADDR=f"192.0.2.{guess}")
        cache.clear()
    assert "Too many" in log_in(client, employee.email).text
    Attempt.objects.update(expires_at=timezone.now())
    log_in(client, employee.email)
    assert signed_in(client)
    assert not Attempt.objects.exists()


def test_behind_a_proxy_one_client_does_not_lock_out_the_rest(employee, settings, monkeypatch):
    settings.TRUSTED_PROXIES = [ip_network("127.0.0.1")]
    monkeypatch.setattr(throttle, "PASSWORDS_FROM_CLIENT", replace(throttle.PASSWORDS_FROM_CLIENT, tries=2))
    with_password(employee)
    for guess in range(2):
        log_in(Client(), f"{guess}@example.com", HTTP_X_FORWARDED_FOR=f"198.51.100.{guess}, 192.0.2.1")
    assert "Too many" in log_in(Client(), employee.email, HTTP_X_FORWARDED_FOR="192.0.2.1").text
    assert signed_in(log_in(Client(), employee.email, HTTP_X_FORWARDED_FOR="192.0.2.2").client)


def test_a_retired_providers_account_cannot_sign_in(provider, client):
    provider.provider.retired = True
    provider.provider.save()
    assert "deactivated" in log_in(client, with_password(provider).email, follow=True).text
    assert not signed_in(client)


def test_changing_a_password_needs_the_old_one_and_signs_out_others(employee, as_user):
    here, there = as_user(with_password(employee)), as_user(employee)
    assert "not your present" in here.post("/accounts/password/change/", NEW | {"old_password": "no"}).text
    here.post("/accounts/password/change/", NEW | {"old_password": PASSWORD})
    assert (here.get("/accounts/").status_code, there.get("/accounts/").status_code) == (200, 302)


def test_nobody_gives_themselves_a_first_password(employee, as_user):
    assert "ask HR" in as_user(employee).post("/accounts/password/change/", NEW).text


def test_without_a_mail_server_the_page_says_to_ask_hr(db, client):
    assert "Ask HR for a link" in client.get("/accounts/password/forgotten/").text


def test_an_emailed_link_works_once_and_ends_a_lockout(ask, employee, client, mailoutbox):
    with_password(employee)
    for _guess in range(5):
        log_in(client, employee.email, "wrong")
    ask(employee.email.upper())
    link = re.search(r"http://learn.example.com(\S+)", mailoutbox[0].body)[1]
    client.post(link, NEW)
    assert signed_in(client) == employee.pk
    assert client.get(link).status_code == 404
    assert signed_in(log_in(Client(), employee.email, NEW["new_password1"]).client)


def test_the_answer_is_the_same_for_anyone(ask, employee, colleague, manager, mailoutbox):
    manager.is_active = False
    addresses = [with_password(employee).email] * 4 + [
        colleague.email,
        with_password(manager).email,
        "x@y.org",
    ]
    assert len({ask(address) for address in addresses}) == 1
    assert [email.to for email in mailoutbox] == [[employee.email]] * 3


def test_a_link_lasts_an_hour_and_is_no_invitation(employee, client, monkeypatch):
    link, now = reset_path(with_password(employee)), time.time()
    inner = link.split("/")[-2].split(":")[0]
    assert client.get(f"/accounts/invitation/{employee.pk}/{inner}/").status_code == 404
    assert client.get(link).status_code == 200
    monkeypatch.setattr(time, "time", lambda: now + 3601)
    assert client.get(link).status_code == 404


def test_a_mail_server_that_refuses_fails_the_job_without_the_address(ask, employee, monkeypatch):
    def refuse(*args):
        raise OSError(employee.email)

    monkeypatch.setattr("nextrung.accounts.forgotten.send_mail", refuse)
    assert "on its way" in ask(with_password(employee).email)
    assert Job.objects.get().error == "The mail server did not take the email (OSError)."
