"""A stamp is a token that changes with every write to a group of tables.

Caches and fingerprints compare stamps, so derived data cannot outlive its inputs. Raw SQL must call `touch`.
"""

import secrets
from collections.abc import Hashable
from typing import Any, ClassVar, TypeVar

from django.db import connection, models, transaction

from core.models import Stamp

M = TypeVar("M", bound="Stamped")


def touch(name: str) -> None:
    # Random, not counted: a rolled-back write must not hand its value to the next one.
    Stamp.objects.bulk_create(
        [Stamp(name, secrets.token_hex(8))],
        update_conflicts=True,
        unique_fields=["name"],
        update_fields=["value"],
    )


def read() -> dict[str, str]:
    """Every stamp in one query. Read them before the data that they stand for."""
    return dict(Stamp.objects.values_list("name", "value"))


def of_database() -> Hashable | None:
    """Changes with every write to any table, by any means. Inside a transaction there is none."""
    if connection.in_atomic_block:
        return None
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT pg_current_snapshot()::text")
            return connection.connection, cursor.fetchone()[0]
        # The first counts the commits of other connections, and the second this one's own changes.
        cursor.execute("PRAGMA data_version")
        return connection.connection, cursor.fetchone()[0], connection.connection.total_changes


class StampedQuerySet(models.QuerySet[M]):
    @transaction.atomic(savepoint=False)
    def update(self, **kwargs: Any) -> int:
        touch(self.model.stamp)
        return super().update(**kwargs)

    @transaction.atomic(savepoint=False)
    def bulk_create(self, *args: Any, **kwargs: Any) -> list[M]:
        touch(self.model.stamp)
        return super().bulk_create(*args, **kwargs)

    @transaction.atomic(savepoint=False)
    def delete(self) -> tuple[int, dict[str, int]]:
        touch(self.model.stamp)
        return super().delete()

    # As on Django's own delete: `Model.objects.delete()` must not empty a table.
    delete.queryset_only = True  # type: ignore[attr-defined]


class Stamped(models.Model):
    """Its manager must be built on StampedQuerySet, which covers the bulk writes."""

    stamp: ClassVar[str]

    class Meta:
        abstract = True

    @transaction.atomic
    def save(self, *args: Any, **kwargs: Any) -> None:
        touch(self.stamp)
        super().save(*args, **kwargs)

    @transaction.atomic
    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        touch(self.stamp)
        return super().delete(*args, **kwargs)
