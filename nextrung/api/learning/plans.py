from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from core.access import Role, ensure
from core.errors import Refused
from lms.actions.preferences import choose_target
from lms.models import LearningObject, Person, Profile
from nextrung.api.frame.fields import Visible
from nextrung.api.frame.shapes import Strict, optional
from nextrung.api.frame.views import Resource
from nextrung.api.learning.plan_shapes import (
    OBJECTIVES,
    AlternativeSerializer,
    ComparisonSerializer,
    PlanFiguresSerializer,
    PlanSerializer,
)
from recommender import api
from recommender.approvals.actions import ask_again
from recommender.models.plans import KINDS
from recommender.plans import choices


def followed_plan(person: Person) -> api.Plan:
    if person.profile is None or person.profile.retired:
        raise Refused(_("%(person)s has no target role yet.") % {"person": person})
    return next(api.chosen_plans([person]))


class PlanQuestionSerializer(serializers.Serializer):
    profile = serializers.IntegerField(required=False, help_text="By default the person's target role.")
    objective = serializers.ChoiceField(
        OBJECTIVES,
        required=False,
        help_text="By default the one that they chose, and `shortest` for another role. `paper` is the "
        "greedy method. `fit` rests on private preferences, so nobody else can ask for it.",
    )


class Plans(Resource):
    """The id is a person's: the caller's own, or that of someone whom they may see."""

    roles = (Role.EMPLOYEE,)

    def get_queryset(self) -> QuerySet[Person]:
        return Person.objects.visible_to(self.by).select_related("profile")

    @extend_schema(parameters=[PlanQuestionSerializer], responses=PlanSerializer)
    def retrieve(self, request: Request, pk: str) -> Response:
        """The plan of the person with this id: the one that they follow, or one to try out."""
        return self.show(PlanSerializer, self._asked())

    @extend_schema(parameters=[PlanQuestionSerializer], responses=ComparisonSerializer)
    @action(detail=True)
    def comparison(self, request: Request, pk: str) -> Response:
        """The person's plan beside the greedy one, and beside taking every object that matches."""
        return self.show(ComparisonSerializer, api.comparison_for(self._asked()))

    @extend_schema(responses=PlanFiguresSerializer(many=True))
    @action(detail=True, url_path="closest-roles")
    def closest_roles(self, request: Request, pk: str) -> Response:
        """The person's shortest plan to every role, nearest first. Roles out of reach come last."""
        return self.page_of(PlanFiguresSerializer, api.closest_roles(self.get_object()))

    def _asked(self) -> api.Plan:
        person, asked = self.get_object(), self.valid(PlanQuestionSerializer, self.request.query_params)
        pk, objective = asked.get("profile", person.profile_id), asked.get("objective")
        if pk is None or (pk == person.profile_id and not objective):
            return followed_plan(person)
        ensure(objective != api.Objective.FIT or person == self.by)
        profile = Profile.objects.visible_to(self.by).get(pk=pk, retired=False)
        return api.plan_for(person, profile, objective or api.Objective.SHORTEST)


class PlanChoiceSerializer(Strict):
    profile = optional(
        Visible, queryset=Profile.objects.all(), help_text="The target role, unless HR has set one."
    )
    objective = serializers.ChoiceField(list(KINDS), required=False)


class MyPlan(Resource):
    roles = (Role.EMPLOYEE,)

    @extend_schema(responses=PlanSerializer)
    @action(detail=False)
    def plan(self, request: Request) -> Response:
        """The plan that the caller follows. Refused while they have no target role."""
        return self.show(PlanSerializer, followed_plan(self.by))

    @extend_schema(request=PlanChoiceSerializer, responses=PlanSerializer)
    @plan.mapping.patch
    @transaction.atomic
    def choose(self, request: Request) -> Response:
        """Choose one's target role, or the kind of plan to follow. Managers and HR see that plan."""
        given = self.valid(PlanChoiceSerializer)
        if given.get("profile"):
            choose_target(self.by, given["profile"], by=self.by)
        if "objective" in given:
            choices.choose_objective(self.by, given["objective"], by=self.by)
        return self.show(PlanSerializer, followed_plan(self.by))

    @extend_schema(request=None, responses={204: None})
    @action(["post"], detail=False, url_path="plan/ask-again")
    def ask_again(self, request: Request) -> Response:
        """Put one's plan before its approvers again, after it was sent back."""
        ask_again(self.by, by=self.by)
        return Response(status=204)


class SwapSerializer(Strict):
    chosen = Visible(queryset=LearningObject.objects.all(), help_text="One of the step's alternatives.")


class MySteps(Resource):
    roles = (Role.EMPLOYEE,)

    def get_queryset(self) -> Any:
        return LearningObject.objects.visible_to(self.by)

    @extend_schema(responses=AlternativeSerializer(many=True))
    @action(detail=True)
    def alternatives(self, request: Request, pk: str) -> Response:
        """Up to five objects that can take the place of this learning object in the caller's plan."""
        step = self.get_object()
        return self.page_of(AlternativeSerializer, choices.alternatives(followed_plan(self.by), step))

    @extend_schema(request=SwapSerializer, responses=PlanSerializer)
    @action(["post"], detail=True)
    def swap(self, request: Request, pk: str) -> Response:
        """Put an alternative in this learning object's place."""
        step, chosen = self.get_object(), self.valid(SwapSerializer)["chosen"]
        choices.swap_step(followed_plan(self.by), step, chosen, by=self.by)
        return self.show(PlanSerializer, followed_plan(self.by))

    @extend_schema(responses={204: None})
    @swap.mapping.delete
    def undo_swap(self, request: Request, pk: str) -> Response:
        """Take back the swap that brought this learning object into the plan."""
        step = self.get_object()
        choices.undo_swap(followed_plan(self.by), step, by=self.by)
        return Response(status=204)
