"""The matrix as a workbook, which `import levels` reads back."""

from collections.abc import Iterator
from functools import cache

from django.utils.translation import gettext as _

from core.errors import Refused
from core.tables.limits import MAX_COLUMNS
from core.tables.writing import Look, Sheet, Styled, Value, write_sheets
from recommender.matrix.cells import Cell, State
from recommender.matrix.grid import Matrix
from recommender.matrix.levels import Skill
from recommender.matrix.wording import LEGEND, TOTALS

MAX_CELLS = 3_000_000
# The page's light colours: fill, then ink.
COLOURS = {
    State.MET: ("E1F3E6", "1B6A36"),
    State.NEAR: ("FDF1D6", "7D5000"),
    State.FAR: ("F8CFC9", "8A1C14"),
    State.UNKNOWN: ("EEF1F0", "55625F"),
    State.EXTRA: ("", "55625F"),
}
HEADING = Look("EEF1F0", bold=True, centred=True)
# Not translated, since the import knows them by these words.
PERSON_COLUMNS = ("ID", "Name", "Department", "Role", "Gaps", "Assessed on")

Line = list[Value | Styled]


def workbook(matrix: Matrix) -> bytes:
    width = len(PERSON_COLUMNS) + len(matrix.skills)
    if width > MAX_COLUMNS or width * len(matrix.rows) > MAX_CELLS:
        raise Refused(_("This matrix is too large for one file. Choose a role or a department."))
    widths = [10, 26, 18, 26, 8, 12, *[16] * len(matrix.skills)]
    return write_sheets(
        [
            Sheet("Matrix", _grid(matrix), frozen_at="C2", widths=widths, filtered=True),
            Sheet("Totals", _totals(matrix), widths=[50, *[16] * len(TOTALS)]),
            Sheet("Key", _key(), widths=[16, 90]),
        ]
    )


def _title(skill: Skill) -> str:
    return f"Tag: {skill.name}" if skill.is_tag else f"{skill.name} ({skill.code})"


def _grid(matrix: Matrix) -> Iterator[Line]:
    yield [Styled(text, HEADING) for text in (*PERSON_COLUMNS, *map(_title, matrix.skills))]
    for row in matrix.rows:
        cells = (_styled(row.cell(skill.key), skill.is_tag) for skill in matrix.skills)
        yield [row.ident, row.name, row.department, row.role, row.gaps if row.asked else None, None, *cells]


@cache
def _styled(cell: Cell, of_tag: bool = False) -> Styled | None:
    """The value is the bare level, and its format shows the target."""
    if cell.state == State.BLANK:
        return None
    shown_as = {State.MET: '"✓ "0', State.EXTRA: "0"}.get(cell.state, f'0" of {cell.target}"')
    if of_tag:
        shown_as = '"✓ yes";;"✗ no"' if cell.target else '"yes";;"no"'
    look = Look(*COLOURS[cell.state], shown_as=shown_as, centred=True)
    return Styled("not assessed" if cell.level is None else cell.level, look)


def _totals(matrix: Matrix) -> Iterator[Line]:
    totals = matrix.totals()
    yield [Styled(str(text), HEADING) for text in (_("Competence or tag"), *TOTALS.values())]
    for skill in matrix.skills:
        yield [_title(skill), *(totals[skill.key][total] for total in TOTALS)]


def _key() -> Iterator[Line]:
    yield [Styled(_("Cell"), HEADING), Styled(_("Meaning"), HEADING)]
    for cell, meaning in LEGEND:
        yield [_styled(cell), str(meaning)]
    yield [None, _("Levels are confirmed ones. An empty cell is neither asked for nor assessed.")]
    yield [None, _("To import changes, type the new level and fill in “Assessed on” in that row.")]
