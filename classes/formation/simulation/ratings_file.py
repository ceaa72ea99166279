"""Files of signed ratings: source, target, a rating (as a rule from -10 to 10), and perhaps a time.

Published networks often have no header, start with comment lines, and separate by spaces. That rules out
`core.tables.read_table`, so this uses the parts beneath it.
"""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from itertools import islice
from typing import NamedTuple, TypeVar

from dateutil import parser

from core.errors import Refused
from core.tables import Field, Unreadable, delimited, limits
from core.tables.cells import Record, Records, fold, is_blank
from core.tables.columns import match_columns
from core.tables.dates import date_order, read_date
from core.tables.numbers import decimal_mark, read_number, read_within
from core.tables.reading import TOTAL, ZIP

T = TypeVar("T")

SIGNED = (-10, 10)
SMALL_SCALES = ((0, 1), (-1, 1), (1, 5), (0, 5))
FIELDS = (
    Field("source", "rater, from, src", "node id"),
    Field("target", "rated, ratee, to, dst", "node id"),
    Field("rating", "score, weight, trust, value"),
    Field("time", "timestamp, date, datetime"),
)
REQUIRED = {"source", "target", "rating"}
COMMENT = ("#", "%")
# What spreadsheets and data frames make of a whole number: 1315.0, 1.315E+03, 1 315
RESPELLED_NUMBER = re.compile(r"\d{1,15}\.0|\d\.\d{1,15}E\+\d\d|\d{1,3}( \d{3}){1,4}")
CLOCK = re.compile(r"\d{1,2}:\d\d.*")
ADD_HEADER = "Add a header that names the columns source, target and rating."
FORMAT = "Each row needs a source, a target and a rating; a time may follow."


@dataclass(frozen=True)
class Ratings:
    ids: list[str]  # ascending; a learner's number is their place here
    ratings: dict[tuple[int, int], float]  # from 0 to 1, by rater and rated
    remarks: list[str]


class Row(NamedTuple):
    number: int
    source: str
    target: str
    rating: str
    time: str


class Layout(NamedTuple):
    start: int  # where the ratings begin
    columns: dict[str, int]
    header: list[str] | None = None


def read_ratings(data: bytes, scale: tuple[int, int] | None = None) -> Ratings:
    """`scale` holds the worst and the best rating."""
    low, high = scale or SIGNED
    limits.check_size(len(data))
    rows, skipped = _rows(_records(data))
    if not rows:
        raise Refused(f"The file holds no ratings. {FORMAT}")
    ids, number = _number_learners(rows)
    values: dict[str, float] = {}
    by_pair = defaultdict(list)
    for row in rows:
        if row.rating not in values:
            values[row.rating] = float(_read(row, "rating", partial(read_within, low=low, high=high)))
        if number[row.source] != number[row.target]:
            by_pair[number[row.source], number[row.target]].append(row)

    times = {row.time for row in rows}
    moment = partial(_moment, mark=decimal_mark(times), order=date_order(times))
    latest = {pair: values[_latest(by_pair[pair], moment).rating] for pair in sorted(by_pair)}
    ratings = {pair: (value - low) / (high - low) for pair, value in latest.items()}
    of_others = sum(map(len, by_pair.values()))
    passed_over = {
        "Comments, totals and headers among the ratings": skipped,
        "Ratings of oneself": len(rows) - of_others,
        "Earlier ratings of a pair that was rated again": of_others - len(by_pair),
    }
    remarks = [f"{what}, passed over: {count:,}." for what, count in passed_over.items() if count]
    return Ratings(ids, ratings, remarks if scale else remarks + _doubts_on_scale(values.values()))


def _doubts_on_scale(values: Collection[float]) -> list[str]:
    """Signs and stars are valid on the usual scale too, where they all mean about the same."""
    return [
        f"Every rating is within {low} to {high}, and is read on a scale of {SIGNED[0]} to {SIGNED[1]}. "
        f"If {low} is the worst and {high} the best, add --scale {low} {high}."
        for low, high in SMALL_SCALES
        if low <= min(values) and max(values) <= high
    ][:1]


def _records(data: bytes) -> list[Record]:
    """By the sheet or separator that gives the most rows of ratings."""
    readings: list[Callable[[], Records]]
    if data.startswith(b"\x1f\x8b"):
        raise Refused("The file is compressed. Unpack it first.")
    if data.startswith(ZIP):
        from core.tables import workbook

        readings = [partial(workbook.records, sheet) for sheet in workbook.sheets(data).values()]
    else:
        lines, separators = delimited.split_lines(delimited.decode(data, None)[0])
        # A comma may be a decimal mark and a space mere padding, so they lose a tie.
        readings = [partial(delimited.records, lines, each) for each in sorted(separators, key=",".__eq__)]
        # Some networks have spaces between some columns and a tab between others.
        readings.append(lambda: delimited.records([line.replace("\t", " ") for line in lines], " "))
    best = max(readings, key=_rows_at_top, default=list)
    records = list(islice(best(), limits.MAX_ROWS + limits.HEADER_SEARCH_ROWS + 1))
    limits.check_rows(len(records) - limits.HEADER_SEARCH_ROWS)
    return records


