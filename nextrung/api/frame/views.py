"""The base of every API view.

A resource names its `roles` (and `write_roles`, if fewer may write), starts `get_queryset` from
`visible_to(self.by)`, and writes by calling an action with `by=self.by`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

from django.db import transaction
from django.db.models import Model, QuerySet
from django.http import Http404
from django.utils.translation import gettext as _
from rest_framework import exceptions, generics, serializers, viewsets
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response

from core.access import SYSTEM, Role
from core.editing import version_of
from lms.models import Person
from nextrung.accounts.throttle import client_of
from nextrung.api.frame import rate
from nextrung.api.frame.errors import ChangedMeanwhile
from nextrung.api.frame.policies import check_fields


class ApiView(generics.GenericAPIView):
    # Closed until a view opens it. An `@action` can set either for itself.
    roles: tuple[Role, ...] = ()
    write_roles: tuple[Role, ...] | None = None
    # Whether a record comes with an ETag, which an edit may send back in If-Match.
    versioned = False

    @property
    def by(self) -> Person:
        # The schema is made without a user.
        return cast(Person, SYSTEM if getattr(self, "swagger_fake_view", False) else self.request.user)

    def roles_for(self, method: str) -> tuple[Role, ...]:
        return self.roles if method in SAFE_METHODS or self.write_roles is None else self.write_roles

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if "\x00" in request.path:
            raise Http404
        check_fields(request.query_params)

    def perform_authentication(self, request: Request) -> None:
        try:
            super().perform_authentication(request)
        except exceptions.NotAuthenticated:
            # Only refusals count, so a program with an old token does not shut out its neighbours.
            if seconds := rate.seconds_to_wait(f"from-{client_of(request._request)}"):
                raise exceptions.Throttled(seconds) from None
            raise

    def finalize_response(self, request: Request, response: Any, *args: Any, **kwargs: Any) -> Any:
        response.headers.setdefault("Cache-Control", "no-store")
        return super().finalize_response(request, response, *args, **kwargs)

    def get_object(self) -> Any:
        """Unlike a list, one record takes no filters."""
        key = self.kwargs[self.lookup_url_kwarg or self.lookup_field]
        return generics.get_object_or_404(self.get_queryset(), **{self.lookup_field: key})

    def valid(self, shape: type[serializers.BaseSerializer], data: Any = None, **options: Any) -> Any:
        """The request's body (or `data`), checked against a serializer."""
        given = self.request.data if data is None else data
        serializer = shape(data=given, context=self.get_serializer_context(), **options)
        serializer.is_valid(raise_exception=True)
        return serializer.validated_data

    def show(self, shape: type[serializers.BaseSerializer], value: Any, status: int = 200) -> Response:
        return Response(shape(value, context=self.get_serializer_context()).data, status)

    def page_of(self, shape: type[serializers.BaseSerializer], rows: QuerySet | list[Any]) -> Response:
        page = self.paginate_queryset(rows)
        return self.get_paginated_response(shape(page, many=True, context=self.get_serializer_context()).data)

    def version_of(self, record: Model) -> str:
        return version_of(record)

    @contextmanager
    def unchanged(self, record: Model) -> Iterator[None]:
        """A transaction that holds the record, provided that it is still the version in `If-Match`."""
        with transaction.atomic():
            record.refresh_from_db(from_queryset=type(record)._base_manager.select_for_update())
            self.check_version(record)
            yield

    def check_version(self, record: Any) -> None:
        # A proxy that compresses may have marked the tag as weak.
        seen = {tag.strip().removeprefix("W/").strip('"') for tag in self._if_match().split(",")}
        if "*" not in seen and self.version_of(record) not in seen:
            raise ChangedMeanwhile(
                _("Someone changed this since you read it, so nothing was saved. Read it again, then repeat.")
            )

    def _if_match(self) -> str:
        return self.request.headers.get("If-Match") or "*"


class Resource(viewsets.ViewSetMixin, ApiView):
    """Add Django REST framework's list and retrieve mixins, or methods of those names, and `@action`s."""

    lookup_value_regex = "[0-9]{1,18}"
