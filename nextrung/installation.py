"""Bringing an installation up to date, which every command, web server and worker does first."""

import logging
import sys

from django.conf import settings
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from core.errors import Refused
from nextrung import schema

# Not a model, so that the key is in no backup and outlasts a restore.
KEY_TABLE = "installation_key"

logger = logging.getLogger(__name__)
_prepared = False


def prepare(*, quietly: bool = False) -> None:
    global _prepared
    if _prepared:
        return
    if not _is_ready():
        with schema.changing():
            # Another process may have done it while this one waited.
            if not _is_ready():
                _upgrade(quietly)
    if settings.SECRET_KEY_IN_DATABASE:
        settings.SECRET_KEY = _shared_key()
    _prepared = True


def prepare_service() -> None:
    """For a process whose standard error is its log, and which may fork afterwards."""
    logging.captureWarnings(True)
    try:
        prepare(quietly=True)
    except Refused as refusal:
        sys.exit(str(refusal))
    except OperationalError as problem:
        sys.exit(f"The database could not be used: {problem}")
    connection.close()


def _is_ready() -> bool:
    from lms import ecf

    executor = MigrationExecutor(connection)
    schema.refuse_if_newer(executor.loader)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes()) and ecf.is_installed()


def _upgrade(quietly: bool) -> None:
    is_new = not schema.applied()
    if quietly:
        logger.warning("Preparing the database")
    else:
        place = settings.DATA_DIR if connection.vendor == "sqlite" else "the database"
        print(f"{'Preparing' if is_new else 'Upgrading'} {place} …", file=sys.stderr)
    if connection.vendor == "sqlite" and not is_new:
        from nextrung.backup.writing import back_up_before_upgrade

        backup = back_up_before_upgrade()
        if not quietly:
            print(f"The data as it was is in {backup}", file=sys.stderr)
    schema.migrate()


def _shared_key() -> str:
    """Machines must agree on the key. The first one to start gives its own to the rest."""
    with connection.cursor() as cursor:
        if KEY_TABLE not in connection.introspection.table_names(cursor):
            with schema.changing():
                cursor.execute(
                    f"CREATE TABLE IF NOT EXISTS {KEY_TABLE} (id integer PRIMARY KEY, secret text)"
                )
                cursor.execute(
                    f"INSERT INTO {KEY_TABLE} VALUES (1, %s) ON CONFLICT DO NOTHING", [settings.SECRET_KEY]
                )
        cursor.execute(f"SELECT secret FROM {KEY_TABLE}")
        return cursor.fetchone()[0]
