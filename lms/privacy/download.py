"""Everything that is held about a person, as they would read it."""

from collections import defaultdict
from typing import Any

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from core import audit
from core.access import Actor, Role, ensure
from core.audit_details import details_of, who
from core.models import AuditEntry
from lms.models import STYLES, Person
from lms.privacy.relations import cascades, chains, keys_to, rule_for


def everything_about(person: Person, *, by: Actor) -> dict[str, Any]:
    """HR gets it without what only the person may see."""
    own = by.pk == person.pk
    ensure(own or by.has_role(Role.HR))
    left_out = {_("Password"): _("Only a hash of it is stored.")}
    private = _("Private: it is in the person's own download.")
    if not own:
        left_out[_("Learning style scores")] = private
    records = {}
    for model, theirs in _conditions(person).items():
        rule = rule_for(model)
        if rule.withheld or (rule.private and not own):
            left_out[_title(model)] = str(rule.withheld or private)
        elif rows := _readable(model._base_manager.filter(theirs), (*rule.without, "person")):
            records[_title(model)] = rows
    hidden = ("password", *(() if own else STYLES))
    data = {
        "made": timezone.now(),
        "person": _readable(Person.objects.filter(pk=person.pk), hidden)[0],
        "records": dict(sorted(records.items())),
        "times named as who did something": _named_in(person),
        "changes about them": _changes_about(person),
        "what they did": _deeds(person),
        "not included": left_out,
    }
    audit.record(by, "downloaded the data of", person)
    return data


def _title(model: type[models.Model]) -> str:
    return capfirst(str(rule_for(model).title or model._meta.verbose_name_plural))


def _conditions(person: Person) -> dict[type[models.Model], Q]:
    owned = {key.model for key in keys_to(Person) if cascades(key)}
    found: defaultdict[type[models.Model], Q] = defaultdict(Q)
    for chain in chains():
        model = chain[0].model
        # A colleague's answer to the person's question is the colleague's row.
        borrowed = any(key.model in owned for key in chain[:-1])
        closed = any(key.name in rule_for(key.model).not_through for key in chain)
        closed |= any(rule_for(key.model).withheld or rule_for(key.model).private for key in chain[1:])
        if not (borrowed or closed or model._meta.auto_created):
            found[model] |= Q(("__".join(key.name for key in chain), person.pk))
    return found


def _readable(rows: models.QuerySet, without: tuple[str, ...]) -> list[dict[str, Any]]:
    """Fields by their labels, and other records by their names."""
    fields = [
        field
        for field in rows.model._meta.concrete_fields
        if field.name not in without and not isinstance(field, models.AutoField | models.BinaryField)
    ]
    rows = rows.only(*(field.name for field in fields)).order_by("pk")
    rows = rows.prefetch_related(*(field.name for field in fields if field.is_relation))
    return [{_label(field): _value(row, field) for field in fields} for row in rows]


def _label(field: Any) -> str:
    # A field cannot be called "class".
    return _("class") if field.name == "klass" else str(field.verbose_name)


def _value(row: models.Model, field: Any) -> Any:
    value = getattr(row, field.name)
    if field.choices:
        return getattr(row, f"get_{field.name}_display")()
    if not field.is_relation or value is None:
        return value
    # These have a section of their own, and are known by what they are of.
    return str(getattr(value, "learning_object", None) or value)


def _named_in(person: Person) -> dict[str, int]:
    """Counts only: a level that they confirmed is their rating of a colleague."""
    return {
        f"{_title(key.model)}: {key.verbose_name}": count
        for key in keys_to(Person)
        if not cascades(key) and key.model is not AuditEntry
        if (count := key.model._base_manager.filter(**{key.name: person}).count())
    }


def _changes_about(person: Person) -> list[dict[str, Any]]:
    entries = list(AuditEntry.objects.filter(subject=person).prefetch_related("actor"))
    details = details_of(entries)
    return [
        {"when": entry.at, "who": who(entry), "did": str(entry)}
        | {name: new if old is None else {"from": old, "to": new} for name, new, old in details[entry.pk]}
        for entry in entries
    ]


def _deeds(person: Person) -> list[dict[str, Any]]:
    entries = AuditEntry.objects.filter(actor=person).exclude(subject=person).defer("changes")
    return [
        {
            "when": entry.at,
            "did": f"{entry.verb} ({_('about a colleague')})" if entry.subject_id else str(entry),
        }
        for entry in entries
    ]
