"""From a file's bytes to a table: the right sheet or separator, the header, and the rows under it."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from statistics import median_high

from core.errors import Refused
from core.tables import delimited, limits
from core.tables.cells import Record, Records
from core.tables.columns import Field, key, match_columns

ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
TOTAL = re.compile(r"(grand )?totals?:?|sum|summe|gesamt|итого", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Rejection:
    """Why a row cannot be taken. `row` is the number that a spreadsheet shows; `column` is the header."""

    row: int
    column: str
    value: str
    reason: str


@dataclass
class Table:
    header: list[str]
    columns: dict[str, int]  # field name to index in the header
    rows: list[list[str]] = field(default_factory=list)  # a row may end before the header does
    numbers: list[int] = field(default_factory=list)  # each row's number
    broken: list[Rejection] = field(default_factory=list)  # rows that are not among `rows`
    uneven: set[int] = field(default_factory=set)  # numbers of rows with an unusual count of cells
    remarks: list[str] = field(default_factory=list)
    encoding: str = ""  # of a text file
    separator: str = ""
    sheet: str = ""  # of a workbook
    sheets: list[str] = field(default_factory=list)
    header_row: int = 1

    @property
    def mapping(self) -> dict[str, str]:
        """Field name to header."""
        return {name: self.header[index] for name, index in self.columns.items()}

    @property
    def ignored(self) -> list[str]:
        used = set(self.columns.values())
        return [name for index, name in enumerate(self.header) if index not in used]


def read_table(
    data: bytes,
    fields: Sequence[Field],
    *,
    encoding: str | None = None,
    sheet: str | None = None,
    mapping: Mapping[str, str] | None = None,
    grid: bool = False,
) -> Table:
    """Read CSV, TSV or XLSX, whatever the file is called. `mapping` overrides the header matching.

    A `grid` is a matrix: few of its headers name a field, and most of its cells may be empty.
    """
    limits.check_unread(data)
    if unknown := set(mapping or ()) - {field.name for field in fields}:
        raise Refused(
            f"There is no field “{min(unknown)}”. Choose from: {', '.join(f.name for f in fields)}."
        )
    if data.startswith(OLD_OFFICE):
        raise Refused("The file is an old XLS workbook or has a password. Save it as plain XLSX or CSV.")
    known = [*fields, *(Field(header) for header in (mapping or {}).values() if key(header))]
    read = partial(_read_best, fields=fields, known=known, mapping=mapping, grid=grid)
    if data.startswith(ZIP):
        return _read_workbook(data, sheet, read)
    text, encoding = delimited.decode(data, encoding)
    lines, separators = delimited.split_lines(text)
    table, separator = read({each: partial(delimited.records, lines, each) for each in separators})
    table.encoding, table.separator = encoding, separator
    return table


Readings = Mapping[str, Callable[[], Records]]


def _read_workbook(data: bytes, wanted: str | None, read: Callable[[Readings], tuple[Table, str]]) -> Table:
    from core.tables import workbook

    sheets = workbook.sheets(data)
    if wanted and wanted not in sheets:
        raise Refused(f"The workbook has no sheet “{wanted}”. Its sheets are: {', '.join(sheets)}.")
    names = [wanted] if wanted else list(sheets)
    table, chosen = read({name: partial(workbook.records, sheets[name]) for name in names})
    table.sheet, table.sheets = chosen, list(sheets)
    if others := [name for name in names if name != table.sheet]:
        table.remarks.append(f"Read the sheet “{table.sheet}”, and not: {', '.join(others)}.")
    return table


def _read_best(
    readings: Readings,
    *,
    fields: Sequence[Field],
    known: Sequence[Field],
    mapping: Mapping[str, str] | None,
    grid: bool,
) -> tuple[Table, str]:
    """Of several ways to read a file (its sheets, or separators), take the one with the best header."""
    found = {}
    for name, records in readings.items():
        if top := list(islice(records(), limits.HEADER_SEARCH_ROWS)):
            found[name] = _find_header(top, known, grid)
    if not found:
        raise Refused("The file is empty.")
    best = max(found, key=lambda name: found[name][0])
    records_below = islice(readings[best](), found[best][1], None)
    head = next(records_below)
    if head.fault:
        raise Refused(f"Row {head.number}: {head.fault}")
    limits.check_columns(len(head.cells))
    body = list(islice(records_below, limits.MAX_ROWS + 1))
    limits.check_rows(len(body))
    header = _name_columns(head.cells, body)
    named = [name if cell else "" for name, cell in zip(header, head.cells, strict=False)]
    table = Table(
        header, match_columns(header if mapping else named, fields, mapping), header_row=head.number
    )
    _add_rows(table, head.cells, body)
    return table, best


def _find_header(top: list[Record], fields: Sequence[Field], grid: bool) -> tuple[tuple[int, bool, int], int]:
    """How good the header is (fields named, rows below it, width), and where it stands."""
    widths = [sum(map(bool, record.cells)) for record in top]
    scores = [len(match_columns(record.cells[: limits.MAX_COLUMNS], fields)) for record in top]
    position = scores.index(max(scores))
    if grid:
        # Its header is about the widest row, though the corner may be empty.
        widest = max(widths)
        named = (index for index, width in enumerate(widths) if scores[index] and 3 * width > 2 * widest)
        full = (index for index, width in enumerate(widths) if width + (not top[index].cells[0]) >= widest)
        position = next(chain(named, full))
    elif scores[position] < 2:  # one match may be chance: take the first row as wide as the table
        position = next(index for index, width in enumerate(widths) if width >= median_high(widths))
    # A quotation mark left over shows that a cell was cut at the wrong separator.
    is_cut = grid and any(cell.count('"') % 2 for cell in top[position].cells)
    return (scores[position], position + 1 < len(top) and not is_cut, widths[position]), position


def _name_columns(cells: list[str], body: list[Record]) -> list[str]:
    """Give every column a name of its own, and drop empty ones at the end."""
    width = len(cells)
    while not cells[width - 1] and not any(any(record.cells[width - 1 : width]) for record in body):
        width -= 1
    seen: Counter[str] = Counter()
    names = []
    for position, cell in enumerate(cells[:width], 1):
        name = " ".join(cell.split()) or f"Column {position}"
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names


def _add_rows(table: Table, head: list[str], body: list[Record]) -> None:
    if len(body) > 1 and _is_total(body[-1].cells):
        table.remarks.append(f"Row {body.pop().number} holds totals and was passed over.")
    width = len(table.header)
    usual = median_high(len(record.cells) for record in body) if body else width
    for number, cells, fault in body:
        if not fault and len(cells) != width:
            fault = _misfit(cells, width, min(usual, width))
            if len(cells) != len(head) and not len(head) < len(cells) == usual:
                table.uneven.add(number)
        if fault:
            table.broken.append(Rejection(number, "", ", ".join(cells), fault))
        elif cells != head:  # files joined end to end repeat their header
            table.rows.append(cells)
            table.numbers.append(number)


def _misfit(cells: list[str], width: int, usual: int) -> str:
    if any(cells[width:]):
        return (
            f"The row has {len(cells)} cells and the header {width}. "
            "Put quotation marks around a value that holds the separator."
        )
    if len(cells) * 2 <= usual:
        return f"The row is cut short: it has {len(cells)} of {width} cells."
    return ""


def _is_total(cells: list[str]) -> bool:
    label, *rest = [cell for cell in cells if cell] or [""]
    return bool(TOTAL.fullmatch(label)) and not any(letter.isalpha() for cell in rest for letter in cell)
