"""Restoring: build the tables as they were when the backup was made, fill them, then migrate."""

from pathlib import Path
from zipfile import ZipFile

from django.apps import apps
from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.db import DataError, IntegrityError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from core.errors import Refused
from nextrung import schema
from nextrung.backup.archive import Manifest, batches, open_checked
from nextrung.backup.tables import Table, quoted, scalar, tables_at

# What a new installation fills by itself. Any change that someone makes to these is in the audit log.
FILLED_AT_FIRST = {
    "auth_permission",
    "core_job",
    "core_stamp",
    "django_content_type",
    "django_migrations",
    "django_session",
    "lms_company",
    "lms_competence",
    "lms_framework",
    "lms_profile",
    "lms_requirement",
}


def restore(path: Path, *, replace: bool = False) -> Manifest:
    if settings.DEMO:
        raise Refused("The demo lets anyone sign in, so nothing can be restored into it.")
    with open_checked(path) as (archive, manifest):
        loader = MigrationLoader(None)
        migrations = _migrations(manifest, loader)
        tables = tables_at(migrations, loader)
        stored_columns = {name: stored.columns for name, stored in manifest.tables.items()}
        if stored_columns != {table.name: list(table.kinds) for table in tables}:
            raise Refused(f"{path} is damaged: its tables are not those of its release.")
        with schema.changing():
            present = _our_tables()
            if not replace and _holds_data(present):
                raise Refused(
                    "This installation already holds data, and nothing was changed. "
                    "To delete all of it and put the backup in its place, add --replace."
                )
            _drop(present)
            _create(migrations)
            _fill(tables, archive, manifest)
            ContentType.objects.clear_cache()
            schema.migrate()
    return manifest


def _migrations(manifest: Manifest, loader: MigrationLoader) -> set[schema.Key]:
    """The backup's migrations by today's names: some may have been squashed since."""
    made = set(manifest.migrations)
    if ahead := schema.unknown(made, loader):
        raise Refused(
            f"The backup was made by a newer release ({manifest.release}, with {'.'.join(ahead[0])}). "
            "Upgrade Nextrung, then restore it."
        )
    for key, squashed in loader.replacements.items():
        if made.issuperset(squashed.replaces):
            made = made.difference(squashed.replaces) | {key}
    if not made.issubset(loader.graph.nodes):
        raise Refused(
            f"The backup is too old for this release. Restore it with {manifest.release}, then upgrade."
        )
    return made


def _our_tables() -> list[str]:
    """Those of any release, but not those of another program in the same database."""
    labels = {app for app, _name in schema.applied()}
    if not labels:
        return []
    known = {model._meta.db_table for model in apps.get_models()} | {"django_migrations"}
    prefixes = tuple(f"{label}_" for label in labels)
    return [
        name for name in connection.introspection.table_names() if name in known or name.startswith(prefixes)
    ]


def _holds_data(present: list[str]) -> bool:
    if present and connection.vendor == "postgresql":
        # Or something written between this look and the restore would be lost.
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {quoted(*present)} IN SHARE MODE")
    sources = [quoted(name) for name in present if name not in FILLED_AT_FIRST]
    if "lms_profile" in present:
        sources.append("lms_profile WHERE NOT shipped")
    return any(scalar(f"SELECT 1 FROM {source} LIMIT 1") for source in sources)


def _drop(names: list[str]) -> None:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            for name in names:
                cursor.execute(f"DROP TABLE {quoted(name)}")
        elif names:
            cursor.execute(f"DROP TABLE {quoted(*names)} CASCADE")


def _create(migrations: set[schema.Key]) -> None:
    executor = MigrationExecutor(connection, schema.settle_constraints)
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [step for step in everything if (step[0].app_label, step[0].name) in migrations]
    executor.migrate(None, plan=plan)


def _fill(tables: list[Table], archive: ZipFile, manifest: Manifest) -> None:
    where = ""
    try:
        for table in tables:
            where = f" in {table.name}"
            table.replace_rows(batches(archive, table.name))
            table.number_after(manifest.tables[table.name].last_number)
        where = ""
        connection.check_constraints()
    except (DataError, IntegrityError) as error:
        raise Refused(f"The database does not take a row{where}, so nothing was changed: {error}") from error
