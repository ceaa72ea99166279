"""Writing many rows at the database's own speed. `bulk_create` takes several times as long."""

import gc
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any, TypeVar

from django.db import connection, models

from core.stamps import touch

T = TypeVar("T")
Values = Mapping[str, Any]
NEEDS_ADAPTING = (models.DateField, models.DecimalField, models.JSONField)
BATCH = 10_000


@contextmanager
def collection_paused() -> Iterator[None]:
    """An import keeps all that it builds, so searching that for garbage wastes a quarter of its time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def insert(model: type[models.Model], rows: Sequence[Values], *, skip_duplicates: bool = False) -> None:
    """Rows are keyed by attribute (`provider_id`). Other keys are ignored; missing ones get the default."""
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    names = ", ".join(_quote(field.column) for field in fields)
    statement = (
        f"INSERT INTO {_quote(model._meta.db_table)} ({names}) VALUES ({', '.join(['%s'] * len(fields))})"
    )
    _execute(model, f"{statement} ON CONFLICT DO NOTHING" if skip_duplicates else statement, fields, rows)


def update(model: type[models.Model], changes: Mapping[int, Values]) -> None:
    """`changes` holds, by primary key, only the fields to set."""
    alike = defaultdict(list)
    for pk, values in changes.items():
        if values:
            alike[tuple(values)].append({**values, "id": pk})
    by_name = {field.attname: field for field in model._meta.concrete_fields}
    for names, rows in alike.items():
        assignments = ", ".join(f"{_quote(by_name[name].column)} = %s" for name in names)
        statement = f"UPDATE {_quote(model._meta.db_table)} SET {assignments} WHERE id = %s"
        _execute(model, statement, [by_name[name] for name in (*names, "id")], rows)


def delete(model: type[models.Model], pks: Iterable[int]) -> None:
    """Through Django, so that whatever points at these rows is dealt with."""
    for batch in batches(pks):
        model._default_manager.filter(pk__in=batch).delete()


def batches(items: Iterable[T], size: int = 900) -> Iterator[list[T]]:
    """By default, few enough to be the parameters of one query on any SQLite."""
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def _execute(
    model: type[models.Model], statement: str, fields: Sequence[Any], rows: Sequence[Values]
) -> None:
    if rows and (stamp := getattr(model, "stamp", "")):
        touch(stamp)
    given = set().union(*rows)
    with connection.cursor() as cursor:
        for batch in batches(rows, BATCH):
            columns = [
                _column(field, batch) if field.attname in given else _column(field, [{}]) * len(batch)
                for field in fields
            ]
            cursor.executemany(statement, list(zip(*columns, strict=True)))


def _column(field: Any, rows: Sequence[Values]) -> list[Any]:
    name, default = field.attname, field.get_default()
    values = [row.get(name, default) for row in rows]
    if not isinstance(field, NEEDS_ADAPTING):
        return values
    # Equal cells were read once, so they are one object.
    distinct = {id(value): value for value in values}
    adapted = {key: field.get_db_prep_save(value, connection) for key, value in distinct.items()}
    return [adapted[id(value)] for value in values]


def _quote(name: str | None) -> str:
    return connection.ops.quote_name(str(name))
