"""Reading and checking a backup file."""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from core.errors import Refused
from nextrung.backup.tables import Rows
from nextrung.schema import Key

FORMAT = 1
MANIFEST = "manifest.json"


@dataclass(frozen=True)
class Stored:
    columns: list[str]
    rows: int
    last_number: int


@dataclass(frozen=True)
class Manifest:
    nextrung_backup: int  # the format
    release: str
    created: str
    migrations: list[Key]
    tables: dict[str, Stored]

    @property
    def rows(self) -> int:
        return sum(table.rows for table in self.tables.values())


def member(table: str) -> str:
    return f"tables/{table}.jsonl"


def batches(archive: ZipFile, table: str) -> Iterator[Rows]:
    with archive.open(member(table)) as lines:
        yield from map(json.loads, lines)


def is_backup(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return "nextrung_backup" in json.loads(archive.read(MANIFEST))
    except (BadZipFile, KeyError, TypeError, ValueError, zlib.error):
        return False


@contextmanager
def open_checked(path: Path) -> Iterator[tuple[ZipFile, Manifest]]:
    """Reads the whole file once, which also verifies its checksums."""
    try:
        if not is_backup(path):
            raise Refused(f"{path} is not a Nextrung backup, or is cut short.")
    except OSError as error:
        raise Refused(f"{path} cannot be read: {error.strerror}.") from error
    with ZipFile(path) as archive:
        try:
            manifest = _manifest(json.loads(archive.read(MANIFEST)))
            for name, stored in manifest.tables.items():
                _check_rows(batches(archive, name), stored)
        except (BadZipFile, EOFError, OSError, zlib.error, AttributeError, KeyError, TypeError, ValueError):
            raise Refused(f"{path} is damaged. Use another copy of it.") from None
        yield archive, manifest


def _manifest(fields: dict[str, Any]) -> Manifest:
    if fields["nextrung_backup"] > FORMAT:
        raise Refused(
            f"The backup is in a newer format. Restore it with Nextrung {fields['release']} or later."
        )
    fields["migrations"] = [(str(app), str(name)) for app, name in fields["migrations"]]
    fields["tables"] = {name: Stored(**table) for name, table in fields["tables"].items()}
    return Manifest(**fields)


def _check_rows(found: Iterator[Rows], stored: Stored) -> None:
    rows = 0
    for batch in found:
        rows += len(batch)
        if set(map(len, batch)) != {len(stored.columns)}:
            raise ValueError("a row of another width")
    if rows != stored.rows:
        raise ValueError("rows are missing")
