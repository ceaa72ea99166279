"""Creating, changing and deactivating people, by the same actions as the pages."""

from contextlib import suppress
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from core.access import Actor, Role, require
from core.editing import update
from core.errors import NotAllowed
from lms.actions.people import check_access_kept, set_active
from lms.completions.recording import lock
from lms.completions.waiting import retry_for
from lms.imports.people.roster import GENERATED_ID
from lms.models import Person
from nextrung.scim.changes import Changes
from nextrung.scim.errors import Invalid
from nextrung.scim.users import link_of, users, with_id, with_user_name

LINKED = ("user_name", "external_id", "given_name", "family_name")


@transaction.atomic
def create(changes: Changes, *, by: Actor) -> Person:
    """Someone who was imported under the same address or staff number, or was deleted, is taken up again."""
    require(by, Role.HR)
    lock()
    if users().filter(with_user_name(changes["user_name"])).exists():
        raise Invalid(_("A user with this userName exists."), "uniqueness")
    if "email" not in changes and _is_address(changes["user_name"]):
        changes = changes | {"email": changes["user_name"]}
    return _write(_known_as(changes) or Person(), {"is_active": True} | changes, by)


@transaction.atomic
def change(ident: str, changes: Changes, *, whole: bool = False, by: Actor) -> Person:
    """What is not given stays, even in a `whole` user: HR may keep fields that the provider does not map."""
    require(by, Role.HR)
    lock()
    person = users().get(with_id(ident))
    follows_user_name = whole and (person.email or "") in ("", link_of(person).user_name.lower())
    if follows_user_name and "email" not in changes and _is_address(changes["user_name"]):
        changes = changes | {"email": changes["user_name"]}
    return _write(person, changes, by)


@transaction.atomic
def delete(ident: str, *, by: Actor) -> None:
    link = link_of(change(ident, {"is_active": False}, by=by))
    link.deleted = True
    link.save()


def _known_as(changes: Changes) -> Person | None:
    ident, email = changes.get("ident", ""), changes.get("email", "").lower()
    same = Q(email=email) | Q(ident=ident) | Q(scim__key=changes["user_name"].lower())
    if changes.get("external_id"):
        same |= Q(scim__external_id=changes["external_id"])
    found = list(Person.objects.filter(same).select_related("scim"))
    if not found:
        return None
    person, link = found[0], link_of(found[0])
    in_use = link.pk and (person.is_active or not link.deleted)
    # An address or a user name can pass to a newcomer, who must not inherit the earlier holder's record.
    other_number = ident and ident != person.ident and not GENERATED_ID.fullmatch(person.ident)
    other_account = link.external_id and changes.get("external_id") not in (None, link.external_id)
    if found[1:] or person.provider_id or in_use or other_number or (other_account and ident != person.ident):
        raise Invalid(_("This address, employee number or externalId belongs to someone else."), "uniqueness")
    return person


def _write(person: Person, changes: Changes, by: Actor) -> Person:
    if not person.editable_by(by):
        raise NotAllowed(_("Only an administrator's token can change an administrator."))
    link, values = link_of(person), _values(person, changes)
    if "user_name" in changes:
        _check_free(with_user_name(changes["user_name"]), person, "userName")
    for field, label in (("email", "emails"), ("ident", "employeeNumber")):
        if values.get(field):
            _check_free(Q(**{field: values[field]}), person, label)
    if values:
        check_access_kept(person, values, by=by)
        update(person, by, **values)
    if changes.get("is_active", person.is_active) != person.is_active:
        set_active(person, changes["is_active"], by=by)
    for field in LINKED:
        setattr(link, field, changes.get(field, getattr(link, field)))
    link.person, link.key, link.deleted = person, link.user_name.lower(), False
    link.save()
    if values.keys() & {"email", "ident"}:
        retry_for(person)
    return person


def _values(person: Person, changes: Changes) -> dict[str, Any]:
    """The person's fields that differ."""
    values: dict[str, Any] = {"name": _name(person, changes)[:200]}
    if "email" in changes:
        values["email"] = changes["email"].lower() or None
    if changes.get("ident"):
        values["ident"] = changes["ident"]
    if "department" in changes:
        values["department"] = changes["department"]
    if "manager" in changes:
        manager = _manager(changes["manager"])
        # Nothing must stand in the way of shutting a leaver out.
        if changes["manager"] and not manager and changes.get("is_active", True):
            raise Invalid(_("The manager is not known. Provision them first."))
        if manager or not changes["manager"]:
            values["manager"] = _still_here(manager)
    return {field: value for field, value in values.items() if value != getattr(person, field)}


def _name(person: Person, changes: Changes) -> str:
    """SCIM has three spellings of a name, and clients send back stale ones: the one that changed counts."""
    link = link_of(person)
    before = f"{link.given_name} {link.family_name}".strip()
    after = (
        f"{changes.get('given_name', link.given_name)} {changes.get('family_name', link.family_name)}".strip()
    )
    whole = changes.get("display_name") or changes.get("formatted")
    if whole and (whole != person.name or not link.pk):
        return whole
    if after and before == person.name:
        return after
    return person.name or changes["user_name"]


def _manager(key: str) -> Person | None:
    """By SCIM id or, as Okta's profiles hold it, by user name, address, staff number or external id."""
    if not key:
        return None
    people = Person.objects.employees()
    others = Q(scim__key=key.lower()) | Q(email=key.lower()) | Q(ident=key) | Q(scim__external_id=key)
    found = list(people.filter(with_id(key)) or people.filter(others)[:2])
    return found[0] if len(found) == 1 else None


def _still_here(manager: Person | None) -> Person | None:
    """A directory often still names a manager who has left. Their reports must not move back."""
    passed = set()
    while manager and not manager.is_active:
        passed.add(manager.pk)
        manager = None if manager.manager_id in passed else manager.manager
    return manager


def _check_free(condition: Q, person: Person, label: str) -> None:
    if Person.objects.filter(condition).exclude(pk=person.pk or 0).exists():
        raise Invalid(_("%(name)s is taken by someone else.") % {"name": label}, "uniqueness")


def _is_address(text: str) -> bool:
    with suppress(ValidationError):
        validate_email(text)
        return True
    return False
