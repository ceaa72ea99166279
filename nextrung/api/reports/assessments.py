from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.mixins import ListModelMixin, RetrieveModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from core.access import Role
from lms.actions.levels import last_record
from lms.assessments import rounds
from lms.assessments.forms import MAX_EVIDENCE, lines_of
from lms.assessments.views.rounds import AssessmentFilters
from lms.forms.fields import MAX_CHOSEN
from lms.models import Assessment
from nextrung.api.frame.lists import IdFilter
from nextrung.api.frame.shapes import CompetenceOrTagSerializer, MentionSerializer, Strict, optional
from nextrung.api.frame.views import Resource


class AssessmentSummarySerializer(serializers.ModelSerializer):
    round = MentionSerializer()
    person = MentionSerializer()
    due = serializers.DateField(source="round.due")
    reviewed_by = MentionSerializer(allow_null=True)

    class Meta:
        model = Assessment
        fields = ["id", "round", "person", "due", "self_rated_on", "reviewed_on", "reviewed_by"]


class GivenLevelSerializer(serializers.Serializer):
    level = serializers.IntegerField()
    evidence = serializers.CharField()


class AssessmentLineSerializer(serializers.Serializer):
    kind = serializers.ChoiceField(["competence", "tag"], source="held.kind")
    item = MentionSerializer(source="held.item")
    target = serializers.IntegerField(source="held.target", allow_null=True)
    confirmed = serializers.IntegerField(source="held.standing.confirmed", allow_null=True)
    own = GivenLevelSerializer(allow_null=True, help_text="The self-rating in this round.")
    given = GivenLevelSerializer(allow_null=True, help_text="The manager's rating in this round.")
    until = serializers.DateField(allow_null=True, help_text="The end that a new rating should have.")


class AssessmentSerializer(AssessmentSummarySerializer):
    seen = serializers.SerializerMethodField(help_text="Send it with a rating.")
    lines = serializers.SerializerMethodField()

    class Meta(AssessmentSummarySerializer.Meta):
        fields = [*AssessmentSummarySerializer.Meta.fields, "seen", "lines"]

    def get_seen(self, assessment: Assessment) -> int:
        return last_record(assessment.person)

    @extend_schema_field(AssessmentLineSerializer(many=True))
    def get_lines(self, assessment: Assessment) -> Any:
        return AssessmentLineSerializer(lines_of(assessment), many=True).data


class AssessedLevelSerializer(CompetenceOrTagSerializer):
    evidence = serializers.CharField(max_length=MAX_EVIDENCE, allow_blank=True, default="")
    expires = optional(
        serializers.DateField,
        help_text="For a manager's rating. By default the line's `until`; null is no end.",
    )


class AssessingSerializer(Strict):
    levels = serializers.ListField(child=AssessedLevelSerializer(), max_length=MAX_CHOSEN)
    seen = serializers.IntegerField(
        required=False, help_text="As read. Refused if one of these levels was recorded since."
    )


class AssessmentsFilters(AssessmentFilters):
    round = IdFilter()
    person = IdFilter()


class Assessments(ListModelMixin, RetrieveModelMixin, Resource):
    """One person in one round: the caller's own, and those of the people whom they may see."""

    roles = (Role.EMPLOYEE,)
    filterset_class = AssessmentsFilters

    def get_queryset(self) -> QuerySet[Assessment]:
        rows = Assessment.objects.visible_to(self.by).counted()
        return rows.select_related("round", "person", "reviewed_by").order_by("-round__due", "person__name")

    def get_serializer_class(self) -> Any:
        return AssessmentSummarySerializer if self.action == "list" else AssessmentSerializer

    @extend_schema(request=AssessingSerializer)
    @action(["post"], detail=True)
    def rate(self, request: Request, pk: str) -> Response:
        """One's own assessment takes a self-rating. Someone else's takes levels that count as confirmed."""
        assessment, given = self.get_object(), self.valid(AssessingSerializer)
        rows, seen = {row["item"]: row for row in given["levels"]}, given.get("seen")
        levels = {item: row["level"] for item, row in rows.items()}
        evidence = {item: row["evidence"] for item, row in rows.items()}
        if assessment.person == self.by:
            rounds.submit_self_rating(assessment, levels, evidence, by=self.by, seen=seen)
        else:
            until = {line.held.item: line.until for line in lines_of(assessment)}
            expires = {item: row.get("expires", until.get(item)) for item, row in rows.items()}
            rounds.submit_review(assessment, levels, evidence, expires, by=self.by, seen=seen)
        return self.show(AssessmentSerializer, self.get_object())
