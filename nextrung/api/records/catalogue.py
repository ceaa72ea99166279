from collections.abc import Callable, Sequence
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django_filters import BooleanFilter
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from core.access import Role
from core.editing import RecordForm
from lms.actions.courses import dissolve_course, set_course_retired
from lms.actions.marks import add_marks, remove_marks
from lms.forms.catalogue import BulkMarkForm, CourseForm, LearningObjectForm, ProviderForm
from lms.forms.fields import MAX_CHOSEN
from lms.models import Competence, Course, LearningObject, Mark, Provider, TagMark
from lms.offers.values import FIELDS
from nextrung.api.frame.lists import FilterSet, IdFilter
from nextrung.api.frame.shapes import Strict
from nextrung.api.records.base import Editable, Shape, Values, grouped, id_of, tag_names


class ProviderSerializer(Shape):
    class Meta:
        model = Provider
        fields = ["id", "name", "url_pattern", "subscribed", "trusted", "retired", "last_update"]


class Providers(Editable):
    """Whose learning objects the catalogue holds."""

    roles = (Role.HR,)
    serializer_class = ProviderSerializer
    form_class = ProviderForm
    filterset_fields = ["subscribed", "trusted", "retired"]
    search_fields = ["name"]
    ordering_fields = ["id", "name", "last_update"]

    def get_queryset(self) -> QuerySet[Provider]:
        return Provider.objects.visible_to(self.by)


class MarkedRungSerializer(Strict):
    competence = serializers.IntegerField()
    reference = serializers.CharField(read_only=True)
    level = serializers.IntegerField()

    def to_representation(self, instance: Values) -> Values:
        return instance

    def validate(self, attrs: Values) -> Any:
        """As the forms take it."""
        return f"{attrs.get('competence')}:{attrs.get('level')}"


class Marks(Strict):
    rungs = serializers.ListField(
        child=MarkedRungSerializer(),
        required=False,
        max_length=MAX_CHOSEN,
        help_text="Levels that it teaches.",
    )
    taught = tag_names(help_text="Tags that it teaches.")
    used = tag_names(help_text="Tags that it only uses.")


class Provided(Shape):
    provider = id_of("provider", read_only=True)
    provider_name = serializers.CharField(
        max_length=200, required=False, help_text="A new name adds a provider. In-house if left out."
    )


class LearningObjectSerializer(Marks, Provided):
    course = id_of("course", read_only=True, allow_null=True)
    link = serializers.CharField(
        read_only=True, help_text="Its own address, or one by its provider's pattern."
    )

    class Meta:
        model = LearningObject
        fields = ["id", "ident", "provider", "provider_name", *FIELDS, "link", "course", "position"]
        fields += ["rungs", "taught", "used"]
        read_only_fields = ["position"]
        extra_kwargs = {"ident": {"help_text": "The provider's id for it, by which files name it."}}


class ManyMarksSerializer(Marks):
    objects = serializers.ListField(child=serializers.IntegerField(), min_length=1, max_length=10_000)


class AffectedSerializer(serializers.Serializer):
    count = serializers.IntegerField()


class LearningObjectFilters(FilterSet):
    competence = IdFilter(method="rung")
    level = IdFilter(method="rung")
    tag = IdFilter("tag_marks__tag")
    marked = BooleanFilter(method="teaches_anything")

    class Meta:
        model = LearningObject
        fields = {name: ["exact"] for name in ("provider", "ident", "course", "kind", "language", "retired")}
        fields |= {"minutes": ["gte", "lte", "isnull"]}

    def rung(self, rows: QuerySet, name: str, value: int) -> QuerySet:
        # One mark must match both.
        chosen = {key: self.form.cleaned_data[key] for key in ("competence", "level")}
        marks = Mark.objects.filter(**{key: given for key, given in chosen.items() if given is not None})
        return rows.filter(pk__in=marks.values("learning_object"))

    def teaches_anything(self, rows: QuerySet, name: str, value: bool) -> QuerySet:
        own = {"learning_object": OuterRef("pk")}
        marked = Exists(Mark.objects.filter(**own)) | Exists(TagMark.objects.filter(taught=True, **own))
        return rows.filter(marked if value else ~marked)


