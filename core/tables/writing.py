"""Tables out. Text stays text in a spreadsheet, and reads back as it was."""

import csv
import datetime as dt
import io
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import chain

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


def write_xlsx(header: Sequence[str], rows: Iterable[Sequence[Value]], *, title: str = "Sheet1") -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import Cell, WriteOnlyCell

    def text_cell(text: str) -> Cell:
        cell = WriteOnlyCell(sheet, XLSX_ESCAPE.sub("_x005F_", INVISIBLE.sub("", text)))
        cell.data_type = "s"  # openpyxl would take "=…" for a formula and "#N/A" for an error
        return cell

    rows = [header, *rows]
    for number, row in enumerate(rows, 1):
        if any(isinstance(value, str) and len(value) > XLSX_CELL_LENGTH for value in row):
            raise Refused(f"Row {number} has more text than an XLSX cell can hold. Export as CSV instead.")
    book = Workbook(write_only=True)
    sheet = book.create_sheet(title)
    sheet.freeze_panes = "A2"
    for row in rows:
        sheet.append(
            [(text_cell(value) if value else None) if isinstance(value, str) else value for value in row]
        )
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()
