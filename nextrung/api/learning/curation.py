from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from core.access import Role, ensure
from lms.models import MAX_LEVEL, Competence, LearningObject, Profile
from nextrung.api.frame.fields import Visible
from nextrung.api.frame.shapes import (
    CompetenceOrTagSerializer,
    MentionSerializer,
    NamedSkillSerializer,
    Strict,
)
from nextrung.api.frame.views import Resource
from recommender.curation import actions
from recommender.curation.declines import often_declined
from recommender.paths.inputs import Rung, Skill


class CuratedObjectSerializer(serializers.Serializer):
    learning_object = MentionSerializer()
    utility = serializers.FloatField(source="ranked.utility", help_text="By the company's weights, 1 to 5.")
    picked = serializers.BooleanField(help_text="A newcomer's shortest plan takes it.")
    approved = serializers.BooleanField()
    banned = serializers.BooleanField()
    foreign = serializers.BooleanField(help_text="Outside the role's technologies: counts only if approved.")


class ShortlistSerializer(serializers.Serializer):
    skill = NamedSkillSerializer()
    candidates = CuratedObjectSerializer(many=True)
    gap = serializers.CharField(help_text="Why no plan delivers it. Empty if one does.")
    has_approvals = serializers.BooleanField(help_text="Then plans take only approved objects for it.")


class ObjectBanSerializer(Strict):
    learning_object = Visible(queryset=LearningObject.objects.all())
    banned = serializers.BooleanField(default=True, help_text="False lifts the ban.")


class ObjectApprovalSerializer(CompetenceOrTagSerializer):
    learning_object = Visible(queryset=LearningObject.objects.all())
    level = serializers.IntegerField(min_value=1, max_value=MAX_LEVEL, default=1)
    approved = serializers.BooleanField(default=True, help_text="False withdraws the approval.")


class Curation(Resource):
    """For HR, and for the managers of people who aim at the role."""

    roles = (Role.HR, Role.MANAGER)

    def get_queryset(self) -> Any:
        return Profile.objects.visible_to(self.by)

    def get_object(self) -> Profile:
        profile = super().get_object()
        ensure(actions.may_curate(profile, self.by))
        return profile

    @extend_schema(responses=ShortlistSerializer(many=True))
    @action(detail=True)
    def shortlists(self, request: Request, pk: str) -> Response:
        """The best candidates for each level and tag of the role."""
        from recommender.curation.shortlists import shortlists

        return self.page_of(ShortlistSerializer, shortlists(self.get_object()))

    @extend_schema(request=ObjectApprovalSerializer, responses={204: None})
    @action(["post"], detail=True)
    def approve(self, request: Request, pk: str) -> Response:
        """Approve an object for one level or tag of the role, or withdraw that."""
        profile, given = self.get_object(), self.valid(ObjectApprovalSerializer)
        item = given["item"]
        skill: Skill = Rung(item.pk, given["level"]) if isinstance(item, Competence) else item.pk
        act = actions.approve if given["approved"] else actions.withdraw_approval
        act(profile, given["learning_object"], skill, by=self.by)
        return Response(status=204)

    @extend_schema(request=ObjectBanSerializer, responses={204: None})
    @action(["post"], detail=True)
    def ban(self, request: Request, pk: str) -> Response:
        """Keep an object out of every plan to the role, or lift that."""
        actions.set_banned(self.get_object(), by=self.by, **self.valid(ObjectBanSerializer))
        return Response(status=204)


class DeclinedObjectSerializer(MentionSerializer):
    declines = serializers.IntegerField(help_text="People. Their reasons are under `progress`.")


class Declined(ListModelMixin, Resource):
    """Learning objects that several people have declined, most declined first."""

    roles = (Role.HR,)
    serializer_class = DeclinedObjectSerializer
    search_fields = ["title", "provider__name"]

    def get_queryset(self) -> QuerySet[LearningObject]:
        return often_declined()

    @extend_schema(request=None, responses={204: None})
    @action(["post"], detail=True)
    def dismiss(self, request: Request, pk: str) -> Response:
        """Keep it in use. It is listed again if several more people decline it."""
        actions.dismiss_declines(self.get_object(), by=self.by)
        return Response(status=204)
