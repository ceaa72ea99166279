"""What deleting rows leaves behind in the data folder."""

import shutil
import sqlite3
from contextlib import closing

from django.conf import settings
from django.db import OperationalError, connection
from django.utils.translation import gettext as _

from core.errors import Refused

CHECKPOINT_TRIES = 3  # each waits for readers as long as the database's timeout


def clear_remains() -> None:
    """Not inside a transaction. Other processes may keep the database open."""
    try:
        _delete_backups()
        _compact_broker()
        _compact_database()
    except (OSError, OperationalError, sqlite3.OperationalError) as error:
        raise Refused(
            _(
                "The records are erased, but old copies may remain in the data folder: %(error)s. "
                "Put that right, then run “nextrung erase --finish”."
            )
            % {"error": error}
        ) from error


def _delete_backups() -> None:
    for backup in (settings.DATA_DIR / "backups").glob("*"):
        if backup.is_dir() and not backup.is_symlink():
            shutil.rmtree(backup)
        else:
            backup.unlink(missing_ok=True)


def _compact_broker() -> None:
    """Messages that wait hold only a job's number, and stay."""
    if not settings.BROKER_FILE.exists():
        return
    with closing(sqlite3.connect(settings.BROKER_FILE, timeout=20, isolation_level=None)) as broker:
        if broker.execute("SELECT 1 FROM sqlite_master WHERE name = 'kombu_message'").fetchall():
            broker.execute("DELETE FROM kombu_message WHERE NOT visible")
        broker.execute("VACUUM")


def _compact_database() -> None:
    if connection.vendor != "sqlite" or connection.is_in_memory_db():  # type: ignore[attr-defined]
        return
    with connection.cursor() as cursor:
        # Writes every page anew, into the log; the checkpoint then overwrites the file and empties the log.
        cursor.execute("VACUUM")
        for _try in range(CHECKPOINT_TRIES):
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            if not cursor.fetchone()[0]:
                return
    raise OperationalError(_("another program is still reading the database"))
