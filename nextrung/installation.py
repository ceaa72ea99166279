"""Bringing a data folder up to date, which every command does first."""

import sys

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor


def prepare() -> None:
    if _is_ready():
        return
    from filelock import FileLock

    with FileLock(settings.DATA_DIR / "prepare.lock"):
        # Another process may have done it while this one waited.
        if not _is_ready():
            print(f"Preparing {settings.DATA_DIR} …", file=sys.stderr)
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def _is_ready() -> bool:
    from lms import ecf

    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes()) and ecf.is_installed()
