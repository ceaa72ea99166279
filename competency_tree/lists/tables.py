"""The statements in a table: one column among others, or a column for each level of the tree."""

import io
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import islice
from statistics import median_low

from competency_tree.lists.limits import MAX_ROWS, check_rows
from competency_tree.lists.lines import TAB, Line, indent_of
from core.errors import Refused
from core.tables import delimited
from core.tables.cells import Record, fold

STATEMENT_HEADER = re.compile(
    r"((learning|competenc[ey]|skill) ?)?"
    r"(statement|competenc(e|y|ie)|skill|outcome|objective|text|name|title|description|topic|item)s?"
    r"( text| name)?"
)
OTHER_HEADER = re.compile(r"#|id|no\.?|nr\.?|number|code|notes?|comments?|category|hours|(level|column) ?\d*")
TIER_HEADER = re.compile(
    r"(?P<sub>sub[- ]?)?(area|domain|strand|unit|topic|categor(y|ie)|skill|competenc(e|y|ie)|outcome)s?"
)
NUMBERED_TIER_HEADER = re.compile(r"(level|tier) ?\d")
NUMBERING = re.compile(r"(\d+|[A-Z])(\.\d+)*\.?")
NOTE = re.compile(r"#|```|\w+( \w+)?: ")  # as in “Exported: 3 May”
HEADER_ROWS = 10  # a header stands no lower than this
NO_SEPARATOR = "\x1f"


def delimited_lines(text: str) -> list[Line]:
    raw, separators = delimited.split_lines(text)
    readings = {each: _take(delimited.records(raw, each)) for each in separators}
    separator = max(readings, key=lambda each: _width(readings[each]))
    records = readings[separator]
    if _width(records) < 2 or _is_prose(raw, records, separator):
        records = _take(delimited.records(raw, NO_SEPARATOR))
    for record in records:
        if record.fault:
            raise Refused(f"Row {record.number}: {record.fault}")
    filled = [line for line in raw if line.strip()]
    if len(filled) != len(records):
        return table_lines(records, {})
    indents = [indent_of(line.removeprefix('"')) for line in filled]
    return table_lines(records, {each.number: indent for each, indent in zip(records, indents, strict=True)})


def workbook_lines(data: bytes) -> list[Line]:
    """From the sheet with a header of statements, or else from the longest."""
    from openpyxl import load_workbook

    from core.tables import workbook

    sheets = {name: _take(workbook.records(sheet)) for name, sheet in workbook.sheets(data).items()}
    if not sheets:
        return []
    name = max(sheets, key=lambda each: (_header_at(sheets[each]) is not None, len(sheets[each])))
    # Only this reader keeps leading spaces and the setting of Excel's indent button.
    book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    indents = {
        cell.row: indent
        for row in book[name].iter_rows(max_row=sheets[name][-1].number if sheets[name] else 1)
        for cell in row
        if isinstance(cell.value, str)
        and (indent := indent_of(cell.value) + TAB * int(cell.alignment.indent))
    }
    return table_lines(sheets[name], indents)


def table_lines(records: list[Record], indents: Mapping[int, int]) -> list[Line]:
    at = _header_at(records)
    header, body = ([], records) if at is None else (records[at].cells, records[at + 1 :])
    body = [record for record in body if record.cells != header]
    filled = [[column for column, cell in enumerate(record.cells) if cell] for record in body]
    if all(len(columns) == 1 for columns in filled):
        return [
            Line(number, _one_line(cells[column]), TAB * column + indents.get(number, 0))
            for (number, cells, _), (column,) in zip(body, filled, strict=True)
        ]
    if tiers := _tier_columns(header, body):
        return _path_lines(body, tiers)
    if at is None and median_low(map(len, filled)) > 1:  # a title has fewer cells than the rows
        body = body[next(row for row, columns in enumerate(filled) if len(columns) > 1) :]
    column = _statement_column(header, body)
    body = [record for record in body if _cell(record, column)]
    if not any(letter.isalpha() for record in body for letter in record.cells[column]):
        raise Refused(
            "No column of the table holds statements. Give them a column with the header Statement."
        )
    numbers = next(
        (left for left in range(column) if all(NUMBERING.fullmatch(_cell(each, left)) for each in body)), None
    )
    return [
        Line(
            each.number, _numbered(each, numbers) + _one_line(each.cells[column]), indents.get(each.number, 0)
        )
        for each in body
    ]


