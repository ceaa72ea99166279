import pytest

from core.errors import NotAllowed
from lms.actions.invitations import invite
from lms.models import Person
from nextrung.accounts.links import first_start_path

PASSWORD = "a long test password"


def signed_in(client):
    return "_auth_user_id" in client.session


def test_the_first_start_link_works_once(db, client):
    link = first_start_path()
    details = {"name": "Ada", "email": "Ada@Example.com", "password": PASSWORD}
    assert "too short" in client.post(link, details | {"password": "short"}).text
    client.post(link, details)
    assert signed_in(client)
    assert client.post(link, details | {"email": "second@example.com"}).status_code == 404
    assert list(Person.objects.values_list("email", "is_superuser")) == [("ada@example.com", True)]
    assert first_start_path() is None


def test_the_sign_in_page_says_how_to_begin_until_there_is_an_administrator(db, client):
    page = client.get("/accounts/login/").text
    assert "no administrator yet" in page and "/first-start/" not in page
    client.post(first_start_path(), {"name": "Ada", "email": "ada@example.com", "password": PASSWORD})
    client.logout()
    assert "no administrator yet" not in client.get("/accounts/login/").text


def test_a_made_up_first_start_link_does_nothing(db, client):
    assert client.get("/accounts/first-start/admin:1:2/").status_code == 404


def test_an_invitation_sets_a_password_once(hr, employee, client):
    link = invite(employee, by=hr)
    client.post(link, {"new_password1": PASSWORD, "new_password2": PASSWORD})
    assert signed_in(client)
    assert client.get(link).status_code == 404
    client.logout()
    client.post("/accounts/login/", {"login": employee.email.upper(), "password": PASSWORD})
    assert signed_in(client)
    assert "Old password" in client.get("/accounts/password/change/").text


def test_hr_cannot_get_a_link_to_an_administrators_account(hr, administrator):
    with pytest.raises(NotAllowed):
        invite(administrator, by=hr)


def test_someone_never_invited_or_deactivated_cannot_sign_in(employee, client, as_user):
    client.post("/accounts/login/", {"login": employee.email, "password": "!"})
    assert not signed_in(client)
    at_work = as_user(employee)
    Person.objects.filter(pk=employee.pk).update(is_active=False)
    assert at_work.get("/").url.startswith("/accounts/login/")


def test_guessing_passwords_is_throttled(employee, client):
    employee.set_password(PASSWORD)
    employee.save()
    for guess in range(5):
        client.post("/accounts/login/", {"login": employee.email, "password": f"guess {guess}"})
    reply = client.post("/accounts/login/", {"login": employee.email, "password": PASSWORD})
    assert "Too many" in reply.text
    assert not signed_in(client)
