import io
import re
from smtplib import SMTPServerDisconnected

import pytest
from django.core.mail import EmailMessage
from django.urls import reverse
from openpyxl import load_workbook

from core.models import Job
from lms.actions.invitations import invited_person
from lms.assessments import rounds
from lms.assessments.invitations import locked_out
from lms.models import Person
from tests import factories
from tests.lms.assessments.test_inbox import day


@pytest.fixture
def spring(hr, manager):
    """Of these, the manager is outside the round but rates two people in it."""
    Person.objects.filter(pk=manager.pk).update(password="!")
    common = {"department": "IT", "profile": factories.profile(asks=["B.1:3"]), "password": "!"}
    factories.person("=Nia O'New", **common | {"manager": manager, "email": "nia@example.com"})
    factories.person("No Address", **common | {"manager": manager, "email": None})
    factories.person("An Admin", **common | {"is_superuser": True})
    factories.person("Has Password", **common | {"password": "a-hash"})
    return rounds.open_round("Spring", "IT", day(14), by=hr)


def owner_of(link):
    pk, token = link.strip("/").split("/")[-2:]
    return invited_person(int(pk), token).name


def test_the_download_has_a_link_for_each_who_may_be_invited(spring, hr, manager, as_user):
    client = as_user(hr)
    assert "4 people have ratings to give" in client.get(spring.get_absolute_url()).text
    book = load_workbook(io.BytesIO(client.post(reverse("invite_round", args=[spring.pk])).content))
    _header, *rows = book.active.values

    assert {name: owner_of(link) if link else problem for name, _email, link, problem in rows} == {
        "=Nia O'New": "=Nia O'New",
        manager.name: manager.name,
        "No Address": "Needs an email address.",
        "An Admin": "Only an administrator can invite them.",
    }


def test_each_is_emailed_their_own_link(spring, hr, manager, as_user, run_jobs, settings, mailoutbox):
    settings.SENDS_EMAIL = True
    with run_jobs():
        as_user(hr).post(reverse("invite_round", args=[spring.pk]), {"email": "1"})

    links = {mail.to[0]: owner_of(re.search(r"http\S+", mail.body)[0]) for mail in mailoutbox}
    assert links == {"nia@example.com": "=Nia O'New", manager.email: manager.name}
    assert "Hello =Nia O'New," in mailoutbox[-1].body
    assert "2" in Job.objects.get().result["summary"]


def test_a_failing_mail_server_is_reported(spring, hr, as_user, run_jobs, settings, monkeypatch):
    def hang_up(message):
        raise SMTPServerDisconnected(message.to[0])

    settings.SENDS_EMAIL = True
    monkeypatch.setattr(EmailMessage, "send", hang_up)
    with run_jobs():
        as_user(hr).post(reverse("invite_round", args=[spring.pk]), {"email": "1"})
    error = Job.objects.get().error
    assert "mail server" in error and "@" not in error


def test_with_single_sign_on_nobody_needs_an_invitation(spring, settings):
    settings.OIDC_ISSUER = "https://id.example.com"
    assert not locked_out(spring).exists()
