"""Records are checked and saved by the forms of their pages. A serializer only gives their shape in JSON."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from operator import getitem
from typing import Any

from django.db import transaction
from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from core.access import Role, ensure
from core.editing import RecordForm, save_form
from lms.actions.retiring import set_retired
from lms.forms.fields import MAX_CHOSEN, MAX_TAG_LENGTH
from nextrung.api.frame.shapes import Strict
from nextrung.api.frame.views import Resource

Values = dict[str, Any]

AS_STORED = (
    serializers.CharField,
    serializers.IntegerField,
    serializers.FloatField,
    serializers.BooleanField,
)


class Shape(Strict, serializers.ModelSerializer):
    @cached_property
    def _columns(self) -> list[tuple[str, str, Any]]:
        return [
            (name, str(field.source), None if isinstance(field, AS_STORED) else field.to_representation)
            for name, field in self.fields.items()
            if not field.write_only
        ]

    def to_representation(self, instance: Any) -> Values:
        """Several times faster than the general way, since each source here is a plain attribute or key."""
        row, read = {}, getitem if isinstance(instance, dict) else getattr
        for name, source, convert in self._columns:
            value = read(instance, source)
            row[name] = convert(value) if convert and value is not None else value
        return row

    def get_validators(self) -> list[Any]:
        return []


def id_of(field: str, **options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(source=f"{field}_id", **options)


def tag_names(**options: Any) -> serializers.ListField:
    name = serializers.CharField(max_length=MAX_TAG_LENGTH)
    return serializers.ListField(child=name, max_length=MAX_CHOSEN, required=False, **options)


def grouped(pairs: Iterable[tuple[int, Any]]) -> defaultdict[int, list[Any]]:
    groups = defaultdict(list)
    for owner, item in pairs:
        groups[owner].append(item)
    return groups


class Readable(Resource):
    roles: tuple[Role, ...] = (Role.EMPLOYEE,)

    def complete(self, records: Sequence[Any]) -> None:
        """Set on the records what their shape needs from other tables, in a fixed number of queries."""

    def list(self, request: Request) -> Response:
        page = self.paginate_queryset(self.filter_queryset(self.get_queryset())) or []
        self.complete(page)
        return self.get_paginated_response(self.get_serializer(page, many=True).data)

    def retrieve(self, request: Request, pk: str) -> Response:
        return self.one(self.get_object())

    def one(self, record: Any, status: int = 200) -> Response:
        # The version first: if someone saves in between, the next edit is refused and nothing is lost.
        headers = {"ETag": f'"{self.version_of(record)}"'} if self.versioned else {}
        self.complete([record])
        return Response(self.get_serializer(record).data, status, headers=headers)


class Editable(Readable):
    write_roles: tuple[Role, ...] | None = (Role.HR,)
    versioned = True

    form_class: type[RecordForm]
    # The form's name for a serializer field's source, where they differ.
    form_names: dict[str, str] = {}

    def create(self, request: Request) -> Response:
        values = self.valid(self.get_serializer_class())
        with transaction.atomic():
            return self._saved(self.get_queryset().model(), values, 201)

    def partial_update(self, request: Request, pk: str) -> Response:
        record = self.get_object()
        ensure(record.editable_by(self.by))
        values = self.valid(self.get_serializer_class(), instance=record, partial=True)
        with self.unchanged(record):
            return self._saved(record, values, 200)

    def _saved(self, record: Any, values: Values, status: int) -> Response:
        self.save(record, values)
        return self.one(self.get_queryset().get(pk=record.pk), status)

    def save(self, record: Any, values: Values) -> None:
        retired = values.pop("retired", None)
        if values:
            self.save_values(record, values)
        # Any word on `retired` counts as HR's own, so a record that is sent back as it was read must not.
        if retired is not None and retired != self.is_retired(record):
            self.retire(record, retired)

    def save_values(self, record: Any, values: Values) -> None:
        save_form(self.filled_form(record, values), self.by)

    def is_retired(self, record: Any) -> bool:
        return record.retired

    def retire(self, record: Any, retired: bool) -> None:
        set_retired(record, retired, by=self.by)

    def make_form(self, data: Values | None, record: Any) -> RecordForm:
        return self.form_class(data, instance=record)

    def filled_form(self, record: Any, values: Values) -> RecordForm:
        """The page's form, as if someone had opened it, changed these values and sent it."""
        opened = {field.name: field.initial for field in self.make_form(None, record)}
        given = {self._in_form(source): value for source, value in values.items()}
        form = self.make_form(opened | given | {"seen": ""}, record)
        if not form.is_valid():
            shape: Any = self.get_serializer()
            ours = {self._in_form(field.source): name for name, field in shape.fields.items()}
            raise ValidationError({ours.get(name, name): [*said] for name, said in form.errors.items()})
        return form

    def _in_form(self, source: str) -> str:
        return self.form_names.get(source, source.removesuffix("_id"))
