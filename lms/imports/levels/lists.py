"""Lists that are not one level a row: skills packed into a cell, or two ratings side by side."""

import re
from collections.abc import Iterable
from dataclasses import replace

from django.utils.translation import gettext as _

from core.tables import Table, Unreadable
from core.tables.columns import key
from core.tables.words import read_list
from lms.imports.levels.entries import Entries, cell_at
from lms.imports.levels.names import People, Skill, Skills
from lms.imports.levels.ratings import says_nothing

# `English_2`, `B.1:2`, `Testing = 2`, `Testing (2)`, `Testing - level 2`
ITEM = re.compile(
    r"(.{1,500}?) ?(?:[_:=(]|- | (?=level ))\s*((?:level |e-|l)?\d+(?:/\d+)?)\)?", re.IGNORECASE
)


def packed(table: Table, people: People, skills: Skills, order: int | None) -> Entries | None:
    if len(table.header) == 2 and people.candidates(table.header[0]):
        table = _without_header(table)
    columns = table.columns
    if "level" in columns or "self_rating" in columns:
        return None
    names = [name for name in ("skills", "competence", "tag") if name in columns]
    if not any(_is_packed(table, name, skills) for name in names):
        return None
    entries = Entries(table, order)
    entries.remarks.append(_("Read as several skills in a cell. Each counts as one level."))
    for number, row in zip(table.numbers, table.rows, strict=True):
        add_packed(entries, skills, number, row, names)
    return entries


def add_packed(entries: Entries, skills: Skills, number: int, row: list[str], names: Iterable[str]) -> None:
    for name in names:
        column = entries.source.columns[name]
        entries.used.add(column)
        header, cell = entries.source.header[column], cell_at(row, column)
        try:
            items = [] if says_nothing(cell) else read_list(cell)
        except Unreadable as error:
            entries.reject(number, header, cell, str(error))
            continue
        for item in items:
            match = None if name == "tag" or skills.find(item) else ITEM.fullmatch(item)
            label, level = match.groups() if match else (item, "x")
            skill = Skill(tag=item) if name == "tag" else skills.find(label)
            if not skill:
                entries.reject(number, header, item, skills.why_not(label))
            elif not match and skill.competence and len(skill.competence.levels) > 1:
                entries.reject(number, header, item, _("This needs a level, as in B.1:2."))
            else:
                entries.add(number, header, skill, level, entries.common(row))


def rated(table: Table, skills: Skills, order: int | None) -> Entries | None:
    """A vendor's list: own and manager's rating side by side, or tags among the competences."""
    columns = table.columns
    what = columns.get("competence", columns.get("skills"))
    ratings = {
        columns[name]: source for name, source in (("level", ""), ("self_rating", "self")) if name in columns
    }
    if what is None or not ratings or "tag" in columns:
        return None
    labels = {cell_at(row, what) for row in table.rows}
    has_tags = any((skill := skills.find(label)) and skill.tag for label in labels)
    if "competence" in columns and "self_rating" not in columns and not has_tags:
        return None
    entries = Entries(table, order)
    entries.used |= {what, *ratings}
    entries.remarks.append(_("Each rating counts as one level. An empty one is “not assessed”."))
    for number, row in zip(table.numbers, table.rows, strict=True):
        label = cell_at(row, what)
        if not (skill := skills.find(label)):
            entries.reject(number, table.header[what], label, skills.why_not(label))
            continue
        for column, source in ratings.items():
            if not says_nothing(cell := cell_at(row, column)):
                rater = skill._replace(source=source)
                entries.add(number, table.header[column], rater, cell, entries.common(row))
    return entries


def _is_packed(table: Table, name: str, skills: Skills) -> bool:
    column = table.columns[name]
    if name == "tag":
        return key(table.header[column]) in ("tags", "technologies")
    cells = {cell_at(row, column) for row in table.rows}
    return name == "skills" or any(ITEM.search(cell[:200]) and not skills.find(cell) for cell in cells)


def _without_header(table: Table) -> Table:
    return replace(
        table,
        header=[_("Person"), _("Skills")],
        columns={"person": 0, "skills": 1},
        rows=[table.header, *table.rows],
        numbers=[table.header_row, *table.numbers],
    )