def _rows_at_top(records: Callable[[], Records]) -> int:
    top = islice((record for record in records() if not _is_comment(record)), limits.HEADER_SEARCH_ROWS)
    return sum(len(record.cells) >= len(REQUIRED) and any(map(_is_number, record.cells)) for record in top)


def _rows(records: list[Record]) -> tuple[list[Row], int]:
    """The ratings, and how many other rows stood among them."""
    start, columns, header = _layout_by_header(records) or _layout_in_order(records)
    rows = []
    for record in records[start:]:
        if _is_comment(record) or record.cells == header:
            continue
        if record.fault:
            raise Refused(f"Row {record.number}: {record.fault}")
        if any(record.cells[len(header or FIELDS) :]):
            raise Refused(f"Row {record.number} has more cells than the file has columns. {FORMAT}")
        cells = {name: record.cells[index] for name, index in columns.items() if index < len(record.cells)}
        row = Row(record.number, *(cells.get(field.name, "") for field in FIELDS))
        if not row.target and TOTAL.fullmatch(record.cells[0]):
            continue
        if not (row.source and row.target and row.rating):
            missing = next(field.name for field in FIELDS if not getattr(row, field.name))
            raise Refused(f"Row {row.number} has no {missing}. {FORMAT}")
        rows.append(row)
    return rows, len(records) - start - len(rows)


def _layout_by_header(records: list[Record]) -> Layout | None:
    for index, record in enumerate(records[: limits.HEADER_SEARCH_ROWS]):
        cells = record.cells[: limits.MAX_COLUMNS]
        below = records[index + 1 : index + 2]
        # In "# source target rating" the mark is not a column, as it is in "#,source,target,rating".
        if cells[0] in COMMENT and below and len(below[0].cells) < len(cells):
            cells = cells[1:]
        columns = match_columns(cells, FIELDS)
        is_remark = _is_comment(record) and not (below and len(below[0].cells) == len(cells))
        if columns.keys() >= REQUIRED and not is_remark:
            return Layout(index + 1, columns, cells)
    return None


def _layout_in_order(records: list[Record]) -> Layout:
    columns = {field.name: index for index, field in enumerate(FIELDS)}
    for index, record in enumerate(records):
        if _is_comment(record):
            continue
        if any(map(_is_number, record.cells)):
            if any(record.cells[len(FIELDS) :]):
                raise Refused(f"Row {record.number} has more than {len(FIELDS)} cells. {ADD_HEADER}")
            return Layout(index, columns)
        # Above the ratings, a narrow row is a title. A wide one might be a faulty rating, so is not skipped.
        if sum(map(bool, record.cells)) >= len(REQUIRED):
            named = match_columns(record.cells[: limits.MAX_COLUMNS], FIELDS)
            if not named or not named.items() <= columns.items():
                raise Refused(f"Row {record.number} is neither a rating nor a known header. {ADD_HEADER}")
    return Layout(len(records), columns)


def _latest(rows: list[Row], moment: Callable[[str], Decimal]) -> Row:
    """The latest by time, if each has one, or else the last in the file."""
    if len(rows) == 1 or any(is_blank(row.time) for row in rows):
        return rows[-1]
    return max(rows, key=lambda row: (_read(row, "time", moment), row.number))


def _moment(cell: str, mark: str | None, order: str | None) -> Decimal:
    """Unix time, from a number or from a date with or without a time of day."""
    if _is_number(cell):
        return read_number(cell, mark)
    moment = dt.datetime.combine(read_date(cell, order), dt.time())
    if clock := CLOCK.search(cell):
        try:
            moment = parser.parse(clock[0], default=moment)
        except (ValueError, OverflowError):
            raise Unreadable("This is not a time of day.") from None
    return Decimal(moment.replace(tzinfo=moment.tzinfo or dt.UTC).timestamp())


def _read(row: Row, field: str, read: Callable[[str], T]) -> T:
    cell = getattr(row, field)
    try:
        return read(cell)
    except Unreadable as problem:
        raise Refused(f"Row {row.number}, {field} “{cell[:40]}”: {problem}") from None


def _is_comment(record: Record) -> bool:
    return record.cells[0].startswith(COMMENT)


def _is_number(cell: str) -> bool:
    try:
        read_number(cell, ".")
    except Unreadable:
        return False
    return True


def _number_learners(rows: list[Row]) -> tuple[list[str], dict[str, int]]:
    """The ids in ascending order, and the place there of each way in which the file spells one."""
    first_spelling: dict[str, str] = {}
    id_of = {}
    for cell in dict.fromkeys(cell for row in rows for cell in (row.source, row.target)):
        name = str(int(read_number(cell, "."))) if RESPELLED_NUMBER.fullmatch(cell) else cell
        id_of[cell] = first_spelling.setdefault(fold(name), name)
    ids = sorted(first_spelling.values(), key=_id_order)
    place = {name: index for index, name in enumerate(ids)}
    return ids, {cell: place[name] for cell, name in id_of.items()}


def _id_order(name: str) -> tuple[bool, int, str, str]:
    """Whole numbers by value, and then other ids by their text."""
    digits = name.lstrip("0") if name.isdecimal() else ""
    return not name.isdecimal(), len(digits), digits, name
