"""Reading files into the database: parse, plan, apply.

    table = parse("catalog", data, options)                 # header, rows, mapping, encoding
    plan = plan_import("catalog", table, options, by=user)  # counts, rejected rows, flags; stores nothing
    plan = apply_import("catalog", table, options, by=user) # all or nothing

Each raises `Refused` when the file as a whole cannot be used. `parse` accepts a table whose columns it
does not recognise, so that the user can map them.
"""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from core import audit, bulk, registry
from core.access import Actor, require
from core.errors import Refused
from core.tables import Rejection, Table
from lms.imports import catalog, framework, levels, people, profiles
from lms.imports.kinds import DATE_ORDERS, DURATION_UNITS, LEVEL_PLACES, Kind, Options
from lms.imports.plans import Note, Plan, RowsRejected
from lms.models import Company

__all__ = [
    "DATE_ORDERS",
    "DURATION_UNITS",
    "KINDS",
    "LEVEL_PLACES",
    "Kind",
    "Note",
    "Options",
    "Plan",
    "Rejection",
    "RowsRejected",
    "Table",
    "apply_import",
    "parse",
    "plan_import",
]

# Another app adds a kind here in its `AppConfig.ready`.
KINDS: dict[str, Kind] = {
    kind.name: kind for kind in (catalog.KIND, profiles.KIND, people.KIND, levels.KIND, framework.KIND)
}


@bulk.collection_paused()
def parse(kind: str, data: bytes, options: Options) -> Any:
    """A `Table`, unless the kind has a parser of its own. Does not touch the database."""
    return _kind(kind).parse(data, options)


@bulk.collection_paused()
def plan_import(kind: str, parsed: Any, options: Options, *, by: Actor) -> Plan:
    require(by, *_kind(kind).roles)
    return _kind(kind).plan(parsed, options, by)


@bulk.collection_paused()
@transaction.atomic
def apply_import(kind: str, parsed: Any, options: Options, *, by: Actor, file_name: str = "") -> Plan:
    """Plans afresh, since the data may have changed after a preview, and writes the plan.

    Raises `RowsRejected` if any row is rejected, unless `options.skip_rejected`.
    """
    Company.objects.select_for_update().first()  # one import at a time
    plan = plan_import(kind, parsed, options, by=by)
    plan.check(options)
    if plan.changes_anything:
        plan.write()
        audit.record(by, f"imported {kind}", file_name or kind, subject=None, **plan.counts)
        for hook in registry.after_import:
            hook(kind, by)
    return plan


def _kind(name: str) -> Kind:
    if name not in KINDS:
        raise Refused(_("Choose what to import from: %(kinds)s.") % {"kinds": ", ".join(KINDS)})
    return KINDS[name]
