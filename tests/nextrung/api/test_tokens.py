import json
import re
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.core.serializers import serialize
from django.utils import timezone

from core.access import SYSTEM
from core.errors import NotAllowed
from core.models import AuditEntry
from lms.actions.people import set_active
from lms.actions.retiring import set_retired
from lms.privacy.download import everything_about
from lms.privacy.erasure import _erase_records
from nextrung.api import tokens
from nextrung.api.models import Token


def test_the_secret_is_stored_nowhere_and_erasure_takes_the_token(employee):
    secret = tokens.issue(employee, by=employee, name="Phone app")
    assert secret not in serialize("json", [*Token.objects.all(), *AuditEntry.objects.all()])
    download = json.dumps(everything_about(employee, by=employee), default=str)
    assert "Phone app" in download and Token.objects.get().digest not in download
    _erase_records(employee.pk, SYSTEM)
    assert not Token.objects.exists()


def test_use_is_noted_without_a_write_each_time(employee, django_assert_num_queries):
    secret = tokens.issue(employee, by=employee)
    assert tokens.person_for(secret) == employee and Token.objects.get().last_used_at
    with django_assert_num_queries(2):
        tokens.person_for(secret)


def test_a_token_ends_when_it_expires(employee):
    secret = tokens.issue(employee, by=employee, days=1)
    assert tokens.person_for(secret) == employee
    Token.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert tokens.person_for(secret) is None


def test_tokens_do_not_return_with_their_holder(employee, provider, hr):
    secrets = [tokens.issue(person, by=person) for person in (employee, provider)]
    set_active(employee, False, by=hr)
    set_retired(provider.provider, True, by=hr)
    assert [tokens.person_for(secret) for secret in secrets] == [None, None]
    set_active(employee, True, by=hr)
    assert tokens.person_for(secrets[0]) is None


def test_nobody_makes_a_token_for_another(employee, administrator):
    with pytest.raises(NotAllowed):
        tokens.issue(employee, by=administrator)


def test_the_page_shows_a_secret_once_and_an_administrator_can_revoke_it(
    as_user, provider, hr, administrator
):
    made = as_user(provider).post("/tokens/new/", {"name": "<b>Feed", "days": "30"})
    secret = re.search(r"nxr_\w+", made.text)[0]
    assert tokens.person_for(secret) == provider and "no-store" in made["Cache-Control"]
    own, others, everyones = (as_user(each).get("/tokens/").text for each in (provider, hr, administrator))
    assert "&lt;b&gt;Feed" in own and "<b>Feed" not in own and secret not in own
    assert "Feed" not in others and "Paula Publisher" in everyones
    as_user(administrator).post(f"/tokens/{Token.objects.get().pk}/revoke/")
    assert tokens.person_for(secret) is None


def test_the_command_prints_only_the_token(employee, provider, capsys):
    for key, person in ((employee.ident, employee), (provider.email.upper(), provider)):
        call_command("token", key)
        assert tokens.person_for(capsys.readouterr().out.removesuffix("\n")) == person
    for arguments, cause in ((["nobody"], "Nobody has"), ([employee.ident, "--days", "0"], "from 1 to")):
        with pytest.raises(CommandError, match=cause):
            call_command("token", *arguments)
