"""How large a table may be."""

from core.errors import Refused

MAX_BYTES = 200 * 1024 * 1024
MAX_REQUEST_BYTES = MAX_BYTES + 4 * 1024 * 1024  # with the form around the file
MAX_ROWS = 1_000_000
MAX_COLUMNS = 1_000
MAX_LINE_LENGTH = 10_000_000
MAX_SHEET_CELLS = 30_000_000
HEADER_SEARCH_ROWS = 50


def check_size(size: int, what: str = "The file") -> None:
    if size > MAX_BYTES:
        raise Refused(
            f"{what} is larger than the limit of {MAX_BYTES >> 20} MB. Split it into several files."
        )


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise Refused(f"The table has more than the limit of {MAX_ROWS:,} rows. Split it into several files.")


def check_columns(count: int) -> None:
    if count > MAX_COLUMNS:
        raise Refused(f"The table has more than the limit of {MAX_COLUMNS:,} columns.")


def check_line(length: int) -> None:
    if length > MAX_LINE_LENGTH:
        raise Refused(f"A line of the file is longer than the limit of {MAX_LINE_LENGTH:,} characters.")
