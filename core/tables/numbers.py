"""Numbers, with a decimal point or a decimal comma."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

from core.tables.cells import Numeric, Unreadable, fold

# One number within other text: 7, 1.5, .5, 1,234.50, 1 234,5, 1'234, 1.5E+03
NUMBER = r"(?:\d{1,3}(?:[ '’]\d{3})+(?!\d)(?:[.,]\d+)?|\d+(?:[.,]\d+)*|[.,]\d+)(?:[eE][+-]?\d{1,2})?"
NUMBERS = re.compile(NUMBER)
EITHER_WAY = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
GROUPED = re.compile(r"\d{1,3}(?:[.,]\d{2,3})*[.,]\d{3}")
MAX_LENGTH = 40


def plain(cell: str) -> str:
    """Ordinary digits, spaces and hyphens in place of their typographic forms."""
    return cell if cell.isascii() else re.sub("[‐-―−]", "-", unicodedata.normalize("NFKC", cell))


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark that a column's cells agree on, if any of them shows it."""
    marks = {
        _own_mark(number)
        for cell in cells
        if ("." in cell or "," in cell) and not isinstance(cell, Numeric)
        for number in NUMBERS.findall(plain(cell))
    } - {None}
    return marks.pop() if len(marks) == 1 else None


def _own_mark(number: str) -> str | None:
    last = max(".,", key=number.rfind)
    if last not in number or EITHER_WAY.fullmatch(number):
        return None
    return last if number.count(last) == 1 else ".,".replace(last, "")


def read_number(cell: str, mark: str | None = None) -> Decimal:
    """`mark` is the column's decimal mark. It settles only what could be read either way, such as 1,234."""
    if isinstance(cell, Numeric) and cell[-1].isdigit():
        return Decimal(cell)
    text = plain(cell)
    sign, text = (text[0], text[1:]) if text.startswith(("+", "-")) else ("", text)
    if len(text) > MAX_LENGTH or not NUMBERS.fullmatch(text):
        raise Unreadable("This is not a number.")
    mark = _own_mark(text) or mark
    if mark is None and EITHER_WAY.fullmatch(text):
        raise Unreadable(f"{text} could be a fraction or thousands. Write it without a thousands separator.")
    whole, _, fraction = re.sub("[ '’]", "", text).partition(mark or ".")
    if "." in whole or "," in whole:
        if not GROUPED.fullmatch(whole):
            raise Unreadable("This is not a number.")
        whole = re.sub("[.,]", "", whole)
    return Decimal(f"{sign}{whole}.{fraction}" if fraction else sign + whole)


def read_within(cell: str, low: int, high: int) -> Decimal:
    # Below a thousand, a comma or a point can only be the decimal mark.
    number = read_number(cell, None if high >= 1000 else "," if "," in cell else ".")
    if not low <= number <= high:
        raise Unreadable(f"This must be from {low} to {high}.")
    return number


def read_whole(cell: str, low: int, high: int) -> int:
    number = read_within(cell, low, high)
    if number != int(number):
        raise Unreadable(f"This must be a whole number from {low} to {high}.")
    return int(number)


def read_percent(cell: str) -> Decimal:
    """80%, 80 and 0.8 all give 80. A bare 1 is 100%, which is how a workbook stores that."""
    text = plain(cell)
    number = read_within(text.removesuffix("%").rstrip(), 0, 100)
    return number * 100 if number <= 1 and not text.endswith("%") else number


RATING = re.compile(
    rf"(?:rating:? *|rated )?({NUMBER}) *(?:(%)|(?:/|out of|of) *(5|10|100)(?:\.0)?)?"
    r" *(?:stars?|★)? *(?:\(.*\))?"
)


def read_rating(cell: str) -> float | None:
    """Stars out of five: 4.7, "4.7stars", "9/10", "94%". Providers write 0 for "not rated yet"."""
    match = RATING.fullmatch(fold(cell))
    if not match:
        raise Unreadable("This is not a rating.")
    scale = 100 if match[2] else int(match[3] or 5)
    stars = read_within(match[1], 0, scale) * 5 / scale
    return float(stars) or None
