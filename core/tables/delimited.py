"""CSV and TSV files."""

import csv
import io
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

import charset_normalizer

from core.errors import Refused
from core.tables import formulas, limits
from core.tables.cells import Record, Records, tidy

if TYPE_CHECKING:
    from _csv import Reader

# Only with ascii in the list does the library settle on valid UTF-8 before it weighs the code pages.
ENCODINGS = ["ascii", "utf_8", "utf_16", "cp1252", "cp1251"]
MAX_NOISE = 0.2  # the library's default threshold
SEPARATORS = ",;\t|"
SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*\s*', re.IGNORECASE)
UNCLOSED_QUOTE = 'A quotation mark (") opens in this row and is not closed, so it would swallow later rows.'
# Each unclosed quote is read on to where it fails, and that stretch is then read again.
MAX_PASSES = 20
MAX_LINES_A_ROW = 20  # on average

csv.field_size_limit(limits.MAX_BYTES)


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The file's text, and the encoding that it was read in."""
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff"), encoding
        except LookupError:
            raise Refused(f"“{encoding}” is not a known encoding. Try utf-8 or cp1252.") from None
        except UnicodeError:
            raise Refused(f"The file is not in the encoding {encoding}. Choose another, or none.") from None
    readings = charset_normalizer.from_bytes(
        data, cp_isolation=ENCODINGS, steps=3, chunk_size=4096, threshold=1.0
    )
    # Its score counts emoji and rare letters as noise, but other bytes are not valid UTF-8 by chance.
    match = min(readings, key=lambda reading: reading.encoding != "utf_8", default=None)
    if match is None or (match.encoding != "utf_8" and match.chaos >= MAX_NOISE):
        raise Refused(
            "The file is not a CSV, TSV or XLSX table, or its encoding is unusual: name the encoding."
        )
    name = "utf-8" if match.encoding == "ascii" else match.encoding.replace("_", "-")
    return str(match).removeprefix("\ufeff"), name


def split_lines(text: str) -> tuple[list[str], str]:
    """The lines, and the separators that they may use."""
    breaks = max(text.count("\n"), text.count("\r"))
    # Rows are counted exactly as they are read. This refuses at once where there is no doubt.
    limits.check_rows(breaks // MAX_LINES_A_ROW if '"' in text else breaks - limits.HEADER_SEARCH_ROWS)
    lines = io.StringIO(text, newline=None).readlines()
    limits.check_line(max(map(len, lines), default=0))
    # Excel obeys this line and does not show it, so it has no row number.
    if lines and (declared := SEPARATOR_LINE.fullmatch(lines[0])) and declared[1] not in '" ':
        return lines[1:], declared[1]
    return lines, SEPARATORS


def records(lines: list[str], separator: str) -> Records:
    """Every row that is not empty. A row with an unclosed quote costs only itself."""
    start = number = lines_reread = 0
    while start < len(lines):
        reader = _reader(lines, start, separator, strict=True)
        offset = start
        try:
            for cells in reader:
                end = offset + reader.line_num
                if end - start > 1 and _are_rows(lines[start:end], separator, len(cells)):
                    break
                number, start = number + 1, end
                if any(cells := _clean(cells)):
                    yield Record(number, cells)
            else:
                return
        except csv.Error:
            pass
        number += 1
        lines_reread += offset + reader.line_num - start
        if lines_reread > MAX_PASSES * len(lines):
            raise Refused(f'Too many quotation marks (") are not closed, among them one in row {number}.')
        record, start = _recover(lines, start, separator, number)
        yield record


def _reader(lines: list[str], start: int, separator: str, *, strict: bool) -> "Reader":
    rest: Iterator[str] = map(lines.__getitem__, range(start, len(lines)))
    return csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=strict)


def _clean(cells: list[str]) -> list[str]:
    whole = "".join(cells)
    cells = list(map(str.strip if whole.isascii() and whole.isprintable() else tidy, cells))
    return list(map(formulas.unescape, cells)) if "'" in whole else cells


def _are_rows(lines: list[str], separator: str, width: int) -> bool:
    """Whether what parses as one row is several whole rows between two stray quotes."""
    return width > 2 and all(line.count(separator) == width - 1 for line in lines)


def _recover(lines: list[str], start: int, separator: str, number: int) -> tuple[Record, int]:
    """Read a row whose quotes break the rules. Returns it and the line to go on from."""
    alone = _reader([lines[start], "\n"], 0, separator, strict=False)
    cells = next(alone)
    if alone.line_num == 1:  # text after a closing quote, as in: "Clean" code
        return Record(number, _clean(cells)), start + 1
    lenient = _reader(lines, start, separator, strict=False)
    cells = next(lenient)
    spanned = lines[start : start + lenient.line_num]
    unpadded = [re.sub(f'" +(?={re.escape(separator)}|$)', '"', line) for line in spanned]
    if unpadded != spanned:  # only spaces after a closing quote?
        try:
            next(_reader(unpadded, 0, separator, strict=True))
            return Record(number, _clean(cells)), start + len(spanned)
        except csv.Error:
            pass
    return Record(number, [tidy(lines[start])], UNCLOSED_QUOTE), start + 1
