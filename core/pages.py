"""The two kinds of page that every app has: a list and a form."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import django_filters
import django_tables2
from django import forms
from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.timezone import localdate
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_tables2.rows import BoundRows

from core.access import actor
from core.editing import RecordForm, save_form
from core.forms import refusal_on
from core.paging import Paginator, in_fixed_order

PAGE_SIZE = 25
MAX_SEARCH_WORDS = 12
FEW_FOUND = 300

# Attributes of a column. A wide one is left out on a phone.
WIDE = {"th": {"class": "wide-only"}, "td": {"class": "wide-only"}}
NUMBER = {"th": {"class": "number"}, "td": {"class": "number"}}
WIDE_NUMBER = {"th": {"class": "number wide-only"}, "td": {"class": "number wide-only"}}


class DayColumn(django_tables2.Column):
    """For a date. The library's DateColumn compiles a template for every cell."""

    def render(self, value: dt.date) -> str:
        return date_format(localdate(value) if isinstance(value, dt.datetime) else value, "j M Y")


def search(rows: QuerySet, text: str, *fields: str) -> QuerySet:
    """The rows where each word of the text stands in one of the fields."""
    for word in text.split()[:MAX_SEARCH_WORDS]:
        rows = rows.filter(_stands_in(fields, word))
    return rows


def search_related_first(rows: QuerySet, words: Sequence[str], *fields: str) -> QuerySet:
    """As `search`, for many rows that point to fewer records: a name is read once, not once for each row."""
    own, through = [field for field in fields if "__" not in field], defaultdict(list)
    for key, _sep, rest in (field.partition("__") for field in fields if "__" in field):
        through[key].append(rest)
    for word in words[:MAX_SEARCH_WORDS]:
        has_it = _stands_in(own, word)
        for key, theirs in through.items():
            found = rows.model._meta.get_field(key).related_model._base_manager.filter(
                _stands_in(theirs, word)
            )
            few = _few_ids(found)
            has_it |= Q((f"{key}__in", found if few is None else few))
        rows = rows.filter(has_it)
    return rows


def _stands_in(fields: Sequence[str], word: str) -> Q:
    return Q(*[(f"{field}__icontains", word) for field in fields], _connector=Q.OR)


def searched_once(found: QuerySet, among: QuerySet) -> QuerySet:
    """Few finds in a big table are asked for by id, or counting and paging would each read all of it."""
    few = _few_ids(found)
    return found if few is None else among.filter(pk__in=few)


def _few_ids(found: QuerySet) -> list[int] | None:
    pks = list(found.order_by().values_list("pk", flat=True)[: FEW_FOUND + 1])
    return None if len(pks) > FEW_FOUND else pks


class SearchFilterSet(django_filters.FilterSet):
    search_fields: tuple[str, ...] = ()

    q = django_filters.CharFilter(
        method="search", label=_("Search"), max_length=200, widget=forms.SearchInput
    )

    def search(self, rows: QuerySet, name: str, text: str) -> QuerySet:
        return search(rows, text, *self.search_fields)


class StrictFilterSet(SearchFilterSet):
    """A filter that cannot be understood finds nothing, where ignoring it would find everything."""

    def filter_queryset(self, rows: Any) -> Any:
        return rows.none() if self.errors else super().filter_queryset(rows)


def badge(text: object, tone: str = "") -> str:
    return format_html('<span class="badge{}">{}</span>', tone and f" tone-{tone}", text)


def list_page(
    request: HttpRequest,
    template: str,
    table_class: type[django_tables2.Table],
    filters: django_filters.FilterSet,
    **context: Any,
) -> HttpResponse:
    """A list with search, sorting and paging. The template extends `list.html`."""
    table = table_class(filters.qs)
    django_tables2.RequestConfig(request, paginate=False).configure(table)
    table.paginator = Paginator(in_fixed_order(table.data.data), PAGE_SIZE)
    table.page = table.paginator.get_page(request.GET.get("page"))
    table.page.object_list = BoundRows(table.page.object_list, table)
    filtered = any(request.GET.get(name) for name in filters.form.fields)
    return render(request, template, {"table": table, "filters": filters, "filtered": filtered, **context})


def form_page(
    request: HttpRequest,
    form: RecordForm,
    *formsets: forms.BaseInlineFormSet,
    title: str,
    back: str,
    template: str = "form.html",
    **context: Any,
) -> HttpResponse:
    """Show a form, or save it and go to the record's own page (`back`, if it has none)."""
    # A list, so that every part is validated and shows its errors.
    if form.is_bound and all([form.is_valid(), *(formset.is_valid() for formset in formsets)]):
        with refusal_on(form):
            record = save_form(form, actor(request), *formsets)
            messages.success(request, gettext("Saved %(name)s.") % {"name": record})
            return redirect(record if hasattr(record, "get_absolute_url") else back)
    return render(
        request, template, {"form": form, "formsets": formsets, "title": title, "back": back, **context}
    )


def posted(request: HttpRequest) -> Any:
    """A form's data: None, which leaves it unbound, unless the request is a POST."""
    return request.POST if request.method == "POST" else None
