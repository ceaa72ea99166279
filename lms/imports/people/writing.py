"""Storing the people whose rows are taken."""

from typing import Any

from core import bulk
from core.access import Actor
from lms.actions.people import log_changes, see_off
from lms.imports.people.roster import Entry
from lms.models import Person

# A new person gets an audit entry of their own only if they come with one of these.
RIGHTS = ("is_hr", "is_teacher")


def write_people(entries: list[Entry], by: Actor) -> None:
    updates = {entry.pk: entry.changes for entry in entries if entry.pk}
    # Addresses are unique at every moment, and two people may be swapping theirs.
    bulk.update(Person, {pk: {"email": None} for pk, changes in updates.items() if "email" in changes})
    bulk.update(Person, updates)
    bulk.insert(Person, [entry.changes for entry in entries if entry.pk is None])
    pks = dict(Person.objects.order_by().values_list("ident", "pk"))
    bulk.update(
        Person,
        {
            pks[entry["ident"]]: {"manager_id": pks[entry.manager["ident"]] if entry.manager else None}
            for entry in entries
            if entry.changes_manager
        },
    )
    logged = [
        ("changed" if entry.pk else "created", Person(pk=pks[entry["ident"]], name=entry["name"]), fields)
        for entry in entries
        if (fields := _audited_changes(entry, pks))
    ]
    log_changes(logged, by=by)
    see_off([pk for pk, changes in updates.items() if changes.get("is_active") is False], by=by)


def _audited_changes(entry: Entry, pks: dict[str, int]) -> dict[str, list[Any]]:
    if not entry.pk:
        return {right: [None, True] for right in RIGHTS if entry[right]}
    fields = {
        name.removesuffix("_id"): [entry.stored[name], new]
        for name, new in entry.changes.items()
        if name not in Person.unaudited_fields
    }
    if entry.changes_manager:
        fields["manager"] = [entry.stored["manager_id"], entry.manager and pks[entry.manager["ident"]]]
    return fields
