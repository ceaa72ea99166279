"""HR's review of what providers have submitted."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from django_filters import BooleanFilter
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from core.access import Role
from lms.models import Submission
from lms.offers import actions
from lms.offers.differences import describe
from nextrung.api.frame.lists import FilterSet
from nextrung.api.frame.shapes import Strict
from nextrung.api.records.base import Readable, Shape, id_of
from nextrung.api.records.catalogue import AffectedSerializer


class SubmittedChangeSerializer(serializers.Serializer):
    field = serializers.CharField(source="label")
    before = serializers.CharField()
    after = serializers.CharField()
    changed = serializers.BooleanField()


class SubmissionSerializer(Shape):
    provider = id_of("provider")
    learning_object = serializers.IntegerField(allow_null=True, help_text="Empty for a new offer.")
    differences = SubmittedChangeSerializer(many=True, help_text="In words, beside what the catalogue holds.")

    class Meta:
        model = Submission
        fields = ["id", "provider", "ident", "title", "submitted_at", "rejection", "learning_object"]
        fields += ["differences"]


class ChosenSubmissionsSerializer(Strict):
    submissions = serializers.ListField(child=serializers.IntegerField(), min_length=1, max_length=10_000)


class RejectedSubmissionsSerializer(ChosenSubmissionsSerializer):
    reason = serializers.CharField(max_length=actions.MAX_REASON, help_text="The provider reads it.")


class SubmissionFilters(FilterSet):
    waiting = BooleanFilter(
        method=lambda rows, name, value: rows.waiting() if value else rows.exclude(rejection="")
    )

    class Meta:
        model = Submission
        fields = ["provider", "ident"]


class Submissions(Readable):
    """New offers and changes that wait for HR, or were rejected.

    A provider's next edit gets a new id, so approving an id approves exactly what was read.
    """

    roles = (Role.HR, Role.PROVIDER)
    write_roles = (Role.HR,)
    serializer_class = SubmissionSerializer
    filterset_class = SubmissionFilters
    search_fields = ["title", "ident"]
    ordering_fields = ["id", "title", "submitted_at"]

    def get_queryset(self) -> QuerySet[Submission]:
        return Submission.objects.visible_to(self.by).prefetch_related("provider")

    def complete(self, records: Sequence[Any]) -> None:
        for submission, difference in zip(records, describe(records), strict=True):
            submission.learning_object, submission.differences = difference.object_pk, difference.lines

    @extend_schema(request=ChosenSubmissionsSerializer, responses=AffectedSerializer)
    @action(detail=False, methods=["post"])
    def approve(self, request: Request) -> Response:
        """Publish these. The count says how many were still waiting."""
        chosen = self.get_queryset().filter(pk__in=self.valid(ChosenSubmissionsSerializer)["submissions"])
        return Response({"count": actions.approve(chosen, by=self.by)})

    @extend_schema(request=RejectedSubmissionsSerializer, responses=AffectedSerializer)
    @action(detail=False, methods=["post"])
    def reject(self, request: Request) -> Response:
        """Turn these down. The count says how many were still waiting."""
        given = self.valid(RejectedSubmissionsSerializer)
        chosen = self.get_queryset().filter(pk__in=given["submissions"])
        return Response({"count": actions.reject(chosen, given["reason"], by=self.by)})
