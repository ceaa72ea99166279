"""Learning objects, from a provider's export or a company's own list."""

from functools import partial

from django.utils.translation import gettext_lazy as _

from core.access import Actor
from core.tables import Table
from lms.imports.catalog.changes import find_changes, write_changes
from lms.imports.catalog.columns import FIELDS, read_rows
from lms.imports.catalog.matching import match_rows
from lms.imports.kinds import Kind, Options
from lms.imports.plans import Plan


def plan(table: Table, options: Options, by: Actor) -> Plan:
    rows = read_rows(table, options)
    changes = find_changes(rows, match_rows(rows))
    return rows.plan(partial(write_changes, changes))


KIND = Kind(
    "catalog", _("Catalogue"), plan, FIELDS, result_page="catalogue", headings={"minutes": _("duration")}
)
