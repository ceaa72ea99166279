"""The tables as they were at some migration state, and their rows as JSON.

Rows bypass the ORM, for speed and so that no default, `auto_now` or signal changes them.
"""

from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import AutoField, Field

from nextrung.schema import Key

Rows = list[list[Any]]
BATCH_ROWS = 2000
BATCH_BYTES = 8 * 1024 * 1024

# Numbers, truth values, text and JSON (as text) need no conversion. Both databases read these forms back.
TO_JSON: dict[str, Callable[[Any], str]] = {
    "BinaryField": lambda value: b64encode(value).decode(),
    "DateField": str,
    "DateTimeField": lambda value: str(value.replace(tzinfo=None)),  # connections are in UTC
    "DecimalField": str,
    "TimeField": str,
    "UUIDField": lambda value: str(value).replace("-", ""),
}
FROM_JSON: dict[str, Callable[[Any], bytes]] = {"BinaryField": b64decode}


def quoted(*names: str) -> str:
    return ", ".join(map(connection.ops.quote_name, names))


def scalar(sql: str, *params: Any) -> Any:
    with connection.cursor() as cursor:
        cursor.execute(sql, params)
        return (cursor.fetchone() or [None])[0]


@dataclass(frozen=True)
class Table:
    name: str
    kinds: dict[str, str]  # the type of field in each column, by the column's name
    serial: str | None  # the column that the database numbers

    def read(self) -> Iterator[Rows]:
        size = self._batch_size()
        with connection.chunked_cursor() as cursor:
            cursor.execute(f"SELECT {quoted(*self.kinds)} FROM {quoted(self.name)}")
            while batch := cursor.fetchmany(size):
                yield self._converted(list(map(list, batch)), TO_JSON)

    def replace_rows(self, batches: Iterable[Rows]) -> None:
        target = f"{quoted(self.name)} ({quoted(*self.kinds)})"
        rows = (row for batch in batches for row in self._converted(batch, FROM_JSON))
        with connection.cursor() as cursor, connection.wrap_database_errors:
            cursor.execute(f"DELETE FROM {quoted(self.name)}")  # a migration may have made some
            if connection.vendor == "sqlite":
                marks = ", ".join(["%s"] * len(self.kinds))
                cursor.executemany(f"INSERT INTO {target} VALUES ({marks})", rows)  # type: ignore[arg-type]
                return
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)

    def last_number(self) -> int:
        """The highest id ever given, so that a deleted record's is not given again."""
        if not self.serial:
            return 0
        if connection.vendor == "sqlite":
            counted = scalar("SELECT seq FROM sqlite_sequence WHERE name = %s", self.name)
        else:
            counted = scalar(f"SELECT last_value FROM {self._sequence()} WHERE is_called")
        return max(counted or 0, scalar(f"SELECT MAX({quoted(self.serial)}) FROM {quoted(self.name)}") or 0)

    def number_after(self, last: int) -> None:
        if not last:
            return
        if connection.vendor == "sqlite":
            with connection.cursor() as cursor:
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [self.name])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [self.name, last])
        else:
            scalar("SELECT setval(%s, %s)", self._sequence(), last)

    def _sequence(self) -> str:
        return scalar("SELECT pg_get_serial_sequence(%s, %s)", quoted(self.name), self.serial)

    def _batch_size(self) -> int:
        """Fewer rows at a time where they hold uploaded files."""
        widest = sum(
            scalar(f"SELECT MAX(LENGTH({quoted(column)})) FROM {quoted(self.name)}") or 0
            for column, kind in self.kinds.items()
            if kind == "BinaryField"
        )
        return max(1, min(BATCH_ROWS, BATCH_BYTES // (widest + 1)))

    def _converted(self, rows: Rows, converters: dict[str, Callable[[Any], Any]]) -> Rows:
        for at, kind in enumerate(self.kinds.values()):
            if convert := converters.get(kind):
                for row in rows:
                    if row[at] is not None:
                        row[at] = convert(row[at])
        return rows


def tables_at(migrations: Iterable[Key], loader: MigrationLoader) -> list[Table]:
    models = loader.project_state(list(migrations)).apps.get_models(include_auto_created=True)
    return [
        Table(
            meta.db_table,
            dict(sorted((str(field.column), _kind(field)) for field in meta.local_concrete_fields)),
            meta.pk.column if isinstance(meta.pk, AutoField) else None,
        )
        for meta in sorted((model._meta for model in models), key=lambda meta: meta.db_table)
        if meta.app_label in loader.migrated_apps and meta.managed and not meta.proxy
    ]


def _kind(field: Field[Any, Any]) -> str:
    target = getattr(field, "target_field", None)
    return _kind(target) if target else field.get_internal_type()
