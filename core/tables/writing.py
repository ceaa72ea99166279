"""Tables out. Text stays text in a spreadsheet, and reads back as it was."""

import csv
import datetime as dt
import io
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

from core.errors import Refused
from core.tables import formulas
from core.tables.cells import INVISIBLE

Value = str | int | float | Decimal | dt.date | None
XLSX_CELL_LENGTH = 32_767
XLSX_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")


def write_csv(header: Sequence[str], rows: Iterable[Sequence[Value]], *, for_excel: bool = False) -> bytes:
    """UTF-8. Excel recognises that only by a byte order mark, which trips up scripts."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [formulas.escape(value) if isinstance(value, str) else value for value in row]
        for row in chain([header], rows)
    )
    return text.getvalue().encode("utf-8-sig" if for_excel else "utf-8")


class Look(NamedTuple):
    """Colours are RRGGBB. `shown_as` is a spreadsheet's number format."""

    fill: str = ""
    ink: str = "000000"
    bold: bool = False
    shown_as: str = "General"
    centred: bool = False


class Styled(NamedTuple):
    value: Value
    look: Look


@dataclass(frozen=True)
class Sheet:
    title: str
    rows: Iterable[Sequence[Value | Styled]]  # the header first
    frozen_at: str = "A2"
    widths: Sequence[int] = ()  # in characters
    filtered: bool = False


def write_xlsx(header: Sequence[str], rows: Iterable[Sequence[Value]], *, title: str = "Sheet1") -> bytes:
    return write_sheets([Sheet(title, [header, *rows])])


def write_sheets(sheets: Iterable[Sheet]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.utils import get_column_letter

    contents = [(sheet, list(sheet.rows)) for sheet in sheets]
    for _sheet, rows in contents:
        _check_lengths(rows)
    book = Workbook(write_only=True)
    for sheet, rows in contents:
        written = book.create_sheet(sheet.title)
        written.freeze_panes = sheet.frozen_at
        for column, width in enumerate(sheet.widths, 1):
            written.column_dimensions[get_column_letter(column)].width = width
        if sheet.filtered:
            written.auto_filter.ref = f"A1:{get_column_letter(len(rows[0]))}{len(rows)}"
        cell = _cell_maker(written)
        for row in rows:
            written.append([cell(value) for value in row])
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()


def _check_lengths(rows: Iterable[Sequence[Value | Styled]]) -> None:
    for number, row in enumerate(rows, 1):
        values = (value.value if isinstance(value, Styled) else value for value in row)
        if any(isinstance(value, str) and len(value) > XLSX_CELL_LENGTH for value in values):
            raise Refused(f"Row {number} has more text than an XLSX cell can hold. Export as CSV instead.")


def _cell_maker(sheet: Any) -> Callable[[Value | Styled], Any]:
    from openpyxl.cell import Cell, WriteOnlyCell
    from openpyxl.styles import Alignment, Font, PatternFill

    def plain(value: Value) -> Cell:
        if not isinstance(value, str):
            return WriteOnlyCell(sheet, value)
        cell = WriteOnlyCell(sheet, XLSX_ESCAPE.sub("_x005F_", INVISIBLE.sub("", value)))
        cell.data_type = "s"  # openpyxl would take "=…" for a formula and "#N/A" for an error
        return cell

    # Styling is slow, and a cell is written out as soon as it is appended, so equal ones can be one.
    @cache
    def styled(value: Value, look: Look) -> Cell:
        cell = plain(value)
        cell.font = Font(name="Calibri", size=11, color=look.ink, bold=look.bold)
        cell.number_format = look.shown_as
        if look.fill:
            cell.fill = PatternFill("solid", fgColor=look.fill)
        if look.centred:
            cell.alignment = Alignment(horizontal="center", vertical="center", wrap_text=True)
        return cell

    def make(value: Value | Styled) -> Any:
        if isinstance(value, Styled):
            return styled(*value)
        return (plain(value) if value else None) if isinstance(value, str) else value

    return make
