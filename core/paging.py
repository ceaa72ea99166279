"""Pages of a long list, without the work that a database does on the rows that it skips."""

from typing import Any

from django.core import paginator
from django.db.models import QuerySet


def in_fixed_order(rows: QuerySet) -> QuerySet:
    """With a unique last key, or rows that tie could show on two pages or on none."""
    return rows.order_by(*(rows.query.order_by or rows.model._meta.ordering), "pk")


class Paginator(paginator.Paginator):
    """Picks a page's ids first, from the nearer end of the list, and joins and annotates only those rows.

    That takes a queryset `in_fixed_order` with one row for each record. Anything else is sliced as usual.
    """

    def page(self, number: int | str) -> paginator.Page:
        page, rows = super().page(number), self.object_list
        if self.num_pages > 1 and isinstance(rows, QuerySet) and _can_go_by_id(rows):
            before, after = page.start_index() - 1, self.count - page.end_index()
            size, ids = self.count - before - after, rows.values("pk")
            chosen = rows.all()
            chosen.query.clear_where()
            page.object_list = chosen.filter(
                pk__in=ids[before : before + size] if before <= after else ids.reverse()[after : after + size]
            )
        return page


def _can_go_by_id(rows: QuerySet) -> bool:
    query: Any = rows.query
    if query.is_sliced or query.group_by or query.combinator or query.distinct or query.extra:
        return False
    joins = [join for join in query.alias_map.values() if join.join_type]
    return (
        any(key in ("pk", "-pk", "id", "-id") for key in query.order_by)
        and all(join.join_field.many_to_one or join.join_field.one_to_one for join in joins)
        and not any(join.filtered_relation for join in joins)
        and not any(each.contains_over_clause for each in query.annotations.values())
    )
