"""The requests are shaped as Entra ID and Okta document theirs."""

import json

import pytest
from django.test import Client

from core.access import SYSTEM
from lms.models import Person, Progress
from lms.privacy.download import everything_about
from nextrung.api import tokens
from nextrung.scim.changes import ENTERPRISE, USER
from nextrung.scim.models import Link
from tests import factories
from tests.lms.imports.files import load

ENTRA = {
    "schemas": [USER, ENTERPRISE],
    "externalId": "0a21f0f2",
    "userName": "ALind@tenant.example",
    "active": True,
    "emails": [
        {"type": "home", "value": "ada@home.example"},
        {"primary": True, "type": "work", "value": "Ada.Lind@example.com"},
    ],
    "meta": {"resourceType": "User"},
    "name": {"formatted": "Ada Lind", "familyName": "Lind", "givenName": "Ada"},
    "roles": [{"value": "admin"}],
    ENTERPRISE: {"department": "Freight", "employeeNumber": "1001"},
}
OKTA = {
    "schemas": [USER],
    "userName": "ola@example.com",
    "name": {"givenName": "Ola", "familyName": "Berg"},
    "emails": [{"primary": True, "value": "ola@example.com", "type": "work"}],
    "displayName": "Ola Berg",
    "locale": "en-US",
    "externalId": "00ujl29u0le5T6Aj10h7",
    "groups": [],
    "password": "filler-1mz050nq",
    "active": True,
}


class Scim:
    def __init__(self, person):
        token = tokens.issue(person, by=SYSTEM)
        self.client = Client(headers={"Authorization": f"Bearer {token}", "Accept": "application/scim+json"})

    def get(self, path, **query):
        return self.client.get(f"/scim/v2/{path}", query)

    def send(self, method, ident, body=None):
        path = f"/scim/v2/Users/{ident}".rstrip("/")
        return self.client.generic(method, path, json.dumps(body), "application/scim+json; charset=utf-8")

    def create(self, body):
        return self.send("POST", "", body)

    def patch(self, ident, *operations):
        return self.send("PATCH", ident, {"Operations": operations})

    def find(self, text):
        return [user["id"] for user in self.get("Users", filter=text).json()["Resources"]]


@pytest.fixture
def scim(hr):
    return Scim(hr)


def id_of(person):
    return f"person-{person.pk}"


def replace(path, value):
    return {"op": "Replace", "path": path, "value": value}


def test_entra_from_joining_to_deletion(scim, manager):
    empty = scim.get("Users", filter='userName eq "alind@tenant.example"')
    assert empty["Content-Type"] == "application/scim+json"
    assert (
        empty.json().items()
        >= {"totalResults": 0, "startIndex": 1, "itemsPerPage": 0, "Resources": []}.items()
    )
    created = scim.create(ENTRA)
    ident, ada = created.json()["id"], Person.objects.get(ident="1001")
    assert (created.status_code, created["Location"].endswith(f"/scim/v2/Users/{ident}")) == (201, True)
    assert (ada.name, ada.email, ada.department) == ("Ada Lind", "ada.lind@example.com", "Freight")
    assert not ada.is_superuser
    assert scim.find('userName eq "alind@tenant.example"') == scim.find("externalId eq 0a21f0f2") == [ident]
    assert scim.find('emails[type eq "work"].value eq "ada.lind@example.com"') == [ident]
    assert scim.create(ENTRA).json().items() >= {"status": "409", "scimType": "uniqueness"}.items()

    user = scim.patch(
        ident,
        replace('emails[type eq "work"].value', "ada.holm@example.com"),
        replace('emails[type eq "home"].value', "private@home.example"),
        replace("name.familyName", "Holm"),
        replace("userName", "aholm@tenant.example"),
        {"op": "Add", "path": f"{ENTERPRISE}:manager", "value": id_of(manager)},
        {"op": "Remove", "path": f"{ENTERPRISE}:department"},
    ).json()
    ada.refresh_from_db()
    assert (ada.name, ada.email, ada.manager, ada.department) == (
        "Ada Holm",
        "ada.holm@example.com",
        manager,
        "",
    )
    assert user == scim.get(f"Users/{ident}").json() and user["userName"] == "aholm@tenant.example"
    assert scim.find(f'id eq "{ident}" and manager eq "{id_of(manager)}"') == [ident]

    assert scim.patch(ident, replace("active", "False")).json()["active"] is False
    assert scim.find('userName eq "aholm@tenant.example"') == [ident]
    assert scim.send("DELETE", ident).status_code == 204
    assert scim.get(f"Users/{ident}").status_code == scim.send("DELETE", ident).status_code == 404
    assert scim.find("externalId eq 0a21f0f2") == [] and not Person.objects.get(pk=ada.pk).is_active
    assert scim.create(ENTRA).json().items() >= {"id": ident, "active": True}.items()


def test_okta_from_joining_to_leaving(scim, manager):
    user = scim.create(OKTA).json()
    ola = Person.objects.get(email="ola@example.com")
    assert not ola.has_usable_password() and "password" not in user
    Person.objects.filter(pk=ola.pk).update(department="Set by HR", manager=manager)
    # Okta sends back what it read, with its changes.
    del user[ENTERPRISE]
    renamed = user | {"name": user["name"] | {"familyName": "Dahl"}}
    assert scim.send("PUT", user["id"], renamed).json()["displayName"] == "Ola Dahl"
    ola.refresh_from_db()
    assert (ola.department, ola.manager) == ("Set by HR", manager)
    for active in (False, True):
        scim.patch(user["id"], {"op": "replace", "value": {"active": active}})
        assert Person.objects.get(pk=ola.pk).is_active is active
    assert (
        everything_about(ola, by=ola)["records"]["Account at the identity provider"][0]["user name"]
        == ola.email
    )


