"""The rows of a list as HTML.

django-tables2 works out a column's attributes and its renderer's signature anew for every cell, which takes
most of a list page's time. Here that is done once a column, so attributes cannot depend on the record.
"""

from collections.abc import Callable
from typing import Any

import django_tables2
from django.utils.formats import localize
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString, mark_safe
from django.utils.timezone import template_localtime  # type: ignore[attr-defined]
from django_tables2.columns import BoundColumn
from django_tables2.rows import BoundRow
from django_tables2.utils import Accessor, signature


def rows_html(table: django_tables2.Table) -> SafeString:
    columns = [(f"<td {column.attrs['td'].as_html()}>", _cell_of(table, column)) for column in table.columns]
    rows = (
        "".join(f"{opening}{_escaped(cell(row))}</td>" for opening, cell in columns)
        for row in table.paginated_rows
    )
    return mark_safe("".join(f"<tr>{cells}</tr>\n" for cells in rows))


def _escaped(content: Any) -> str:
    return conditional_escape(content if isinstance(content, str) else localize(template_localtime(content)))


def _cell_of(table: django_tables2.Table, column: BoundColumn) -> Callable[[BoundRow], Any]:
    wanted, catch_all = signature(column.render)
    accessor = Accessor(column.accessor)
    model = table.data.model
    # Templates, paths through relations and the labels of choices are left to the library.
    plain_renderer = not catch_all and set(wanted) <= {"record", "value"}
    plain_field = model and len(accessor.bits) == 1 and not hasattr(model, f"get_{accessor}_display")
    if not (plain_renderer and plain_field):
        return lambda row: row.get_cell(column.name)

    def cell(row: BoundRow) -> Any:
        value = getattr(row.record, accessor, None)
        if callable(value):
            return row.get_cell(column.name)
        if value in column.column.empty_values:
            return column.default
        given = {"record": row.record, "value": value}
        content = column.render(**{name: given[name] for name in wanted})
        return column.link(content, bound_column=column, **given) if column.link else content

    return cell
