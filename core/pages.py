"""The two kinds of page that every app has: a list and a form."""

from typing import Any

import django_filters
import django_tables2
from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django_tables2.rows import BoundRows

from core.access import actor
from core.editing import RecordForm, save_form
from core.forms import refusal_on
from core.paging import Paginator, in_fixed_order

PAGE_SIZE = 25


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
