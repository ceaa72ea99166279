"""The database's migration state, and changing it safely."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from core.errors import Refused

Key = tuple[str, str]  # an app and one of its migrations
ADVISORY_LOCK = int.from_bytes(b"nextrung")


def applied() -> set[Key]:
    return set(MigrationRecorder(connection).applied_migrations())


def unknown(keys: Iterable[Key], loader: MigrationLoader) -> list[Key]:
    known = set(loader.disk_migrations)
    known.update(old for migration in loader.disk_migrations.values() for old in migration.replaces)
    return sorted(set(keys) - known)


def refuse_if_newer(loader: MigrationLoader) -> None:
    # What an app that has since been dropped left behind does no harm.
    if ahead := [key for key in unknown(loader.applied_migrations, loader) if key[0] in loader.migrated_apps]:
        remedy = (
            f"Delete {settings.DATA_DIR} to start the demo afresh."
            if settings.DEMO
            else "Install that release again, or go back with “nextrung restore --replace BACKUP”."
        )
        raise Refused(
            f"The database belongs to a newer release of Nextrung: it has {'.'.join(ahead[0])}. {remedy}"
        )


@contextmanager
def changing() -> Iterator[None]:
    """One transaction that may change tables, in one process at a time on however many machines."""
    from filelock import FileLock

    # SQLite's schema editor needs foreign keys off, which cannot be done once a transaction has begun.
    with (
        FileLock(settings.DATA_DIR / "prepare.lock"),
        connection.constraint_checks_disabled(),
        transaction.atomic(),
    ):
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [ADVISORY_LOCK])
        yield


def settle_constraints(action: str, *details: Any) -> None:
    """After each migration, leave PostgreSQL's foreign keys as a commit would: checked, and deferred again.

    It alters no table with checks pending, and adding a key makes that one immediate for the transaction.
    """
    if action == "apply_success" and connection.vendor == "postgresql":
        connection.check_constraints()


def migrate() -> None:
    """Inside `changing`."""
    from django.core.management.commands.migrate import Command

    class Migrate(Command):
        def migration_progress_callback(self, action: str, *args: Any, **kwargs: Any) -> None:
            settle_constraints(action)

    call_command(Migrate(), verbosity=0, interactive=False, skip_checks=True)
