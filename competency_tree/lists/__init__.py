"""Reads a list of statements: pasted, or from a TXT, CSV, XLSX or DOCX file."""

import codecs
import io
import re
import zipfile
from dataclasses import dataclass
from itertools import islice

from competency_tree.lists.limits import (
    MAX_BYTES,
    MAX_ROWS,
    check_count,
    check_length,
    check_lines,
    check_markup,
    check_size,
)
from competency_tree.lists.lines import Line, text_line
from competency_tree.lists.markers import strip_markers
from competency_tree.lists.structure import given_parents
from competency_tree.lists.tables import delimited_lines, workbook_lines
from competency_tree.methods import Parents
from core.errors import Refused
from core.tables import delimited
from core.tables.limits import check_unread
from core.tables.reading import OLD_OFFICE, ZIP

__all__ = ["MAX_BYTES", "StatementList", "read_file", "read_text"]

NOT_A_LIST = "The file is not a list in TXT, CSV, XLSX or DOCX. Save it as one of these, or paste its text."
OTHER_FORMATS = (OLD_OFFICE, b"%PDF", b"{\\rtf")
CONTROL = re.compile("[\x00-\x08\x0e-\x19]")
# A bullet or a rule with no statement beside it, or the fence of a Markdown block.
DECORATION = re.compile(r"[-–—*+•◦▪·=_\s]*|```\w*")


@dataclass(frozen=True)
class StatementList:
    texts: tuple[str, ...]
    parents: Parents | None = None  # where the list itself gives them


def read_text(text: str) -> StatementList:
    rows = enumerate(io.StringIO(re.sub("[\x0b\x0c\x85\u2028\u2029]", "\n", text), newline=None), 1)
    lines = (text_line(number, raw) for number, raw in rows if not raw.isspace())
    return _statements(list(islice(filter(_says_something, lines), MAX_ROWS)))


def read_file(name: str, data: bytes) -> StatementList:
    """The name tells a table from plain text, in which commas belong to the statements."""
    check_size(len(data))
    if data.startswith(ZIP):
        return _statements(_office_lines(data))
    if data.startswith(OTHER_FORMATS):
        raise Refused(NOT_A_LIST)
    check_lines(max(data.count(b"\n"), data.count(b"\r")))
    try:
        # Word's bullets pass for noise, so its “Unicode text” is known by its first two bytes.
        text, _ = delimited.decode(data, "utf-16" if data.startswith(codecs.BOM_UTF16_LE) else None)
    except Refused:
        raise Refused(f"{NOT_A_LIST} If it is text, save it as UTF-8.") from None
    if CONTROL.search(text):
        raise Refused(NOT_A_LIST)
    return _statements(delimited_lines(text)) if name.lower().endswith((".csv", ".tsv")) else read_text(text)


def _office_lines(data: bytes) -> list[Line]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_size(sum(part.file_size for part in archive.infolist()), "Unpacked, the file")
            check_unread(data)
            is_workbook = "xl/workbook.xml" in archive.namelist()
            if not is_workbook:
                parts = (archive.read(name) for name in archive.namelist() if name.endswith(".xml"))
                check_markup(sum(part.count(b"<") for part in parts))
        if is_workbook:
            return workbook_lines(data)
        from competency_tree.lists.word import word_lines

        return word_lines(data)
    except Refused:
        raise
    except Exception as error:  # zip, XML and the two office libraries share no base class
        raise Refused(f"{NOT_A_LIST} It may be damaged.") from error


def _says_something(line: Line) -> bool:
    return not DECORATION.fullmatch(line.text)


def _statements(lines: list[Line]) -> StatementList:
    lines = list(filter(_says_something, lines))
    if not lines:
        raise Refused("The list is empty. Give one statement a line.")
    check_count(len(lines))
    marks = strip_markers([line.text for line in lines])
    # A marker with nothing after it, such as “- •”, stays as it was typed.
    texts = tuple(mark.text or line.text for line, mark in zip(lines, marks, strict=True))
    for line, text in zip(lines, texts, strict=True):
        check_length(line.number, text)
    return StatementList(texts, given_parents(lines, marks))
