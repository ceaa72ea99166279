"""XLSX workbooks."""

import datetime as dt
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import Any

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError, SheetVisibleEnum

from core.errors import Refused
from core.tables import limits
from core.tables.cells import Numeric, Record, Records, tidy

FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Z]{1,3})(\d{1,9})["'][^<>]*(?<!/)>""")
DAMAGED = "The file is not an XLSX workbook, or it is damaged. Save it again as XLSX or CSV."
EXCEL_DAY_ZERO = dt.datetime(1899, 12, 31)


def sheets(data: bytes) -> dict[str, CalamineSheet]:
    """The visible sheets that hold anything, by name."""
    try:
        _check_limits(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        loaded = {name: book.get_sheet_by_name(name, load_merged_cells=True) for name in names}
        return {name: sheet for name, sheet in loaded.items() if sheet.start}
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise Refused(DAMAGED) from error


def records(sheet: CalamineSheet) -> Records:
    """Every row that is not empty. A cell merged downwards stands in each of its rows."""
    left = sheet.start[1] if sheet.start else 0
    merges: dict[int, list[tuple[int, int]]] = {}
    for (first, column), (last, _) in sheet.merged_cell_ranges or ():
        merges.setdefault(first, []).append((column - left, last))
    carried: dict[int, tuple[str, int]] = {}
    rows: Iterator[list[Any]] = sheet.iter_rows(preserve_errors=True)
    for index, values in enumerate(rows):
        cells = [_text(value) for value in values]
        if not any(cells):
            continue
        carried = {column: (text, last) for column, (text, last) in carried.items() if index <= last}
        for column, (text, _) in carried.items():
            cells[column] = text
        for column, last in merges.get(index, ()):
            if 0 <= column < len(cells):
                carried[column] = cells[column], last
        yield Record(index + 1, cells)


def _check_limits(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        limits.check_size(sum(part.file_size for part in parts), "Unpacked, the workbook")
        if "xl/workbook.xml" not in archive.namelist():
            raise Refused(DAMAGED)
        # A sheet is loaded as a full rectangle, so one far-off cell could take all memory.
        area = sum(_area(archive.read(part)) for part in parts if part.filename.endswith(".xml"))
    if area > limits.MAX_SHEET_CELLS:
        raise Refused(
            f"The workbook spans more than the limit of {limits.MAX_SHEET_CELLS:,} cells. "
            "Delete stray cells far from the table, or save it as CSV."
        )


def _area(xml: bytes) -> int:
    columns, rows = {b"A"}, {b"0"}
    for cell in FILLED_CELL.finditer(xml):
        columns.add(cell[1])
        rows.add(cell[2])
    width = max(sum((letter - 64) * 26**place for place, letter in enumerate(name[::-1])) for name in columns)
    return width * max(map(int, rows))


def _text(value: Any) -> str:
    """A typed cell, spelled so that it can be read in only one way."""
    match value:
        case str():
            return tidy(value)
        case bool():
            return "true" if value else "false"
        case int() | float():
            return Numeric(int(value) if abs(value) < 1e18 and value == int(value) else f"{value:.15g}")
        case dt.datetime() if value.year <= 1900:  # 26:30:00 in a cell formatted as a time of day
            return _text(value - EXCEL_DAY_ZERO)
        case dt.timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
        case dt.time():
            return _text(dt.datetime.combine(EXCEL_DAY_ZERO, value))
        case CellError():
            return value.value
    return value.isoformat()
