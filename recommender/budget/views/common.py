"""What the budget's pages share."""

from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from typing import Any, TypeVar

import django_tables2 as tables
from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from core.downloads import attachment
from core.pages import PAGE_SIZE
from core.searching import MAX_SEARCH_WORDS
from core.tables.writing import Value, write_csv, write_xlsx

Row = TypeVar("Row")


class SearchForm(forms.Form):
    q = forms.CharField(label=_("Search"), required=False, max_length=200, widget=forms.SearchInput)


def matching(rows: Iterable[Row], request: HttpRequest, text_of: Callable[[Row], str]) -> list[Row]:
    words = request.GET.get("q", "").casefold().split()[:MAX_SEARCH_WORDS]
    return [row for row in rows if all(word in text_of(row).casefold() for word in words)]


def paged(request: HttpRequest, table: tables.Table) -> tables.Table:
    """For rows that are a list, where `list_page` takes a queryset."""
    tables.RequestConfig(request, paginate=False).configure(table)
    table.paginate(per_page=PAGE_SIZE)
    table.page = table.paginator.get_page(request.GET.get("page"))
    return table


def wants_file(request: HttpRequest) -> bool:
    return request.GET.get("format") in ("csv", "xlsx")


def download(
    request: HttpRequest, name: str, header: Sequence[Any], rows: Iterable[Sequence[Value]]
) -> HttpResponse:
    extension, titles = request.GET["format"], [str(title) for title in header]
    content = write_xlsx(titles, rows) if extension == "xlsx" else write_csv(titles, rows, for_excel=True)
    return attachment(content, f"{name}.{extension}")


def hours(minutes: int | None) -> Decimal | None:
    return None if minutes is None else round(Decimal(minutes) / 60, 2)
