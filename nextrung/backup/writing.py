"""Writing a backup while others go on reading and writing."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from tempfile import mkstemp
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from core.errors import Refused
from nextrung import schema
from nextrung.backup.archive import FORMAT, MANIFEST, Manifest, Stored, is_backup, member
from nextrung.backup.tables import Table, tables_at

KEPT_BEFORE_UPGRADES = 3
# A session's key is all that it takes to act as its owner.
LEFT_EMPTY = {"django_session"}


def back_up(path: Path) -> Manifest:
    try:
        if path.exists() and not _replaceable(path):
            raise Refused(f"{path} exists and is not a backup, so it is left alone. Choose another name.")
        with _whole_or_not_at_all(path.resolve()) as stream, _snapshot():
            return _write(stream)
    except OSError as error:
        raise Refused(f"The backup could not be written to {path}: {error.strerror}.") from error


def back_up_before_upgrade() -> Path:
    """Inside `schema.changing`, which holds SQLite's write lock.

    An erasure therefore commits either before the backup, which then lacks the person, or after the file
    is complete, and then deletes it.
    """
    folder = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    for draft in folder.glob(".before-upgrade-*"):
        draft.unlink(missing_ok=True)
    path = folder / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.zip"
    back_up(path)
    earlier = sorted(set(folder.glob("before-upgrade-*.zip")) - {path}, reverse=True)
    for old in earlier[KEPT_BEFORE_UPGRADES - 1 :]:
        old.unlink(missing_ok=True)
    return path


def _replaceable(path: Path) -> bool:
    if not path.is_file():
        return False
    # An empty file is what mktemp leaves, but in the data folder it is a lock or a log in use.
    return is_backup(path) or (path.stat().st_size == 0 and path.resolve().parent != settings.DATA_DIR)


def _write(stream: IO[bytes]) -> Manifest:
    loader = MigrationLoader(connection)
    schema.refuse_if_newer(loader)
    migrations = sorted(key for key in loader.applied_migrations if key in loader.graph.nodes)
    with ZipFile(stream, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        tables = {table.name: _write_table(archive, table) for table in tables_at(migrations, loader)}
        created = timezone.now().isoformat(timespec="seconds")
        manifest = Manifest(FORMAT, version("nextrung"), created, migrations, tables)
        archive.writestr(MANIFEST, json.dumps(asdict(manifest)))
    return manifest


def _write_table(archive: ZipFile, table: Table) -> Stored:
    rows = 0
    with archive.open(member(table.name), "w", force_zip64=True) as lines:
        for batch in () if table.name in LEFT_EMPTY else table.read():
            lines.write(json.dumps(batch, separators=(",", ":")).encode() + b"\n")
            rows += len(batch)
    return Stored(list(table.kinds), rows, table.last_number())


@contextmanager
def _snapshot() -> Iterator[None]:
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    else:
        # Not `atomic`, which takes the write lock here.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                connection.connection.rollback()


@contextmanager
def _whole_or_not_at_all(path: Path) -> Iterator[IO[bytes]]:
    descriptor, name = mkstemp(dir=path.parent, prefix=f".{path.name}.")  # mode 600
    try:
        with os.fdopen(descriptor, "wb") as stream:
            yield stream
            stream.flush()
            os.fsync(descriptor)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
    if os.name == "posix":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
