"""What a statement says, as far as completions go."""

import datetime as dt
import re
from dataclasses import dataclass
from typing import Any
from uuid import UUID, uuid4

from django.utils import timezone
from django.utils.translation import gettext as _

from core.errors import Refused
from core.tables.words import WEB_LINK
from lms.completions.matching import digest_of
from lms.models import ReportedCompletion

NamedBy = ReportedCompletion.NamedBy

VERBS = "http://adlnet.gov/expapi/verbs/"
COMPLETING = (f"{VERBS}completed", f"{VERBS}passed")
VOIDED = f"{VERBS}voided"
IDENTIFIERS = ("mbox", "mbox_sha1sum", "openid", "account")
UUID_FORM = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
IRI = re.compile(r"[A-Za-z][\w+.-]*:.+")
# A store sets these itself, so they do not tell two statements apart.
NOT_COMPARED = ("id", "stored", "authority", "version")
PROPERTIES = {*NOT_COMPARED, "actor", "verb", "object", "result", "context", "timestamp", "attachments"}


@dataclass(frozen=True)
class Said:
    id: UUID
    digest: str
    voids: UUID | None = None
    report: ReportedCompletion | None = None


def read_id(value: Any, name: str) -> UUID:
    if not (isinstance(value, str) and UUID_FORM.fullmatch(value)):
        raise Refused(_("%(name)s must be a UUID.") % {"name": name})
    return UUID(value)


def read_statement(statement: Any) -> Said:
    if not isinstance(statement, dict):
        raise Refused(_("A statement must be a JSON object."))
    if unknown := sorted(statement.keys() - PROPERTIES):
        raise Refused(_("A statement has no property “%(name)s”.") % {"name": unknown[0][:80]})
    ident = read_id(statement["id"], "id") if statement.get("id") is not None else uuid4()
    actor, verb, target = (_part(statement, name, required=True) for name in ("actor", "verb", "object"))
    learner, result, moment = _learner(actor), _part(statement, "result"), _moment(statement.get("timestamp"))
    if not IRI.fullmatch(verb_id := _text(verb.get("id"), "verb.id", 2000)):
        raise Refused(_("verb.id must be a full address, such as %(verb)s.") % {"verb": COMPLETING[0]})
    outcomes = [result.get(name) for name in ("completion", "success")]
    if not all(isinstance(outcome, bool | None) for outcome in outcomes):
        raise Refused(_("result.completion and result.success must be true or false."))
    compared = {name: part for name, part in statement.items() if name not in NOT_COMPARED}
    compared |= {"verb": verb_id, "timestamp": moment, "object": target | {"definition": None}}
    digest, kind = digest_of(ident, compared), target.get("objectType", "Activity")
    if verb_id == VOIDED:
        if kind != "StatementRef":
            raise Refused(_("The object of a voiding statement must be a StatementRef."))
        return Said(ident, digest, voids=read_id(target.get("id"), "object.id"))
    if kind not in ("Activity", "Agent", "Group", "SubStatement", "StatementRef"):
        raise Refused(_("object.objectType is not one that xAPI knows."))
    if kind != "Activity":
        return Said(ident, digest)
    activity = _text(target.get("id"), "object.id", 2000)
    # "Completed" with a failed test is how many courses report a failure.
    if verb_id not in COMPLETING or False in outcomes or not learner:
        return Said(ident, digest)
    report = ReportedCompletion(
        source=ReportedCompletion.Source.XAPI,
        date=moment and timezone.localdate(moment),  # type: ignore[misc]  # `prepare` fills it in
        link=activity if WEB_LINK.fullmatch(activity) else "",
        ident=activity,
        title=_title(_part(_part(target, "definition"), "name")),
        **learner,
    )
    return Said(ident, digest, report=report)


def _part(parent: dict[str, Any], name: str, *, required: bool = False) -> dict[str, Any]:
    part = parent.get(name)
    if part is None and not required:
        return {}
    if not isinstance(part, dict):
        raise Refused(_("%(name)s must be a JSON object.") % {"name": name})
    return part


def _text(value: Any, name: str, most: int = 500) -> str:
    if not (isinstance(value, str) and 0 < len(value.strip()) <= most):
        raise Refused(_("%(name)s must be text of 1 to %(most)s characters.") % {"name": name, "most": most})
    return value.strip()


def _learner(actor: dict[str, Any]) -> dict[str, str]:
    """The report's fields that name the actor. Nothing for a group."""
    given = [name for name in IDENTIFIERS if actor.get(name) is not None]
    if actor.get("objectType") == "Group" and len(given) <= 1:
        return {}
    if len(given) != 1 or actor.get("objectType", "Agent") != "Agent":
        raise Refused(
            _("The actor must be an Agent with exactly one of mbox, mbox_sha1sum, openid and account.")
        )
    name, home = actor.get("name"), ""
    if given == ["account"]:
        account = _part(actor, "account")
        named_by, key = NamedBy.ACCOUNT, _text(account.get("name"), "actor.account.name")
        home = _text(account.get("homePage"), "actor.account.homePage")
    elif given == ["openid"]:
        named_by, key = NamedBy.ACCOUNT, _text(actor["openid"], "actor.openid")
    elif given == ["mbox"]:
        named_by, key = NamedBy.ADDRESS, _text(actor["mbox"], "actor.mbox").lower()
        if not (key.startswith("mailto:") and "@" in key):
            raise Refused(_("actor.mbox must look like mailto:name@example.com."))
        key = key.removeprefix("mailto:").strip()
    else:
        named_by, key = NamedBy.SHA1, _text(actor["mbox_sha1sum"], "actor.mbox_sha1sum").lower()
        if not re.fullmatch("[0-9a-f]{40}", key):
            raise Refused(_("actor.mbox_sha1sum must be 40 hexadecimal digits."))
    return {"named_by": named_by, "learner": key, "home": home, "learner_name": _line(name, 200)}


def _moment(timestamp: Any) -> dt.datetime | None:
    if timestamp is None:
        return None
    try:
        moment = dt.datetime.fromisoformat(timestamp)
        if 1900 <= moment.year < 9999:
            return (moment if moment.tzinfo else timezone.make_aware(moment)).astimezone(dt.UTC)
    except (TypeError, ValueError):
        pass
    raise Refused(_("timestamp must look like 2024-03-31T09:30:00Z."))


def _title(names: dict[str, Any]) -> str:
    english = (name for language, name in names.items() if language.lower().startswith("en"))
    return _line(next(english, next(iter(names.values()), "")), 500)


def _line(value: Any, most: int) -> str:
    return " ".join(value.split())[:most] if isinstance(value, str) else ""
