"""Which class suits whom. The order and a few words are all that trust gives away."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from classes.models import Class
from classes.suggestions import for_managers
from classes.suggestions.for_learners import suggested_classes
from core.access import Role
from lms.models import Person
from nextrung.api.frame.shapes import MentionSerializer
from nextrung.api.frame.views import Resource

FIT = "In words. Empty until several people have rated the person."


class SuggestedClassSerializer(serializers.Serializer):
    suggested = MentionSerializer(source="klass", help_text="The class.")
    purpose = serializers.CharField(help_text="What the caller's plan needs it for.")
    reasons = serializers.ListField(child=serializers.CharField())
    eligible = serializers.BooleanField(source="option.eligible", help_text="By its minimum grade.")
    free_seats = serializers.IntegerField(source="option.free")
    instead_of = MentionSerializer(allow_null=True, help_text="The caller's present class, for a move.")


class InviteeSerializer(serializers.Serializer):
    person = MentionSerializer()
    fit = serializers.CharField(help_text=FIT)


class ApplicantSerializer(InviteeSerializer):
    since = serializers.DateTimeField()
    eligible = serializers.BooleanField(help_text="By the class's minimum grade.")


class Suggestions(Resource):
    roles = (Role.TEACHER,)

    def get_queryset(self) -> QuerySet[Class]:
        return Class.objects.visible_to(self.by)

    @extend_schema(responses=SuggestedClassSerializer(many=True))
    @action(detail=False, roles=(Role.EMPLOYEE,))
    def suggestions(self, request: Request) -> Response:
        """Classes for the caller to join or move to, those within reach first."""
        return self.page_of(SuggestedClassSerializer, suggested_classes(self.by))

    @extend_schema(responses=ApplicantSerializer(many=True))
    @action(detail=True)
    def requests(self, request: Request, pk: str) -> Response:
        """Who is asking to join, best fit first. For whoever runs the class, and HR."""
        return self.page_of(ApplicantSerializer, for_managers.ranked_requests(self.get_object(), by=self.by))

    @extend_schema(responses=InviteeSerializer(many=True))
    @action(detail=True, url_path="worth-inviting")
    def worth_inviting(self, request: Request, pk: str) -> Response:
        """Who could join and needed the topic when plans were last read, best fit first."""
        page = self.paginate_queryset(for_managers.worth_inviting(self.get_object(), by=self.by)) or []
        people = Person.objects.in_bulk([row.person for row in page])
        rows = [{"person": people[person], "fit": fit} for person, fit in page if person in people]
        return self.get_paginated_response(InviteeSerializer(rows, many=True).data)
