from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from core.access import Role
from lms.models import Person
from nextrung.api.frame.lists import IdFilter
from nextrung.api.frame.shapes import MentionSerializer, Strict, money, optional, share
from nextrung.api.frame.views import Resource
from nextrung.api.reports.common import current
from recommender.approvals import actions
from recommender.approvals.inbox import InboxFilters
from recommender.approvals.models import MAX_COMMENT, ApprovedStep, SentBack
from recommender.approvals.standing import Status, decided_by, seen_in, standings, versions
from recommender.summaries import api as summaries


class PlanStandingSerializer(serializers.Serializer):
    """Where a plan stands with its approvers."""

    person = MentionSerializer()
    profile = MentionSerializer()
    status = serializers.ChoiceField(Status.choices)
    due = serializers.DateField(allow_null=True, help_text="Of the approval in force.")
    step_count = serializers.IntegerField()
    minutes = serializers.IntegerField()
    known_cost = money()
    unpriced_steps = serializers.IntegerField()
    match_now = share()
    match_after = share()
    reaches_role = serializers.BooleanField()
    seen = serializers.CharField(help_text="Names this version of the plan in a decision.")


class ApprovedStepSerializer(serializers.ModelSerializer):
    learning_object = MentionSerializer()

    class Meta:
        model = ApprovedStep
        fields = ["number", "learning_object", "minutes", "price", "due"]


class PlanStandingDetailSerializer(PlanStandingSerializer):
    approved_steps = ApprovedStepSerializer(many=True, help_text="As they were approved, with their days.")
    comment = serializers.CharField(allow_null=True, help_text="Why it was sent back.")


class PlanVerdictSerializer(Strict):
    verdict = serializers.ChoiceField(["approve", "send_back", "withdraw"])
    seen = serializers.ListField(
        child=serializers.RegexField(r"^[0-9]{1,9}:[0-9a-f]{1,32}$"),
        min_length=1,
        max_length=actions.BATCH,
        help_text="Each plan's `seen`.",
    )
    due = optional(serializers.DateField, help_text="By default, what each learner's hours a week give.")
    comment = serializers.CharField(
        max_length=MAX_COMMENT, allow_blank=True, default="", help_text="Needed to send back."
    )


def _ids(help_text: str) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), help_text=help_text)


class PlanVerdictOutcomeSerializer(serializers.Serializer):
    """Ids of people."""

    decided = _ids("Done.")
    changed = _ids("Left alone: no longer as it was seen, or not the caller's to decide on.")
    unfit = _ids("Left alone: the verdict does not apply.")
    rushed = _ids("Approved with a date that asks for more than the learner's hours a week.")


class ApprovalFilters(InboxFilters):
    manager = IdFilter("person__manager")
    profile = IdFilter()


class Approvals(Resource):
    roles = (Role.EMPLOYEE,)
    write_roles = (Role.HR, Role.MANAGER)
    filterset_class = ApprovalFilters
    serializer_class = PlanStandingSerializer

    def get_queryset(self) -> QuerySet[Any]:
        people = decided_by(self.by) if self.action == "list" else Person.objects.visible_to(self.by)
        return standings(people).select_related("person", "profile").order_by("person__name")

    def list(self, request: Request) -> Response:
        """Plans that the caller decides on; without `status`, those that wait. 409 while they update."""
        current(decided_by(self.by))
        page = self.paginate_queryset(self.filter_queryset(self.get_queryset())) or []
        return self.get_paginated_response(PlanStandingSerializer(_with_versions(page), many=True).data)

    @extend_schema(responses=PlanStandingDetailSerializer)
    def retrieve(self, request: Request, pk: str) -> Response:
        """Where the plan of the person with this id stands. Everyone may read their own."""
        summaries.refresh(Person.objects.visible_to(self.by).filter(pk=pk))
        plan = self.get_object()
        _with_versions([plan])
        steps = ApprovedStep.objects.in_force().filter(approval__person=plan.pk)
        plan.approved_steps = steps.select_related("learning_object")
        returned = (
            SentBack.objects.filter(person=plan.pk).first() if plan.status == Status.SENT_BACK else None
        )
        plan.comment = returned and returned.comment
        return self.show(PlanStandingDetailSerializer, plan)

    @extend_schema(request=PlanVerdictSerializer, responses=PlanVerdictOutcomeSerializer)
    @action(["post"], detail=False)
    def decide(self, request: Request) -> Response:
        """Approve plans, send them back or withdraw their approval. Nobody decides on their own."""
        given = self.valid(PlanVerdictSerializer)
        given["seen"] = seen_in(given["seen"])
        return self.show(PlanVerdictOutcomeSerializer, actions.decide(by=self.by, **given))


def _with_versions(plans: Any) -> Any:
    found = versions([plan.pk for plan in plans])
    for plan in plans:
        plan.seen = found[plan.pk].token if plan.pk in found else ""
    return plans
