"""An audit entry's stored values in words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from django.apps import apps
from django.db.models import Model
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from core.models import AuditEntry


class Detail(NamedTuple):
    name: str
    new: str
    old: str | None = None  # None: it is a fact about the action, not a change


def model_of(target_type: str) -> type[Model] | None:
    try:
        return apps.get_model(target_type)
    except (LookupError, ValueError):
        return None


def who(entry: AuditEntry) -> str:
    if entry.actor:
        return str(entry.actor)
    return _("Someone since erased") if entry.actor_erased else _("System")


def details_of(entries: Sequence[AuditEntry]) -> dict[int, list[Detail]]:
    """By entry. The records that values point to are named, in one query for each kind."""
    wanted: defaultdict[type[Model], set[int]] = defaultdict(set)
    for entry in entries:
        for _name, field, pair in _changes(entry):
            if field and field.many_to_one:
                wanted[field.related_model].update(value for value in pair if isinstance(value, int))
    named = {model: model._base_manager.in_bulk(pks) for model, pks in wanted.items()}

    def in_words(field: Any, value: Any) -> str:
        if field and field.many_to_one and isinstance(value, int):
            return str(named[field.related_model].get(value) or _("since removed"))
        choices = getattr(field, "flatchoices", ())
        return _plain(next((label for choice, label in choices if choice == value), value))

    details: dict[int, list[Detail]] = {}
    for entry in entries:
        found = details[entry.pk] = []
        for name, field, (old, new) in _changes(entry):
            label = _label(getattr(field, "verbose_name", name))
            if entry.verb != "created":
                found.append(Detail(label, in_words(field, new), in_words(field, old)))
            elif new:
                found.append(Detail(label, in_words(field, new)))
        facts = {name: value for name, value in entry.changes.items() if name != "fields"}
        if isinstance(fields := entry.changes.get("fields"), dict):
            facts |= {name: value for name, value in fields.items() if not _is_pair(value)}
        found += [Detail(_label(name), _plain(value)) for name, value in facts.items()]
    return details


def _changes(entry: AuditEntry) -> Iterator[tuple[str, Any, list[Any]]]:
    model, changed = model_of(entry.target_type), entry.changes.get("fields")
    fields = {field.name: field for field in model._meta.concrete_fields} if model else {}
    for name, pair in changed.items() if isinstance(changed, dict) else ():
        if _is_pair(pair):
            yield name, fields.get(name), pair


def _is_pair(value: Any) -> bool:
    return isinstance(value, list) and len(value) == 2


def _label(name: Any) -> str:
    return capfirst(str(name).replace("_", " "))


def _plain(value: Any) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if value in (None, "", [], {}):
        return _("none")
    if isinstance(value, list):
        return "; ".join(map(_plain, value))
    if isinstance(value, dict):
        return ", ".join(f"{name}: {_plain(part)}" for name, part in value.items())
    return str(value)
