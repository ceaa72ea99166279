"""Proposed marks, and HR's decisions on them."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.mixins import ListModelMixin, RetrieveModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from core import editing
from core.access import Role
from lms.actions.marks import Marking
from lms.forms.fields import MAX_CHOSEN
from lms.models import MAX_LEVEL, Competence
from nextrung.api.frame.fields import JobSerializer, Visible
from nextrung.api.frame.shapes import MentionSerializer, Strict, share
from nextrung.api.frame.views import Resource
from nextrung.api.records.base import tag_names
from recommender.marking.results import DEFAULT_CONFIDENCE, Withheld
from recommender.models.proposals import Decision, MarkingRules, Proposal
from recommender.proposals import actions, job
from recommender.proposals.content import decode, is_stale, main_marks, version_of
from recommender.proposals.forms import RulesForm


class ProposedMarkSerializer(serializers.Serializer):
    code = serializers.CharField(help_text="Of the competence.")
    confidence = share("That the object is about this competence, from 0 to 1.")
    levels = serializers.ListField(child=serializers.IntegerField())
    withheld = serializers.ChoiceField(
        [each.value for each in Withheld], allow_null=True, help_text="Why it awards no level."
    )


class MarkingProposalSerializer(serializers.Serializer):
    """What marking made of one learning object, whose id it has. Plans count it once it is accepted."""

    id = serializers.IntegerField()
    title = serializers.CharField()
    state = serializers.ChoiceField(Proposal.State.choices)
    marks = ProposedMarkSerializer(many=True, help_text="What accepting it gives.")
    other_marks = ProposedMarkSerializer(many=True, help_text="Less likely competences.")
    teaches = serializers.ListField(child=serializers.CharField(), help_text="Names of tags.")
    uses = serializers.ListField(child=serializers.CharField())
    stale = serializers.BooleanField(help_text="The object has changed since.")
    version = serializers.CharField(help_text="Send it as `seen` to decide only on what was read.")

    def to_representation(self, proposal: Proposal) -> dict[str, Any]:
        content = decode(proposal.content)
        main = main_marks(content)
        return super().to_representation(
            {
                "id": proposal.pk,
                "title": proposal.learning_object.title,
                "state": proposal.state,
                "marks": main,
                "other_marks": [mark for mark in content.marks if mark not in main],
                "teaches": content.teaches,
                "uses": content.uses,
                "stale": is_stale(proposal),
                "version": version_of(proposal),
            }
        )


class MarkingDecisionSerializer(serializers.ModelSerializer):
    by = MentionSerializer(allow_null=True)

    class Meta:
        model = Decision
        fields = ["id", "by", "at", "summary"]


class SeenProposalSerializer(Strict):
    seen = serializers.CharField(default="", allow_blank=True, help_text="The proposal's `version`.")


class TaughtRungSerializer(Strict):
    competence = Visible(queryset=Competence.objects.all())
    level = serializers.IntegerField(min_value=1, max_value=MAX_LEVEL)


class CorrectionSerializer(Strict):
    rungs = serializers.ListField(child=TaughtRungSerializer(), max_length=MAX_CHOSEN, required=False)
    teaches = tag_names(help_text="Names of the tags that it teaches.")
    uses = tag_names(help_text="Names of the tags that it only uses.")
    for_every_role = serializers.BooleanField(
        default=False, help_text="Otherwise it counts only for roles whose technologies fit its tags."
    )


class Proposals(ListModelMixin, RetrieveModelMixin, Resource):
    """Proposed marks of current objects that nobody has marked otherwise, surest first."""

    roles = (Role.HR,)
    serializer_class = MarkingProposalSerializer
    filterset_fields = {"state": ["exact"], "confidence": ["gte"]}
    search_fields = ["learning_object__title", "learning_object__provider__name"]
    ordering_fields = ["confidence"]

    def get_queryset(self) -> QuerySet[Proposal]:
        rows = Proposal.objects.visible_to(self.by)
        rows = rows.applicable() | rows.filter(state=Proposal.State.CORRECTED)
        return rows.select_related("learning_object")

    @extend_schema(request=SeenProposalSerializer, responses=MarkingDecisionSerializer)
    @action(["post"], detail=True)
    def accept(self, request: Request, pk: str) -> Response:
        """Give the object the proposed marks."""
        made = actions.accept(self.get_object().pk, by=self.by, **self.valid(SeenProposalSerializer))
        return self.show(MarkingDecisionSerializer, made)

    @extend_schema(request=SeenProposalSerializer, responses=MarkingDecisionSerializer)
    @action(["post"], detail=True)
    def reject(self, request: Request, pk: str) -> Response:
        """Turn it down, with any part of it that a bulk accept took."""
        made = actions.reject(self.get_object().pk, by=self.by, **self.valid(SeenProposalSerializer))
        return self.show(MarkingDecisionSerializer, made)

    @extend_schema(request=CorrectionSerializer, responses=MarkingDecisionSerializer)
    @action(["post"], detail=True)
    def correct(self, request: Request, pk: str) -> Response:
        """Give the object these marks in place of the proposed ones."""
        proposal, given = self.get_object(), self.valid(CorrectionSerializer)
        rungs = [(rung["competence"], rung["level"]) for rung in given.get("rungs", ())]
        marking = Marking(rungs, given.get("teaches", ()), given.get("uses", ()))
        made = actions.correct(proposal.pk, marking, by=self.by, for_every_role=given["for_every_role"])
        return self.show(MarkingDecisionSerializer, made)


class Decisions(ListModelMixin, Resource):
    """Decisions on proposals, the latest first."""

    roles = (Role.HR,)
    serializer_class = MarkingDecisionSerializer
    search_fields = ["summary", "by__name"]

    def get_queryset(self) -> QuerySet[Decision]:
        return Decision.objects.visible_to(self.by).select_related("by")

    def destroy(self, request: Request, pk: str) -> Response:
        """Undo it. An object that was decided on again since keeps that later decision."""
        actions.undo(self.get_object().pk, by=self.by)
        return Response(status=204)


class MarkingRulesSerializer(Strict, serializers.ModelSerializer):
    class Meta:
        model = MarkingRules
        fields = RulesForm.Meta.fields


class BulkAcceptSerializer(Strict):
    confidence = serializers.FloatField(min_value=0, max_value=1, default=DEFAULT_CONFIDENCE)


class MarkingRuns(Resource):
    roles = (Role.HR,)

    @extend_schema(request=None, responses={202: JobSerializer})
    @action(["post"], detail=False)
    def propose(self, request: Request) -> Response:
        """Propose marks for every object that has none."""
        return self.show(JobSerializer, job.start(by=self.by), 202)

    @extend_schema(request=BulkAcceptSerializer, responses={200: MarkingDecisionSerializer, 204: None})
    @action(["post"], detail=False, url_path="accept-all")
    def accept_all(self, request: Request) -> Response:
        """Accept every level from this confidence up, and every taught tag. 204 if there was none."""
        made = actions.accept_all(by=self.by, **self.valid(BulkAcceptSerializer))
        return self.show(MarkingDecisionSerializer, made) if made else Response(status=204)

    @extend_schema(responses=MarkingRulesSerializer)
    @action(detail=False)
    def rules(self, request: Request) -> Response:
        """What an object must be like to be proposed for a level."""
        return self.show(MarkingRulesSerializer, MarkingRules.current())

    @extend_schema(request=MarkingRulesSerializer, responses=MarkingRulesSerializer)
    @rules.mapping.patch
    def change_rules(self, request: Request) -> Response:
        """Change the rules that are given. Proposals follow at the next run."""
        given = self.valid(MarkingRulesSerializer, partial=True)
        return self.show(MarkingRulesSerializer, editing.update(MarkingRules.current(), self.by, **given))
