"""Matrices: a row a person and a column a skill, or the other way round."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from django.utils.translation import gettext as _

from core.tables import Table
from core.tables.columns import words
from lms.imports.levels.columns import ASIDE, WHAT, WHO, names_people
from lms.imports.levels.entries import Entries, cell_at
from lms.imports.levels.lists import add_packed
from lms.imports.levels.names import UNNAMED, People, Skill, Skills
from lms.imports.levels.ratings import is_rating, is_tick, says_nothing

SAMPLED_ROWS = 200
SHOWN_NAMES = 20


def people_in_rows(table: Table, people: People, skills: Skills, order: int | None) -> Entries | None:
    if not names_people(table):
        found = _column_of(table, people.candidates)
        if found is None:
            return None
        table = replace(table, columns={**table.columns, "person": found})
    who = [column for name, column in table.columns.items() if name in WHO]
    # A competence may be called like a field, as "Source (dev/2)" is.
    columns = {
        name: column
        for name, column in table.columns.items()
        if column in who or not _is_spelled_out(table.header[column], skills)
    }
    entries = Entries(replace(table, columns=columns), order)
    rows = []
    for number, row in zip(table.numbers, table.rows, strict=True):
        labels = [cell for column in who if (cell := cell_at(row, column))]
        if not any(map(people.candidates, labels)) and any(map(_is_aside, labels or row[:1])):
            entries.remarks.append(_("Row %(row)s is no person's and was passed over.") % {"row": number})
        else:
            rows.append((number, row))

    new_tags: list[str] = []
    grid = {}
    for column, label in enumerate(table.header):
        if column not in columns.values():
            cells = (cell_at(row, column) for _number, row in rows)
            if skill := _skill(entries, skills, label, cells, (table.header_row, label), new_tags):
                grid[column] = skill
    if not (grid or entries.rejected):
        return None
    entries.used |= grid.keys()
    for number, row in rows:
        common = entries.common(row)
        for column, skill in grid.items():
            if not says_nothing(cell := cell_at(row, column)):
                entries.add(number, table.header[column], skill, cell, common)
        add_packed(entries, skills, number, row, [name for name in ("skills", "tag") if name in columns])
    _explain(entries, _("Read as a matrix with a row for each person."), new_tags)
    return entries


def people_in_columns(table: Table, people: People, skills: Skills, order: int | None) -> Entries | None:
    known = [column for column, label in enumerate(table.header) if people.candidates(label)]
    labels = _column_of(table, skills.find)
    if labels is None:
        labels = next((table.columns[name] for name in WHAT if name in table.columns), None)
    if labels is None or not known or labels in known:
        return None
    columns = {name: column for name, column in table.columns.items() if name not in WHO}
    entries = Entries(replace(table, columns=columns), order)
    who = []
    for column, label in enumerate(table.header):
        cells = [cell for row in table.rows if not says_nothing(cell := cell_at(row, column))]
        is_other = column == labels or column in columns.values() or _is_aside(label)
        if len(people.candidates(label)) == 1:
            who.append(column)
        elif not is_other and any(map(is_rating, cells)):
            entries.reject(table.header_row, label, "", people.why_not(label))
    entries.used |= {labels, *who}
    new_tags: list[str] = []
    for number, row in zip(table.numbers, table.rows, strict=True):
        filled = {column: cell for column in who if not says_nothing(cell := cell_at(row, column))}
        place = number, table.header[labels]
        if skill := _skill(entries, skills, cell_at(row, labels), filled.values(), place, new_tags):
            for column, cell in filled.items():
                person = table.header[column]
                entries.add(number, person, skill, cell, entries.common(row) | {"person": person})
    _explain(entries, _("Read as a matrix with a column for each person."), new_tags)
    return entries


def has_competence_columns(table: Table, skills: Skills) -> bool:
    return any((skill := skills.find(label)) and skill.competence for label in table.ignored)


def _skill(
    entries: Entries,
    skills: Skills,
    label: str,
    cells: Iterable[str],
    place: tuple[int, str],
    new_tags: list[str],
) -> Skill | None:
    """What a line of the matrix is about. Levels under an unknown name are never dropped in silence."""
    skill = skills.find(label)
    if skill and (_is_spelled_out(label, skills) or not _is_aside(label)):
        return skill
    filled = {cell for cell in cells if not says_nothing(cell)}
    if not filled or _is_aside(label):
        return None
    if all(map(is_tick, filled)) and not UNNAMED.fullmatch(label):
        new_tags.append(label)
        return Skill(tag=label)
    if 2 * sum(map(is_rating, filled)) >= len(filled):
        entries.reject(*place, "", skills.why_not(label))
    return None


def _is_spelled_out(label: str, skills: Skills) -> bool:
    """Unlike a tag that merely shares its name with a usual column."""
    skill = skills.find(label)
    return bool(skill and skill.tag != label)


def _is_aside(label: str) -> bool:
    return bool(label and ASIDE.fullmatch(" ".join(words(label[:100]))))


def _column_of(table: Table, knows: Callable[[str], object]) -> int | None:
    """The column with the most cells that are known."""
    rows = table.rows[:SAMPLED_ROWS]
    counts = [
        sum(bool((cell := cell_at(row, column)) and not is_rating(cell) and knows(cell)) for row in rows)
        for column in range(min(len(table.header), 5))
    ]
    return counts.index(max(counts)) if any(counts) else None


def _explain(entries: Entries, shape: str, new_tags: list[str]) -> None:
    counting = _("Each filled cell counts as one level. An empty cell is “not assessed”, and not level 0.")
    entries.remarks.insert(0, f"{shape} {counting}")
    if new_tags:
        names = ", ".join(new_tags[:SHOWN_NAMES]) + ", …" * (len(new_tags) > SHOWN_NAMES)
        entries.warnings.append(_("These hold ticks, and become new tags: %(names)s.") % {"names": names})
