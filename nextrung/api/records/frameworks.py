from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request

from core.downloads import attachment
from core.editing import update
from lms.frameworks import FORMATS, load
from lms.models import Competence, Framework, Tag
from nextrung.api.frame.files import FILE
from nextrung.api.records.base import Editable, Readable, Shape, Values, id_of


class FrameworkSerializer(Shape):
    class Meta:
        model = Framework
        fields = ["id", "slug", "name", "description"]


class FrameworkFormat(serializers.Serializer):
    format = serializers.ChoiceField(list(FORMATS), default="case")


class Frameworks(Readable):
    """Sets of competences. They are added and changed by an import, or by publishing a tree."""

    serializer_class = FrameworkSerializer
    filterset_fields = ["slug"]
    search_fields = ["name", "slug", "description"]
    ordering_fields = ["id", "name"]

    def get_queryset(self) -> QuerySet[Framework]:
        return Framework.objects.visible_to(self.by)

    @extend_schema(parameters=[FrameworkFormat], responses=FILE)
    @action(detail=True)
    def export(self, request: Request, pk: str) -> HttpResponse:
        """The framework as CASE JSON, Moodle CSV, an indented outline or a flat list."""
        framework = self.get_object()
        chosen = FORMATS[self.valid(FrameworkFormat, request.query_params)["format"]]
        return attachment(chosen.write(load(framework)), framework.slug + chosen.suffix, chosen.content_type)


class CompetenceSerializer(Shape):
    framework = id_of("framework")
    parent = id_of("parent", allow_null=True)  # type: ignore[assignment]
    reference = serializers.CharField(help_text="How files name it, such as B.1.")
    levels = serializers.ListField(child=serializers.IntegerField())

    class Meta:
        model = Competence
        fields = ["id", "framework", "code", "reference", "name", "description", "area", "levels", "parent"]
        fields += ["retired"]


class Competences(Readable):
    """What can be held at a level."""

    serializer_class = CompetenceSerializer
    filterset_fields = ["framework", "code", "parent", "area", "retired"]
    search_fields = ["name", "code", "description", "area"]
    ordering_fields = ["id", "code", "name"]

    def get_queryset(self) -> QuerySet[Competence]:
        return Competence.objects.visible_to(self.by)


class TagSerializer(Shape):
    class Meta:
        model = Tag
        fields = ["id", "name"]


class Tags(Editable):
    """Technologies and subjects. Naming a new one on a role or a learning object also makes it."""

    serializer_class = TagSerializer
    search_fields = ["name"]
    ordering_fields = ["id", "name"]

    def get_queryset(self) -> QuerySet[Tag]:
        return Tag.objects.visible_to(self.by)

    def save_values(self, record: Any, values: Values) -> None:
        # `save` works out the key, which is stored only if it is named.
        update(record, self.by, key=record.key, **values)
