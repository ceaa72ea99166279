"""Tells bullets and numbering from the start of a statement, as in “5 forces” or “E. coli”."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

# The private-use characters are what Word's symbol fonts leave on the clipboard.
BULLET = re.compile(
    r"(?P<hollow>[◦○]\s*|o(?:\t|\s{2})\s*)|(?P<square>[▪■\uf0a7]\s*|§\t)"
    r"|[•‣·●□➢►▸✓✔☐\uf0b7\uf0d8]\s*|[-*+–—→]\s+"
)
HEADING = re.compile(r"(#{1,6})\s+")
NUMBER = re.compile(
    r"\(?(?P<path>(?:\d{1,4}|[A-Z](?=\.\d))(?:\.\d{1,4})*)(?P<end>[.)]\s+|[.)](?=[A-Z][a-z])|\s+(?:[-–—]\s+)?)"
)
LETTER = re.compile(r"\(?(?P<letters>[A-Za-z]|[ivx]{2,6}|[IVX]{2,6})(?P<end>[.)])\s+")
UNITS = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
ROMAN = {"x" * (value // 10) + UNITS[value % 10]: value for value in range(1, 40)}

Path = tuple[int, ...]


@dataclass(frozen=True)
class Marked:
    text: str  # the statement alone
    style: str = ""  # lines of one style are on one level; empty without a marker
    path: Path = ()  # of a number: 2.1 is (2, 1)
    count: int = 0  # of a number or a letter: its place among its siblings
    heading: int = 0


def strip_markers(texts: Sequence[str]) -> list[Marked]:
    bulleted = [_without_bullet(text) for text in texts]
    return _without_letters(_without_numbers(bulleted))


def _without_bullet(text: str) -> Marked:
    if heading := HEADING.match(text):
        return Marked(text[heading.end() :], heading=len(heading[1]))
    if bullet := BULLET.match(text):
        return Marked(text[bullet.end() :], bullet.lastgroup or "bullet")
    return Marked(text)


def _without_numbers(lines: list[Marked]) -> list[Marked]:
    found = {at: match for at, line in enumerate(lines) if (match := NUMBER.match(line.text))}
    paths = {at: _path(match["path"]) for at, match in found.items()}
    known = set(paths.values())
    parents = {path[:-1] for path in known}
    mostly_numbered = 2 * len(found) > len(lines) > 2

    def is_numbering(path: Path, end: str) -> bool:
        if end[0] in ".)\t" or path in parents:
            return True
        in_a_run = any((*path[:-1], path[-1] + step) in known for step in (-1, 1))
        if len(path) == 1:
            return in_a_run and mostly_numbered
        return in_a_run or path[:-1] in known or (mostly_numbered and path[-1] == 1)

    stripped = list(lines)
    for at, match in found.items():
        if is_numbering(path := paths[at], match["end"]):
            stripped[at] = replace(
                lines[at], text=match.string[match.end() :], style="number", path=path, count=path[-1]
            )
    return stripped


def _path(number: str) -> Path:
    """Letters count down from -1, so that A.1 is not taken for 1.1."""
    parts = [int(part) if part.isdecimal() else ord("@") - ord(part) for part in number.split(".")]
    return tuple(parts[:1] if parts[1:] == [0] else parts)  # 1.0 heads 1.1


def _without_letters(lines: list[Marked]) -> list[Marked]:
    found = {at: match for at, line in enumerate(lines) if (match := LETTER.match(line.text))}
    present = {match["letters"] for match in found.values()}
    lettered_numbers = {line.path[0] for line in lines if line.path and line.path[0] < 0}
    last: dict[str, int] = {}
    stripped = list(lines)
    for at, match in found.items():
        letters = match["letters"]
        case = "upper" if letters.isupper() else "lower"
        readings = [(f"{case} letter", ord(letters.lower()) - ord("`"))] if len(letters) == 1 else []
        if letters.lower() in ROMAN:
            readings.append((f"{case} roman", ROMAN[letters.lower()]))
        continued = [(style, count) for style, count in readings if last.get(style) == count - 1]
        begun = [(style, count) for style, count in readings if count == 1]
        path = _path(letters) if len(letters) == 1 and case == "upper" else ()
        heads_numbers = bool(path) and path[0] in lettered_numbers
        # A capital with a full stop may be an initial, unless others count on from it.
        sure = case == "lower" or match["end"] == ")" or heads_numbers
        if readings and (sure or continued or (begun and {"A": "B", "I": "II"}[letters] in present)):
            style, count = (continued or begun or readings)[0]
            last[style] = count
            text = match.string[match.end() :]
            stripped[at] = replace(lines[at], text=text, style=style, count=count, path=path * heads_numbers)
    return stripped