def test_pathless_keys_may_be_dotted_or_urns(scim, colleague, manager):
    value = {
        "name.givenName": "Cory",
        f"{ENTERPRISE}:department": "Ports",
        ENTERPRISE: {"manager": {"value": manager.email}},
    }
    scim.patch(id_of(colleague), {"op": "replace", "value": value})
    colleague.refresh_from_db()
    assert (colleague.name, colleague.department, colleague.manager) == ("Cory Colleague", "Ports", manager)


def test_leaving_has_its_usual_consequences(scim, manager, employee):
    token = tokens.issue(manager, by=SYSTEM)
    scim.send("DELETE", id_of(manager))
    scim.patch(id_of(employee), {"op": "Add", "path": "manager", "value": [{"value": id_of(manager)}]})
    assert Person.objects.get(pk=employee.pk).manager is None and tokens.person_for(token) is None


def test_imported_people_are_found_and_not_duplicated(scim):
    ola, ada = factories.person(email="ola@example.com"), factories.person(ident="1001")
    assert scim.find('userName eq "Ola@example.com"') == [id_of(ola)]
    assert scim.create(OKTA).status_code == 409
    assert scim.create(ENTRA).json()["id"] == id_of(ada)
    assert Person.objects.count() == 3


def test_a_newcomer_does_not_inherit_a_leavers_record(scim):
    scim.send("DELETE", scim.create(OKTA).json()["id"])
    assert scim.create(OKTA | {"externalId": "another"}).status_code == 409
    factories.person(ident="2002", email="ada.lind@example.com")
    assert scim.create(ENTRA).status_code == 409


def test_hr_cannot_touch_an_administrator(scim, administrator, colleague):
    ident, address = id_of(administrator), administrator.email
    attempts = [
        scim.patch(ident, replace("emails", [{"value": "mine@example.com"}])),
        scim.patch(ident, replace("userName", "mine@example.com")),
        scim.send("DELETE", ident),
        scim.create({"userName": "mine@example.com", ENTERPRISE: {"employeeNumber": administrator.ident}}),
    ]
    assert [response.status_code for response in attempts] == [403] * 4
    assert scim.patch(id_of(colleague), replace("emails.value", address)).status_code == 409
    assert Person.objects.get(email=address, is_active=True) == administrator and not Link.objects.exists()


def test_nobody_locks_themselves_out(scim, hr):
    assert scim.send("DELETE", id_of(hr)).status_code == 400
    assert scim.patch(id_of(hr), {"op": "remove", "path": "emails"}).status_code == 400


def test_a_refused_patch_changes_nothing(scim, manager, employee):
    for bad in (
        replace("manager", id_of(employee)),
        replace("manager", "nobody"),
        replace("emails.value", "no address"),
        replace("active", "maybe"),
        {"op": "move"},
    ):
        assert scim.patch(id_of(manager), replace("department", "New"), bad).json()["status"] == "400"
    assert Person.objects.get(pk=manager.pk).department == ""
    assert (
        scim.patch(id_of(manager), replace("manager", "nobody"), replace("active", False)).status_code == 200
    )


def test_no_value_anywhere_gives_a_server_error(scim, employee):
    def spoiled(value):
        yield from (None, 7, [[]], {}, "", "x" * 3000)
        for key in value if isinstance(value, dict) else ():
            yield from (value | {key: inner} for inner in spoiled(value[key]))

    replies = [scim.send("PUT", id_of(employee), body) for body in spoiled(ENTRA)]
    replies += [scim.patch(id_of(employee), body) for body in spoiled(replace("name", {"givenName": "A"}))]
    assert {reply.status_code for reply in replies} == {200, 400}
    for text in ("userName", 'userName co "a"', 'title eq "a"', r'userName eq "\u0000"', "id eq 1 and"):
        assert scim.get("Users", filter=text).json()["scimType"] == "invalidFilter"


def test_paging(scim, provider, django_assert_max_num_queries):
    people = [factories.person(is_active=False) for _ in range(30)]
    with django_assert_max_num_queries(8):
        page = scim.get("Users", startIndex=2, count=20).json()
    assert [user["id"] for user in page["Resources"]] == [id_of(person) for person in people[:20]]
    assert (page["totalResults"], page["startIndex"], page["itemsPerPage"]) == (31, 2, 20)
    assert scim.get("Users", count=-1).json()["Resources"] == []


def test_discovery(scim):
    assert scim.get("ServiceProviderConfig").json()["patch"] == {"supported": True}
    assert [each["id"] for each in scim.get("Schemas").json()["Resources"]] == [USER, ENTERPRISE]
    assert scim.get("ResourceTypes/User").json()["schema"] == scim.get(f"Schemas/{USER}").json()["id"]
    assert Client().get("/scim/v2/Users").json()["status"] == "401"


def test_a_newcomers_waiting_completions_are_recorded(scim):
    factories.learning_object("java")
    load("completions", "email,course id,status\nola@example.com,java,passed\n")
    scim.create(OKTA)
    assert Progress.objects.get().person.name == "Ola Berg"
