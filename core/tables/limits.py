"""How large a table may be."""

import codecs
import io
import re
import zipfile
import zlib
from contextlib import suppress
from copy import copy
from itertools import islice

from core.errors import Refused

MAX_BYTES = 200 * 1024 * 1024
MAX_REQUEST_BYTES = MAX_BYTES + 4 * 1024 * 1024  # with the form around the file
MAX_ROWS = 1_000_000
MAX_COLUMNS = 1_000
MAX_LINE_LENGTH = 10_000_000
MAX_SHEET_CELLS = 30_000_000
HEADER_SEARCH_ROWS = 50

# Up to a line break outside quotation marks.
_ROW = re.compile(r'(?:[^"\r\n]++|"[^"]*+"?)++')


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


def check_unread(data: bytes) -> None:
    """Refuse, in little memory, what a reader would find to be too large only once it held it all."""
    check_size(len(data))
    if data.startswith(b"PK\x03\x04"):
        _check_archive(data)
    elif max(data.count(b"\n"), data.count(b"\r")) > MAX_ROWS and not data.lstrip().startswith(b"{"):
        # Quotation marks and line breaks are the same bytes in every other encoding that is read.
        wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        rows = _ROW.finditer(data.decode("utf-16" if wide else "latin-1", "replace"))
        check_rows(sum(1 for _ in islice(rows, HEADER_SEARCH_ROWS, HEADER_SEARCH_ROWS + MAX_ROWS + 1)))


def _check_archive(data: bytes) -> None:
    """The limits trust the sizes that an archive states, so unpack it in pieces to see that they are true."""
    # The reader names any other damage.
    damage = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)
    with suppress(*damage), zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_size(sum(part.file_size for part in archive.infolist()), "Unpacked, the file")
        for part in archive.infolist():
            if not _is_as_stated(archive, part):
                raise Refused("The file is damaged: it does not unpack to what it states. Save it again.")


def _is_as_stated(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> bool:
    # Office uses no other method, and zipfile unpacks the others without a bound.
    if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return False
    longer = copy(part)
    longer.file_size += 1  # or zipfile would stop at the stated size
    try:
        with archive.open(longer) as content:
            return sum(map(len, iter(lambda: content.read(1 << 20), b""))) <= part.file_size
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        return False
