"""How large a list may be."""

from competency_tree.methods import MAX_CHARACTERS, MAX_STATEMENTS
from core.errors import Refused

MAX_BYTES = 40 * 1024 * 1024  # holds the longest list in any encoding
MAX_ROWS = MAX_STATEMENTS + 100  # with titles and headers
MAX_LINES = 1_000_000  # with empty ones, which a spreadsheet may save by the thousand
MAX_TAGS = 1_000_000  # of a Word document's XML: 200 for each statement of the longest list


def check_size(size: int, what: str = "The file") -> None:
    if size > MAX_BYTES:
        raise Refused(f"{what} is larger than the limit of {MAX_BYTES >> 20} MB. Keep only the list in it.")


def check_count(count: int) -> None:
    if count > MAX_STATEMENTS:
        raise Refused(
            f"The list has more than the limit of {MAX_STATEMENTS:,} statements. Split it by subject."
        )


def check_rows(count: int) -> None:
    """Stops a reader early, while titles and headers are still among the rows."""
    if count > MAX_ROWS:
        check_count(count)


def check_length(number: int, text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise Refused(
            f"Line {number} has {len(text):,} characters; the limit is {MAX_CHARACTERS:,}. "
            "Give one statement a line."
        )


def check_lines(count: int) -> None:
    if count > MAX_LINES:
        raise Refused(f"The file has more than the limit of {MAX_LINES:,} lines. Keep only the list in it.")


def check_markup(tags: int) -> None:
    if tags > MAX_TAGS:
        raise Refused(
            f"The document has more than the limit of {MAX_TAGS:,} XML tags. Paste the list as text."
        )
