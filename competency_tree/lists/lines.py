"""What every kind of file is reduced to."""

from dataclasses import dataclass

from core.tables.cells import tidy

TAB = 4  # columns


@dataclass(frozen=True)
class Line:
    number: int  # as the user's own program shows it
    text: str  # with its bullet or number, if one was typed
    indent: int = 0  # in columns
    heading: int = 0  # 1 is the highest level; 0 is no heading
    sublevel: bool = False  # of a Word list, so its indent is no slip of the hand


def indent_of(raw: str) -> int:
    return len(raw[: len(raw) - len(raw.lstrip())].expandtabs(TAB))


def text_line(number: int, raw: str, indent: int = 0) -> Line:
    return Line(number, tidy(raw), indent + indent_of(raw))
