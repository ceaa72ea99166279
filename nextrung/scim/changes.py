"""A User body or PATCH operations, as new values by field. What Nextrung does not keep is dropped."""

import re
from typing import Any

from django.utils.translation import gettext as _

from nextrung.scim.errors import Invalid

USER = "urn:ietf:params:scim:schemas:core:2.0:User"
ENTERPRISE = "urn:ietf:params:scim:schemas:extension:enterprise:2.0:User"
MAX_OPERATIONS = 100

Changes = dict[str, Any]

# By path: the field, and its greatest length.
TEXTS = {
    "username": ("user_name", 254),
    "externalid": ("external_id", 255),
    "displayname": ("display_name", 200),
    "name.formatted": ("formatted", 200),
    "name.givenname": ("given_name", 200),
    "name.familyname": ("family_name", 200),
    "department": ("department", 200),
    "employeenumber": ("ident", 255),
    "manager": ("manager", 255),
    "manager.value": ("manager", 255),
    "emails": ("email", 254),
    "emails.value": ("email", 254),
}
WORK_EMAIL = re.compile(r"""emails\[\s*(?:type\s+eq\s+["']?work["']?|primary\s+eq\s+"?true"?)\s*\]""")


def plain_path(path: str) -> str:
    """In lower case, without its schema, and with "the work address" as just `emails`."""
    path = path.strip().lower()
    for schema in (USER.lower(), ENTERPRISE.lower()):
        if path.startswith(schema):
            path = path.removeprefix(schema).lstrip(":.")
    return WORK_EMAIL.sub("emails", path)


def read_user(body: dict[str, Any]) -> Changes:
    changes = _read("", body)
    if not changes.get("user_name"):
        raise Invalid(_("userName is required."))
    # Okta sends an empty list for "not mapped", and without an address nobody can sign in.
    if not changes.get("email"):
        changes.pop("email", None)
    return changes


def read_patch(body: dict[str, Any]) -> Changes:
    operations = _lowered(body).get("operations")
    if not (isinstance(operations, list) and all(isinstance(each, dict) for each in operations)):
        raise Invalid(_("Operations must be a list of objects."), "invalidSyntax")
    if len(operations) > MAX_OPERATIONS:
        raise Invalid(_("Send at most %(most)s operations.") % {"most": MAX_OPERATIONS}, "tooMany")
    changes: Changes = {}
    for operation in map(_lowered, operations):
        verb, path, value = (
            str(operation.get("op")).lower(),
            operation.get("path") or "",
            operation.get("value"),
        )
        if verb not in ("add", "replace", "remove"):
            raise Invalid(_("op must be add, replace or remove."), "invalidSyntax")
        if not isinstance(path, str):
            raise Invalid(_("path must be text."), "invalidPath")
        if verb == "remove" and not path:
            raise Invalid(_("remove needs a path."), "noTarget")
        if verb != "remove" and not ("value" in operation and (path or isinstance(value, dict))):
            raise Invalid(_("add and replace need a value; without a path it must be an object."))
        found = _read(plain_path(path), None if verb == "remove" else value)
        if verb == "add" and plain_path(path) == "emails" and isinstance(value, list):
            # A further, private address must not replace the one that they sign in with.
            found = _read("emails", [each for each in value if _rank(each)]) if any(map(_rank, value)) else {}
        changes |= found
    if changes.get("user_name") == "":
        raise Invalid(_("userName is required."), "mutability")
    return changes


def _read(path: str, value: Any) -> Changes:
    if path in ("", "name") and value is not None:
        if not isinstance(value, dict):
            raise Invalid(_("%(path)s must be an object.") % {"path": path or ENTERPRISE})
        changes: Changes = {}
        for key, inner in value.items():
            if inner is not None or plain_path(key):
                changes |= _read(f"name.{key.lower()}" if path else plain_path(key), inner)
        return changes
    if path == "active" and value is not None:
        if (word := str(value).lower()) not in ("true", "false"):
            raise Invalid(_("active must be true or false."))
        return {"is_active": word == "true"}
    if path not in TEXTS:
        return {}
    if path in ("emails", "manager"):
        value = max(value, key=_rank, default=None) if isinstance(value, list) else value
        value = _lowered(value).get("value") if isinstance(value, dict) else value
    name, most = TEXTS[path]
    if not (value is None or type(value) in (str, int)) or len(str(value)) > most:
        raise Invalid(
            _("%(path)s must be text of at most %(most)s characters.") % {"path": path, "most": most}
        )
    return {name: "" if value is None else " ".join(str(value).split())}


def _rank(email: Any) -> int:
    given = _lowered(email) if isinstance(email, dict) else {}
    return 2 * (str(given.get("type")).lower() == "work") + (str(given.get("primary")).lower() == "true")


def _lowered(members: dict[str, Any]) -> dict[str, Any]:
    return {key.lower(): value for key, value in members.items()}
