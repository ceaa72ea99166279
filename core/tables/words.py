"""Cells that hold words: names, yes or no, lists, links and languages."""

import ast
import csv
import re
from collections.abc import Iterable
from functools import cache

from core.tables.cells import Unreadable, fold, is_blank, tidy

YES = {
    "yes",
    "y",
    "true",
    "t",
    "1",
    "1.0",
    "x",
    "on",
    "✓",
    "✔",
    "ja",
    "wahr",
    "oui",
    "vrai",
    "sí",
    "да",
    "истина",
}
NO = {"no", "n", "false", "f", "0", "0.0", "off", "nein", "falsch", "non", "faux", "нет", "ложь"}
SPREADSHEET_ERROR = re.compile(r"#(?:N/A|NAME\?|(?:REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC)!)")
WEB_LINK = re.compile(r"(?i:https?)://[^\s/?#]+(?:[/?#].*)?")
BARE_HOST = re.compile(r"(?:www\.[\w.-]+|[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}/)\S*")
MAX_LIST_LENGTH = 50_000


def repair(text: str) -> str:
    """Undo UTF-8 that was once read in another encoding: "AdministraciÃ³n"."""
    if text.isascii():
        return text
    import ftfy

    return tidy(ftfy.fix_encoding(text))


def read_line(cell: str, max_length: int) -> str:
    """A name or an id: one line of text."""
    if cell.startswith("#") and SPREADSHEET_ERROR.fullmatch(cell):
        raise Unreadable("This is a spreadsheet's error, not a value.")
    text = " ".join(repair(cell).split())
    if len(text) > max_length:
        raise Unreadable(f"This is longer than {max_length} characters.")
    return text


def read_boolean(cell: str, yes: Iterable[str] = (), no: Iterable[str] = ()) -> bool:
    """`yes` and `no` are further words that this column uses, such as "retired" and "active"."""
    word = fold(cell).rstrip(".")
    if word in YES or word in yes:
        return True
    if word in NO or word in no:
        return False
    raise Unreadable("This must be yes or no.")


def read_list(cell: str) -> list[str]:
    """The distinct items, parted by semicolons, bars, lines or else commas, or in a Python-style list."""
    if len(cell) > MAX_LIST_LENGTH:
        raise Unreadable(f"This list is longer than {MAX_LIST_LENGTH:,} characters.")
    unique: dict[str, str] = {}
    for item in _items(cell):
        if not is_blank(name := " ".join(repair(item).split())):
            unique.setdefault(fold(name), name)
    return list(unique.values())


def write_list(items: Iterable[str]) -> str:
    """The cell that `read_list` reads as these items."""
    quoted = (
        '"{}"'.format(item.replace('"', '""')) if re.search(r'[;|,"]|^[\[{]', item) else item
        for item in items
    )
    return ";".join(quoted)


def _items(cell: str) -> list[str]:
    if cell[:1] + cell[-1:] in ("[]", "{}"):
        try:
            items = ast.literal_eval(f"[{cell[1:-1]}]")
            if isinstance(items, list) and all(isinstance(item, str) for item in items):
                return list(map(tidy, items))
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            pass
        cell = cell[1:-1]
    unquoted = re.sub(r'"[^"]*"', "", cell)
    separator = next((mark for mark in ";|" if mark in unquoted), ",")
    lines = csv.reader(cell.splitlines(), delimiter=separator, skipinitialspace=True)
    return [item for line in lines for item in line]


def read_url(cell: str) -> str:
    """A web link. Other schemes, such as javascript:, are never let in."""
    if WEB_LINK.fullmatch(cell):
        return cell.replace(" ", "%20")
    if BARE_HOST.fullmatch(cell):
        return f"https://{cell}"
    if cell.startswith("/"):
        raise Unreadable(
            "This link lacks its site, so it is left out. A provider's link pattern can stand in."
        )
    raise Unreadable("This is not a web link. It must begin with https:// or http://.")


def read_language(cell: str) -> str:
    """An ISO 639 code, from a code (en-US) or a name in English or in the language itself."""
    name = re.sub(r" ?\([^()]*\)$|^(?:simplified|traditional|brazilian|taught in) ", "", fold(cell))
    if tagged := re.fullmatch(r"([a-z]{2,3})(?:[-_][a-z0-9]{2,4})*", name):
        name = tagged[1]
    if code := _english_names().get(name) or _native_names().get(name):
        return code
    raise Unreadable("This is not one known language. Use a name or a code, such as English or en.")


@cache
def _english_names() -> dict[str, str]:
    from babel import Locale
    from babel.core import get_global

    names = {code: name for code, name in Locale("en").languages.items() if "_" not in code}
    aliases = {old: new for old, new in get_global("language_aliases").items() if new in names}
    return aliases | {fold(name): code for code, name in names.items()} | {code: code for code in names}


@cache
def _native_names() -> dict[str, str]:
    from babel import Locale, localedata

    codes = [code for code in localedata.locale_identifiers() if len(code) == 2]
    return {fold(Locale(code).language_name or code): code for code in codes}
