"""The rows of a list as HTML.

django-tables2 works out a column's attributes and its renderer's signature anew for every cell, which takes
most of a list page's time. Here that is done once a column, so attributes cannot depend on the record.
"""

from collections.abc import Callable
from typing import Any

import django_tables2
from django.db.models import Model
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
    *relations, field = Accessor(column.accessor).bits
    # Templates, rows that are no records and the labels of choices are left to the library.
    if catch_all or not set(wanted) <= {"record", "value"} or not table.data.model:
        return lambda row: row.get_cell(column.name)

    render, link, empty_values = column.render, column.link, column.column.empty_values

    def cell(row: BoundRow) -> Any:
        owner = row.record
        for relation in relations:
            owner = getattr(owner, relation, None)
        if owner is not None and (not isinstance(owner, Model) or hasattr(owner, f"get_{field}_display")):
            return row.get_cell(column.name)
        value = getattr(owner, field, None)
        if callable(value):
            return row.get_cell(column.name)
        if value in empty_values:
            return column.default
        given = {"record": row.record, "value": value}
        content = render(**{name: given[name] for name in wanted})
        return link(content, bound_column=column, **given) if link else content

    return cell
