import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.contrib.auth.models import Group
from django.urls import NoReverseMatch, reverse

from lms.models import (
    Assessment,
    Company,
    ImportPreset,
    LevelRecord,
    Person,
    ProfileTag,
    Progress,
    Round,
    StackTag,
    Submission,
)
from tests import factories


@pytest.fixture
def client(administrator, as_user):
    return as_user(administrator)


def url(model, page, *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{page}", args=args)


def test_every_model_has_working_pages(client, employee):
    factories.learning_object(teaches=["B.1:1", "Java"])
    factories.holds(employee, "B.1:1")
    Assessment.objects.create(round=Round.objects.create(name="Spring", due="2030-01-01"), person=employee)
    # A feature's own bookkeeping, kept outside lms.models, needs no admin.
    central = {each for each in apps.get_models() if each.__module__.startswith("lms.models.")}
    for model in (central | {Round, Assessment}) - {ProfileTag, StackTag}:
        assert client.get(url(model, "changelist")).status_code == 200
        assert client.get(url(model, "add")).status_code == (
            403 if model in (Company, Progress, ImportPreset, Submission, Round, Assessment) else 200
        )
        if record := model.objects.first():
            assert client.get(url(model, "change", record.pk)).status_code == 200
    for unused in (Group, EmailAddress):
        with pytest.raises(NoReverseMatch):
            url(unused, "changelist")


def test_secrets_are_neither_shown_nor_searchable(client):
    person = factories.person(password="the-hash", activist=73.25)
    page = client.get(url(Person, "change", person.pk)).text
    assert "the-hash" not in page and "73.25" not in page
    assert client.get(url(Person, "changelist"), {"activist__gt": 50}).status_code == 400


def test_an_administrator_keeps_their_own_access(client, administrator):
    data = {"name": "Ada", "ident": "a", "email": administrator.email, "is_superuser": "on"}
    assert "your own access" in client.post(url(Person, "change", administrator.pk), data).text
    assert client.post(url(Person, "delete", administrator.pk), {"post": "yes"}).status_code == 403


def test_level_records_are_added_for_others_and_never_changed(client, administrator, employee):
    data = {"person": employee.pk, "competence": factories.competence("B.1").pk, "level": 2}
    client.post(url(LevelRecord, "add"), data)
    assert (
        "their own level" in client.post(url(LevelRecord, "add"), {**data, "person": administrator.pk}).text
    )
    record = LevelRecord.objects.get()
    assert (record.source, record.recorded_by) == ("confirmed", administrator)
    assert client.post(url(LevelRecord, "change", record.pk), data).status_code == 403
