"""What every cell goes through, whichever kind of file it came from."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

INVISIBLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\u200b\ud800-\udfff\ufeff\ufffe\uffff]")
PLACEHOLDERS = frozenset(
    {"", "-", "--", "–", "—", "?", "n/a", "n.a.", "na", "nan", "none", "null", "tbd", "unknown"}
    | {"not available", "not calibrated", "not found", "not mentioned", "not specified"}
)


class Unreadable(ValueError):
    """A cell cannot be read as the value that its column holds. The message says why."""


class Numeric(str):
    """A number cell of a workbook. Its point is a decimal point, whatever its column's text cells use."""

    __slots__ = ()


class Record(NamedTuple):
    """A row of a file, numbered as a spreadsheet shows it."""

    number: int
    cells: list[str]
    fault: str = ""


Records = Iterator[Record]


def tidy(text: str) -> str:
    """Remove differences that nobody can see: outer space, control characters, split accents."""
    if text.isascii() and text.isprintable():
        return text.strip()
    text = INVISIBLE.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))
    return unicodedata.normalize("NFC", text.replace("\xa0", " ")).strip()


def fold(text: str) -> str:
    """The form in which names are compared: no case, no width, single spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def is_blank(cell: str) -> bool:
    return cell.lower() in PLACEHOLDERS
