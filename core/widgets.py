"""Pickers that search on the server, for tables too big for a dropdown.

Give a model choice field `Picker("name_of_a_lookup_url")`, answer that URL with `lookup`, and put the form's
media in the page's head. The field's own queryset still decides what may be chosen.
"""

from collections.abc import Callable, Iterable
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest, JsonResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from core.searching import search

SUGGESTIONS = 30


def ids_among(values: Iterable[Any]) -> list[int]:
    """The values that could be a primary key."""
    return [int(text) for text in map(str, values) if text.isdecimal() and len(text) < 19]


class Picker(forms.Select):
    """Renders only what is chosen. With `create`, words that match nothing can be chosen too."""

    class Media:
        css = {
            "all": ["django_tomselect/vendor/tom-select/css/tom-select.default.min.css", "core/picker.css"]
        }
        js = ["django_tomselect/js/django-tomselect.min.js", "core/picker.js"]

    def __init__(self, lookup: str, attrs: dict[str, Any] | None = None, *, create: bool = False) -> None:
        super().__init__(attrs)
        self.lookup, self.create = lookup, create

    def chosen(self, values: list[str]) -> Iterable[tuple[Any, str]]:
        rows = getattr(self.choices, "queryset", None)
        if rows is None:
            return [(value, value) for value in values if value]
        pks = ids_among(values)
        return [(row.pk, str(row)) for row in rows.filter(pk__in=pks)] if pks else []

    def optgroups(self, name: str, value: list[str], attrs: Any = None) -> list[Any]:
        options = [self.create_option(name, pk, label, True, 0) for pk, label in self.chosen(value)]
        if not self.allow_multiple_selected:
            options.insert(0, self.create_option(name, "", "", False, 0))
        return [(None, options, 0)]

    def use_required_attribute(self, initial: Any) -> bool:
        # The browser cannot point at the hidden select, so the server says what is missing.
        return False

    def build_attrs(self, base_attrs: Any, extra_attrs: Any = None) -> dict[str, Any]:
        return {
            "data-lookup": reverse(self.lookup),
            "data-placeholder": _("Type to search"),
            "data-none": _("Nothing matches"),
            "data-remove": _("Remove"),
            "data-create": self.create and _("Add"),
            **super().build_attrs(base_attrs, extra_attrs),
        }


class MultiPicker(Picker, forms.SelectMultiple):
    pass


def option(row: Any, **more: Any) -> dict[str, Any]:
    """A suggestion. A `note` is shown beside it."""
    return {"value": row.pk, "text": str(row), **more}


def matches(request: HttpRequest, rows: QuerySet, *fields: str) -> QuerySet:
    return search(rows, request.GET.get("q", "")[:200].replace("\0", ""), *fields)[:SUGGESTIONS]


def lookup(
    request: HttpRequest, rows: QuerySet, *fields: str, describe: Callable[[Any], dict[str, Any]] = option
) -> JsonResponse:
    return JsonResponse({"options": [describe(row) for row in matches(request, rows, *fields)]})
