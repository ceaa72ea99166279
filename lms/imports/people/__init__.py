"""Employees, their line managers, target roles and rights."""

from functools import partial

from django.utils.translation import gettext_lazy as _

from core.access import Actor
from core.tables import Table
from lms.imports.kinds import Kind, Options
from lms.imports.people.columns import FIELDS, read_rows
from lms.imports.people.roster import Roster
from lms.imports.people.writing import write_people
from lms.imports.plans import Plan


def plan(table: Table, options: Options, by: Actor) -> Plan:
    rows = read_rows(table, options)
    entries = Roster(rows, by).settle()
    for entry in entries:
        rows.count(new=entry.pk is None, changed=entry.changes or entry.changes_manager)
    return rows.plan(partial(write_people, entries, by))


KIND = Kind("people", _("People"), plan, FIELDS, headings={"profile": _("target role"), "role": _("rights")})
