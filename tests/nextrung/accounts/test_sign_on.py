import json
import os
import subprocess
import sys

import pytest
import requests
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount, SocialToken
from django.core.management import call_command
from django.test import Client

from core.access import SYSTEM
from core.errors import Refused
from lms.actions.invitations import invite
from lms.models import Person
from lms.privacy.download import everything_about
from lms.privacy.erasure import erase
from nextrung.accounts.identity import person_for
from nextrung.accounts.links import first_start_path
from nextrung.accounts.models import SignOnLink
from tests.nextrung.accounts.helpers import (
    PASSWORD,
    SECRET,
    code,
    log_in,
    openid_provider,
    register,
    signed_in,
    with_password,
    with_two_step,
)


@pytest.fixture(scope="module")
def issuer():
    with openid_provider() as address:
        yield address


@pytest.fixture
def sign_on(db, settings, issuer):
    settings.OIDC_ISSUER, settings.OIDC_CLIENT_ID, settings.OIDC_CLIENT_SECRET = issuer, "nextrung", "secret"
    settings.SITE_URL = "http://localhost"

    def through_provider(subject="s1", *, client=None, next_url="", answer=None, **claims):
        client = client or Client()
        register(issuer, subject, **claims)
        asked = client.post("/accounts/sign-on/", {"next": next_url}).url
        assert "code_challenge=" in asked
        back = requests.post(asked, answer or {"sub": subject}, allow_redirects=False, timeout=30)
        return client.get(back.headers["Location"])

    return through_provider


def test_a_verified_address_signs_in_and_changes_nothing_else(sign_on, employee):
    with_password(employee)
    before = Person.objects.values("name", "email", "password").get(pk=employee.pk)
    reply = sign_on(email=employee.email.upper(), email_verified=True, name="Other", next_url="/my-data/")
    assert (signed_in(reply.client), reply.url) == (employee.pk, "/my-data/")
    assert Person.objects.values(*before).get(pk=employee.pk) == before
    assert not any(model.objects.exists() for model in (EmailAddress, SocialAccount, SocialToken))


@pytest.mark.parametrize(
    ("claims", "trusted", "says"),
    [
        ({"email_verified": False}, False, "has not verified"),
        ({"email_verified": "false"}, True, "has not verified"),
        ({}, False, "does not say whether"),
        ({"email_verified": True, "email": "new@example.com"}, False, "Nobody in Nextrung"),
        ({"email_verified": True, "email": ""}, True, "no email address"),
    ],
)
def test_others_are_told_why_not(sign_on, settings, employee, claims, trusted, says):
    settings.OIDC_TRUST_EMAIL = trusted
    people = Person.objects.count()
    reply = sign_on(**{"email": employee.email} | claims)
    assert (reply.status_code, signed_in(reply.client), Person.objects.count()) == (403, 0, people)
    assert says in reply.text
    assert not SignOnLink.objects.exists()


def test_a_provider_without_the_claim_can_be_trusted(sign_on, settings, employee):
    settings.OIDC_TRUST_EMAIL = True
    assert signed_in(sign_on(email=employee.email).client) == employee.pk


def test_a_deactivated_person_stays_out(sign_on, employee):
    sign_on(email=employee.email, email_verified=True)
    Person.objects.filter(pk=employee.pk).update(is_active=False)
    reply = sign_on(email=employee.email, email_verified=True)
    assert "deactivated" in reply.text
    assert not signed_in(reply.client)


def test_a_link_ends_when_hr_hands_the_address_on(sign_on, employee, colleague):
    address = employee.email
    sign_on("first", email=address, email_verified=True)
    Person.objects.filter(pk=employee.pk).update(email="renamed@example.com")
    assert not signed_in(sign_on("first", email=address, email_verified=True).client)
    Person.objects.filter(pk=colleague.pk).update(email=address)
    assert signed_in(sign_on("second", email=address, email_verified=True).client) == colleague.pk
    assert not signed_in(sign_on("first", email=address, email_verified=True).client)
    assert signed_in(sign_on("third", email="renamed@example.com", email_verified=True).client) == employee.pk


def test_a_second_account_with_the_address_needs_an_administrator(sign_on, employee, administrator, as_user):
    claims = {"email": employee.email, "email_verified": True}
    sign_on("first", **claims)
    assert "Another account" in sign_on("second", **claims).text
    assert "Unlink single sign-on" in as_user(administrator).get(employee.get_absolute_url()).text
    as_user(administrator).post(f"/accounts/people/{employee.pk}/unlink/")
    assert signed_in(sign_on("second", **claims).client) == employee.pk
    call_command("reset_sign_in", employee.email, "--sign-on")
    assert not SignOnLink.objects.exists()


