"""Tells the shapes of a file apart."""

from core.tables import Table
from lms.imports.levels import grids, lists
from lms.imports.levels.columns import is_list, names_people
from lms.imports.levels.entries import Entries
from lms.imports.levels.names import People, Skills


def unfold(table: Table, people: People, skills: Skills, order: int | None) -> Entries | None:
    """None for a plain list with one level a row, and for a file of no known shape."""
    if not is_list(table):
        return (
            grids.people_in_columns(table, people, skills, order)
            or grids.people_in_rows(table, people, skills, order)
            or _if_people(lists.packed(table, people, skills, order))
        )
    if "level" not in table.columns and grids.has_competence_columns(table, skills):
        return grids.people_in_rows(table, people, skills, order)
    return lists.packed(table, people, skills, order) or lists.rated(table, skills, order)


def _if_people(entries: Entries | None) -> Entries | None:
    return entries if entries and names_people(entries.source) else None
