"""Finding rows by the words that someone typed."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import django_filters
from django import forms
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

MAX_SEARCH_WORDS = 12
FEW_FOUND = 300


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
