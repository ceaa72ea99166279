"""Paging, filters, search and ordering."""

from typing import Any

import django_filters
from django import forms
from django.db import models
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django_filters import rest_framework as filtering
from rest_framework import filters, pagination
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request

from core.paging import Paginator, in_fixed_order
from core.searching import search, search_related_first
from nextrung.api.frame.payloads import MAX_INTEGER


class Pages(pagination.PageNumberPagination):
    django_paginator_class = Paginator
    page_size = 100
    page_size_query_param = "page_size"
    max_page_size = 1000
    page_size_query_description = "Rows on a page: 100 unless given, at most 1000."

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any] | None:
        query = queryset.query if isinstance(queryset, QuerySet) else None
        if query is not None and not (query.is_sliced or query.group_by or query.combinator):
            queryset = in_fixed_order(queryset)
        return super().paginate_queryset(queryset, request, view)


class IdField(forms.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_value=MAX_INTEGER, **options)


class IdFilter(django_filters.NumberFilter):
    """By a record's id, without telling whether that record exists."""

    field_class = IdField


class FilterSet(filtering.FilterSet):
    @classmethod
    def filter_for_lookup(cls, field: Any, lookup_type: str) -> tuple[Any, dict[str, Any]]:
        if lookup_type == "exact" and (field.is_relation or isinstance(field, models.AutoField)):
            return IdFilter, {}
        return super().filter_for_lookup(field, lookup_type)


class Filters(filtering.DjangoFilterBackend):
    filterset_base = FilterSet


class Search(filters.SearchFilter):
    """The same search as on the pages. A view of very many rows sets `search_related_first`."""

    search_param = "q"
    search_description = "Words that must all be found."

    def filter_queryset(self, request: Request, queryset: Any, view: Any) -> Any:
        fields, text = getattr(view, "search_fields", ()), request.query_params.get("q", "")[:200]
        if getattr(view, "search_related_first", False):
            return search_related_first(queryset, text.split(), *fields)
        return search(queryset, text, *fields) if fields else queryset

    def get_schema_operation_parameters(self, view: Any) -> list[Any]:
        return super().get_schema_operation_parameters(view) if getattr(view, "search_fields", ()) else []


class Ordering(filters.OrderingFilter):
    """Only by the view's `ordering_fields`."""

    ordering_fields = ()

    def remove_invalid_fields(self, queryset: Any, fields: Any, view: Any, request: Request) -> list[str]:
        offered = getattr(view, "ordering_fields", ())
        if any(name.removeprefix("-") not in offered for name in fields):
            raise ValidationError({"ordering": _("Choose from: %(names)s.") % {"names": ", ".join(offered)}})
        return list(dict.fromkeys(fields))

    def get_schema_operation_parameters(self, view: Any) -> list[Any]:
        names = [sign + name for name in getattr(view, "ordering_fields", ()) for sign in ("", "-")]
        parameter = {
            "name": "ordering",
            "in": "query",
            "description": "Fields to sort by. A minus sign reverses the order.",
            "schema": {"type": "array", "items": {"type": "string", "enum": names}},
            "explode": False,
        }
        return [parameter] if names else []