@pytest.mark.parametrize(
    ("id_token", "userinfo"),
    [
        ({"email": "kim@example.com"}, {"email": "other@example.com", "email_verified": True}),
        ({}, {"sub": "another", "email": "kim@example.com", "email_verified": True}),
        ({"email": "\N{KELVIN SIGN}im@example.com", "email_verified": True}, {}),
        ({"email": "kim@example.com\0", "email_verified": True}, {}),
    ],
)
def test_claims_that_do_not_add_up_are_refused(employee, id_token, userinfo):
    Person.objects.filter(pk=employee.pk).update(email="kim@example.com")
    with pytest.raises(Refused):
        person_for({"iss": "issuer", "sub": "kim"} | id_token, userinfo)


def test_the_second_step_follows_single_sign_on(sign_on, employee, colleague, as_user):
    with_two_step(employee)
    client = as_user(colleague)
    reply = sign_on(client=client, email=employee.email, email_verified=True)
    assert not signed_in(client)
    client.post(reply.url, {"code": code()})
    assert signed_in(client) == employee.pk


def test_without_a_password_one_confirms_through_the_provider(sign_on, employee, as_user):
    client = as_user(employee)
    assert "once more" in client.get("/accounts/two-step/on/", follow=True).text
    sign_on(client=client, email=employee.email, email_verified=True)
    assert "Scan this" in client.get("/accounts/two-step/on/").text


def test_failures_get_a_page(sign_on, settings, issuer, client):
    assert "could not sign you in" in sign_on(answer={"action": "deny"}).text
    assert "interrupted" in client.get("/accounts/sign-on/callback/?code=a&state=b").text
    settings.OIDC_ISSUER = f"{issuer}/mistyped"
    assert "could not be reached" in client.post("/accounts/sign-on/").text


def test_it_never_leads_to_another_site(sign_on, employee):
    assert sign_on(email=employee.email, email_verified=True, next_url="https://example.com/").url == "/"


def test_with_passwords_off_none_works(sign_on, settings, employee, hr, client):
    settings.PASSWORD_SIGN_IN = False
    assert 'type="password"' not in client.get("/accounts/login/").text
    log_in(client, with_password(employee).email)
    client.post(invite(employee, by=hr), {"new_password1": PASSWORD * 2, "new_password2": PASSWORD * 2})
    assert not signed_in(client)
    assert client.get("/accounts/password/forgotten/").url == "/accounts/login/"
    client.post(first_start_path(), {"name": "Ada", "email": "ada@example.com"})
    assert not Person.objects.get(pk=signed_in(client)).has_usable_password()


def test_the_download_has_no_secret_and_erasure_leaves_nothing(sign_on, employee):
    sign_on("subject-17", email=employee.email, email_verified=True)
    codes = with_two_step(employee)
    seed = Authenticator.objects.get(type="recovery_codes").data["seed"]
    text = json.dumps(everything_about(employee, by=employee), default=str)
    assert "subject-17" in text
    assert "Two-step sign-in" in text
    assert not any(secret in text for secret in (SECRET, seed, *codes))
    erase(employee, by=SYSTEM)
    assert not SignOnLink.objects.exists()
    assert not Authenticator.objects.exists()


def start_django(tmp_path, script="", **environment):
    environment |= {"NEXTRUNG_DATA_DIR": str(tmp_path), "DJANGO_SETTINGS_MODULE": "nextrung.settings"}
    command = [sys.executable, "-c", f"import django, sys; django.setup(); {script}"]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True, check=False)


def test_settings_that_cannot_work_are_refused(tmp_path):
    assert "needs NEXTRUNG_OIDC_ISSUER" in start_django(tmp_path, NEXTRUNG_OIDC_ONLY="true").stderr
    client = {"NEXTRUNG_OIDC_CLIENT_ID": "a", "NEXTRUNG_OIDC_CLIENT_SECRET": "b"}
    assert "https://" in start_django(tmp_path, NEXTRUNG_OIDC_ISSUER="http://id.invalid", **client).stderr


def test_a_command_loads_none_of_the_protocols_libraries(tmp_path):
    script = "print({'jwt', 'requests', 'fido2', 'qrcode', 'cryptography'} & set(sys.modules))"
    assert start_django(tmp_path, script).stdout == "set()\n"