def _tier_columns(header: list[str], body: list[Record]) -> list[int]:
    """As in “Area, Skill, Subskill” or “Level 1, Level 2”, where each row holds a path down the tree."""
    names = list(map(_column_name, header))
    tiers = {column: match for column, name in enumerate(names) if (match := TIER_HEADER.fullmatch(name))}
    if any(match["sub"] for match in tiers.values()):
        return list(tiers) if len(tiers) > 1 else []
    numbered = [column for column, name in enumerate(names) if NUMBERED_TIER_HEADER.fullmatch(name)]
    # Beside a column of statements, levels are grades of mastery.
    is_rubric = tiers or any(map(STATEMENT_HEADER.fullmatch, names))
    return numbered if len(numbered) > 1 and not is_rubric else []


def _path_lines(body: list[Record], columns: list[int]) -> list[Line]:
    """A parent may be repeated in each row, or left empty as merged cells leave it."""
    lines = []
    path: dict[int, str] = {}
    for record in body:
        for depth, column in enumerate(columns):
            if (text := _one_line(_cell(record, column))) and path.get(depth) != text:
                path = {above: path[above] for above in path if above < depth} | {depth: text}
                lines.append(Line(record.number, text, TAB * depth))
    return lines


def _take(records: Iterable[Record]) -> list[Record]:
    taken = list(islice(records, MAX_ROWS + 1))
    check_rows(len(taken))
    return taken


def _width(records: list[Record]) -> int:
    """The number of cells that nearly all rows have, apart from titles; 1 if they do not agree."""
    at = _header_at(records)
    if at is not None and len(records[at].cells) > 1:
        return len(records[at].cells)
    widths = Counter(len(record.cells) for record in records)
    width, rows = widths.most_common(1)[0] if widths else (1, 0)
    staircase = all(sum(map(bool, record.cells)) == 1 for record in records)
    return max(widths, default=1) if staircase else width if rows >= 0.8 * len(records) else 1


def _is_prose(raw: list[str], records: list[Record], separator: str) -> bool:
    """Without a header, commas with a space after each belong to the sentences."""
    at = _header_at(records)
    if at is not None:
        return len(records[at].cells) == 1
    return all(line.count(separator) == line.count(f"{separator} ") for line in raw)


def _header_at(records: list[Record]) -> int | None:
    for at, record in enumerate(records[:HEADER_ROWS]):
        names = [_column_name(cell).rstrip(":") for cell in record.cells if cell]
        known = sum(bool(STATEMENT_HEADER.fullmatch(name) or OTHER_HEADER.fullmatch(name)) for name in names)
        # Further down, a lone “Skills” is a statement, unless a title and a gap stand above it.
        after_gap = 0 < at <= 2 and record.number > records[at - 1].number + 1
        after_notes = all(NOTE.match(above.cells[0]) for above in records[:at])
        under_titles = all(sum(map(bool, above.cells)) < len(names) for above in records[:at])
        numbered = any(name[:1].isdigit() for name in names)
        if known and not numbered and (under_titles or (len(names) == 1 and (after_gap or after_notes))):
            return at
    return None


def _statement_column(header: list[str], body: list[Record]) -> int:
    """Of the columns named like one, or else of all, the one with the most different text."""
    names = list(map(_column_name, header))
    named = [column for column, name in enumerate(names) if STATEMENT_HEADER.fullmatch(name)]
    named = [column for column in named if "description" not in names[column]] or named
    columns = named or range(max(len(record.cells) for record in body))
    return max(
        columns,
        key=lambda column: sum(sum(map(str.isalpha, cell)) for cell in {_cell(row, column) for row in body}),
    )


def _column_name(cell: str) -> str:
    return fold(cell).replace("_", " ")


def _cell(record: Record, column: int) -> str:
    return record.cells[column] if column < len(record.cells) else ""


def _numbered(record: Record, column: int | None) -> str:
    return "" if column is None else f"{record.cells[column].rstrip('.')})\t"


def _one_line(cell: str) -> str:
    return cell.replace("\n", " ")
