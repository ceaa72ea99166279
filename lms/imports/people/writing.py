"""Storing the people whose rows are taken."""

from core import audit
from core.access import Actor
from lms.imports import bulk
from lms.imports.people.roster import Entry
from lms.models import Person

# Who can sign in, and with what rights: each change of these gets an audit entry of its own.
RIGHTS = ("is_hr", "is_teacher")
ACCESS = ("email", "is_active", *RIGHTS)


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
    for entry in entries:
        names = (
            [name for name in ACCESS if name in entry.changes]
            if entry.pk
            else filter(entry.changes.get, RIGHTS)
        )
        if fields := {name: [entry.stored.get(name), entry[name]] for name in names}:
            person = Person(pk=pks[entry["ident"]], name=entry["name"])
            audit.record(by, "changed" if entry.pk else "created", person, fields=fields)
