"""Dates. Whether the day or the month comes first is decided for a whole column."""

import datetime as dt
import re
from collections.abc import Iterable

from dateutil import parser

from core.tables.cells import Unreadable
from core.tables.numbers import plain

TIME = r"(?:[T ,]+\d{1,2}:\d\d.*)?"
YEAR_FIRST = re.compile(rf"(\d{{4}})[-/.](\d\d?)[-/.](\d\d?){TIME}")
YEAR_LAST = re.compile(rf"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{{4}}|\d\d){TIME}")
SERIAL_ZERO = dt.date(1899, 12, 30)
NOT_A_DATE = "This is not a date. Write it like 2024-03-31."


def date_order(cells: Iterable[str]) -> str | None:
    """ "dmy" or "mdy", if some cell can be read in only that order and none in only the other."""
    orders = set()
    dotted = False
    for cell in cells:
        if match := YEAR_LAST.fullmatch(plain(cell)):
            orders.add(_own_order(int(match[1]), int(match[3])))
            dotted |= match[2] == "."
    orders.discard(None)
    if not orders and dotted:  # where dates have dots, the day comes first
        return "dmy"
    return orders.pop() if len(orders) == 1 else None


def _own_order(first: int, second: int) -> str | None:
    return "dmy" if 31 >= first > 12 >= second else "mdy" if 31 >= second > 12 >= first else None


def read_date(cell: str, order: str | None = None) -> dt.date:
    """The day as written: a time and a time zone after it are dropped."""
    try:
        date = _parse(plain(cell), order)
    except Unreadable:
        raise
    except (ValueError, OverflowError):
        raise Unreadable(NOT_A_DATE) from None
    if date.year < 1900:
        raise Unreadable(NOT_A_DATE)
    return date


def _parse(text: str, order: str | None) -> dt.date:
    if match := YEAR_FIRST.fullmatch(text):
        return dt.date(int(match[1]), int(match[2]), int(match[3]))
    if match := YEAR_LAST.fullmatch(text):
        first, second, year = int(match[1]), int(match[3]), int(match[4])
        order = _own_order(first, second) or order
        if not order and first != second and max(first, second) <= 12:
            raise Unreadable(
                "This could be day/month or month/day. Write dates like 2024-03-31, "
                "or choose a date order for the import."
            )
        day, month = (first, second) if order == "dmy" else (second, first)
        return dt.date(parser.parserinfo().convertyear(year, len(match[4]) == 4), month, day)
    if re.fullmatch(r"[2-7]\d{4}(\.\d+)?", text):  # a spreadsheet's day number, shown without its format
        return SERIAL_ZERO + dt.timedelta(days=int(text[:5]))
    if re.fullmatch(r"1\d{9}(\d{3})?", text):  # Unix time, in seconds or milliseconds
        return dt.datetime.fromtimestamp(int(text[:10]), dt.UTC).date()
    if re.fullmatch(r"\d{8}", text):
        return dt.date.fromisoformat(text)
    if len(text) > 60 or not re.search("[A-Za-z]{3}", text):
        raise Unreadable(NOT_A_DATE)
    # The parser fills in what is missing, so a whole date is one that two defaults agree on.
    one, other = (
        parser.parse(text, default=default, ignoretz=True).date()
        for default in (dt.datetime(2000, 1, 1), dt.datetime(2004, 3, 3))
    )
    if one != other:
        raise Unreadable("This date lacks its day, month or year.")
    return one
