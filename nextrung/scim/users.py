"""People as SCIM users: finding them and showing them."""

import json
import re
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from lms.models import Person
from nextrung.scim.changes import ENTERPRISE, USER, plain_path
from nextrung.scim.errors import Invalid
from nextrung.scim.models import Link

# With a prefix, so that an id cannot be taken for a staff number.
ID = re.compile(r"person-([1-9][0-9]{0,17})")
COMPARISON = re.compile(
    r'\s*([\w:.$-]+(?:\[[^\]]*\][\w.]*)?)\s+eq\s+("(?:[^"\\]|\\.)*"|[^\s"]+)\s*(?:\Z|and\s(?=\s*\S))',
    re.IGNORECASE,
)
MAX_FILTER = 1000


def id_of(pk: int) -> str:
    return f"person-{pk}"


def with_id(text: str, field: str = "pk") -> Q:
    found = ID.fullmatch(text)
    return Q(**{field: int(found[1]) if found else 0})


def users() -> QuerySet[Person]:
    """Every employee, also those whom SCIM did not bring, so that the identity provider finds them."""
    people = Person.objects.employees().exclude(is_active=False, scim__deleted=True)
    return people.select_related("scim").order_by("pk")


def with_user_name(name: str) -> Q:
    return Q(scim__key=name.lower()) | Q(scim=None) & (Q(email=name.lower()) | Q(email=None, ident=name))


def filtered(text: str) -> QuerySet[Person]:
    """`eq` comparisons joined by `and`, which is all that identity providers send."""
    people, at = users(), 0
    while at < len(text):
        found = COMPARISON.match(text, at) if len(text) <= MAX_FILTER else None
        if not found:
            raise Invalid(_('A filter must look like: userName eq "name".'), "invalidFilter")
        people, at = people.filter(_condition(plain_path(found[1]), _value(found[2]))), found.end()
    return people


def _value(written: str) -> str:
    try:
        value = json.loads(written) if written.startswith('"') else written
        if b"\0" not in value.encode():
            return value
    except ValueError:
        pass
    raise Invalid(_("The filter's value cannot be read."), "invalidFilter")


def _condition(path: str, value: str) -> Q:
    match path:
        case "username":
            return with_user_name(value)
        case "externalid":
            return (Q(scim__external_id=value) | Q(scim=None, ident=value)) if value else Q(pk=0)
        case "emails" | "emails.value":
            return Q(email=value.lower())
        case "id":
            return with_id(value)
        case "manager" | "manager.value":
            return with_id(value, "manager")
        case "employeenumber":
            return Q(ident=value)
        case "displayname":
            return Q(name__iexact=value)
        case "active":
            return Q(is_active=value.lower() == "true")
    raise Invalid(_("Users cannot be filtered by “%(path)s”.") % {"path": path[:80]}, "invalidFilter")


def link_of(person: Person) -> Link:
    """The stored link, or what SCIM shows of someone who has none yet."""
    if stored := getattr(person, "scim", None):
        return stored
    given, _space, family = person.name.rpartition(" ")
    return Link(user_name=person.email or person.ident, given_name=given, family_name=family)


def shown(person: Person, users_url: str) -> dict[str, Any]:
    link = link_of(person)
    name = {"formatted": person.name, "givenName": link.given_name, "familyName": link.family_name}
    enterprise = {
        "employeeNumber": person.ident,
        "department": person.department,
        "manager": person.manager_id and {"value": id_of(person.manager_id)},
    }
    user = {
        "schemas": [USER, ENTERPRISE],
        "id": id_of(person.pk),
        "externalId": link.external_id if link.pk else person.ident,
        "userName": link.user_name,
        "displayName": person.name,
        "name": _filled(name),
        "emails": person.email and [{"value": person.email, "type": "work", "primary": True}],
        ENTERPRISE: _filled(enterprise),
        "meta": {"resourceType": "User", "location": f"{users_url}/{id_of(person.pk)}"},
    }
    return _filled(user) | {"active": person.is_active}


def _filled(members: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in members.items() if value}