class LearningObjects(Editable):
    """The catalogue. An object is retired, never deleted. A list that is sent replaces the stored one."""

    serializer_class = LearningObjectSerializer
    form_class = LearningObjectForm
    filterset_class = LearningObjectFilters
    search_fields = ["title", "skills"]
    ordering_fields = ["id", "title", "minutes", "price", "rating", "released"]

    def get_queryset(self) -> QuerySet[LearningObject]:
        return LearningObject.objects.visible_to(self.by)

    def complete(self, records: Sequence[Any]) -> None:
        ids = [each.pk for each in records]
        marks = Mark.objects.filter(learning_object__in=ids).order_by("competence_id", "level")
        pairs = marks.values_list("learning_object", "competence", "level")
        competences = Competence.objects.in_bulk({competence for _pk, competence, _level in pairs})
        rungs = grouped(
            (pk, {"competence": competence, "reference": competences[competence].reference, "level": level})
            for pk, competence, level in pairs
        )
        tag_marks = TagMark.objects.filter(learning_object__in=ids).order_by("tag__key")
        tags = tag_marks.values_list("learning_object", "tag__name", "taught")
        taught = grouped((pk, name) for pk, name, teaches in tags if teaches)
        used = grouped((pk, name) for pk, name, teaches in tags if not teaches)
        _name_providers(records)
        for each in records:
            each.rungs, each.taught, each.used = rungs[each.pk], taught[each.pk], used[each.pk]

    @extend_schema(request=ManyMarksSerializer, responses=AffectedSerializer)
    @action(detail=False, methods=["post"])
    def mark(self, request: Request) -> Response:
        """Add these marks to many objects, and keep their others."""
        return self._change_marks(add_marks)

    @extend_schema(request=ManyMarksSerializer, responses=AffectedSerializer)
    @action(detail=False, methods=["post"])
    def unmark(self, request: Request) -> Response:
        """Remove these marks from many objects."""
        return self._change_marks(remove_marks)

    def _change_marks(self, change: Callable[..., int]) -> Response:
        values = self.valid(ManyMarksSerializer)
        form = BulkMarkForm(values | {"change": "add", "count": 0})
        if not form.is_valid():
            raise ValidationError({name: [*said] for name, said in form.errors.items()})
        objects = self.get_queryset().filter(pk__in=values["objects"])
        return Response({"count": change(objects, form.marking(), by=self.by)})


def _name_providers(records: Sequence[Any]) -> None:
    providers = Provider.objects.in_bulk({each.provider_id for each in records})
    for each in records:
        each.provider = providers[each.provider_id]
        each.provider_name = each.provider.name


class CourseSerializer(Provided):
    parts = serializers.ListField(
        child=serializers.IntegerField(),
        source="part_ids",
        required=False,
        max_length=MAX_CHOSEN,
        help_text="Learning objects of the same provider, in order.",
    )
    retired = serializers.BooleanField(required=False, help_text="Whether all its parts are.")

    class Meta:
        model = Course
        fields = ["id", "title", "provider", "provider_name", "parts", "retired"]


class Courses(Editable):
    """Learning objects that are taken in order."""

    serializer_class = CourseSerializer
    form_names = {"part_ids": "parts"}
    filterset_fields = ["provider"]
    search_fields = ["title"]
    ordering_fields = ["id", "title"]

    def get_queryset(self) -> QuerySet[Course]:
        return Course.objects.visible_to(self.by)

    def complete(self, records: Sequence[Any]) -> None:
        rows = LearningObject.objects.filter(course__in=records).order_by("position", "pk")
        parts = grouped((row[0], row) for row in rows.values_list("course", "pk", "retired"))
        _name_providers(records)
        for course in records:
            course.part_ids = [pk for _course, pk, _retired in parts[course.pk]]
            course.retired = bool(course.part_ids) and all(retired for *_ids, retired in parts[course.pk])

    def version_of(self, record: Any) -> str:
        # The stored version does not cover the order of the parts.
        order = record.parts.order_by("position", "pk").values_list("pk", flat=True)
        return f"{super().version_of(record)}-{hash(tuple(order)) & 0xFFFFFFFF:x}"

    def make_form(self, data: Values | None, record: Any) -> RecordForm:
        return CourseForm(data, instance=record, by=self.by)

    def is_retired(self, record: Any) -> bool:
        self.complete([record])
        return record.retired

    def retire(self, record: Any, retired: bool) -> None:
        set_course_retired(record, retired, by=self.by)

    def destroy(self, request: Request, pk: str) -> Response:
        """Dissolve the course. Its parts stay in the catalogue."""
        course = self.get_object()
        with self.unchanged(course):
            dissolve_course(course, by=self.by)
        return Response(status=204)
