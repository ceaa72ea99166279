from typing import Any

from django.db.models import F, QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.mixins import ListModelMixin, RetrieveModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from core import stamps
from core.access import Role
from lms.models import LearningObject, Progress
from nextrung.api.frame.fields import Visible
from nextrung.api.frame.shapes import MentionSerializer, Strict, checked, money, optional, query
from nextrung.api.frame.views import Resource
from recommender.finding import actions, api
from recommender.finding.forms import FindForm


class ScorePartSerializer(serializers.Serializer):
    name = serializers.CharField(help_text="A criterion, or a style when ranked by style.")
    score = serializers.FloatField()
    weight = serializers.FloatField()
    contribution = serializers.FloatField(help_text="These add up to the utility.")


class RankedObjectSerializer(serializers.Serializer):
    place = serializers.IntegerField(help_text="From 1.")
    learning_object = MentionSerializer()
    minutes = serializers.IntegerField(source="learning_object.minutes", allow_null=True)
    price = money("What it costs the company, in its currency.", allow_null=True)
    utility = serializers.FloatField(help_text="From 1 to 5.")
    parts = ScorePartSerializer(many=True)
    outranked_by = serializers.IntegerField(allow_null=True, help_text="Only within ELECTRE's shortlist.")


class Rankings(Resource):
    roles = (Role.EMPLOYEE,)
    filter_backends = []

    @extend_schema(
        parameters=[
            query("q", str, "Words that must all be found."),
            query("rung", str, "A competence's id and a level, as in `12:2`."),
            query("tag", int, "A tag that it teaches."),
            query("hours", float, "At most. An unknown length passes no limit."),
            query("price", float, "At most, in the company's currency."),
            query("language", str, "A code. By default, any that the caller reads."),
            query("by", str, "The method: `overall` unless given.", enum=[each.value for each in api.Method]),
        ],
        responses=RankedObjectSerializer(many=True),
    )
    def list(self, request: Request) -> Response:
        """Current learning objects, best first by the caller's own preferences."""
        from recommender.finding.search import matching

        now = stamps.read()
        form = checked(FindForm(request.query_params, api.offers(now).languages, currency=""))
        found: Any = api.rank_objects(
            api.taste_of(self.by), matching(form.wish(self.by), now), form.method(), now
        )
        page = self.paginate_queryset(found) or []
        objects = LearningObject.objects.visible_to(self.by).in_bulk([each.pk for each in page])
        rows = [vars(each) | {"learning_object": objects[each.pk]} for each in page if each.pk in objects]
        return self.get_paginated_response(RankedObjectSerializer(rows, many=True).data)


class OwnRatingSerializer(Strict):
    learning_object = Visible(queryset=LearningObject.objects.all(), help_text="One that they completed.")
    stars = serializers.IntegerField(min_value=actions.STARS[0], max_value=actions.STARS[-1])


class MyRatings(ListModelMixin, Resource):
    """The stars that the caller gave to learning objects. Nobody else can read them."""

    roles = (Role.EMPLOYEE,)
    serializer_class = OwnRatingSerializer

    def get_queryset(self) -> QuerySet[Progress]:
        own = Progress.objects.filter(person=self.by.pk, state=Progress.State.COMPLETED)
        return own.filter(rating__isnull=False).annotate(stars=F("rating__stars"))

    @extend_schema(responses={200: OwnRatingSerializer})
    def create(self, request: Request) -> Response:
        """Rate a completed learning object, or change the rating."""
        given = self.valid(OwnRatingSerializer)
        actions.rate(self.by, given["learning_object"], given["stars"], by=self.by)
        return self.show(OwnRatingSerializer, given)


class SuitabilitySerializer(Strict):
    """How well an object suits each learning style, from 1 to 5. Null is unknown."""

    activist = optional(serializers.FloatField, min_value=1, max_value=5)
    reflector = optional(serializers.FloatField, min_value=1, max_value=5)
    theorist = optional(serializers.FloatField, min_value=1, max_value=5)
    pragmatist = optional(serializers.FloatField, min_value=1, max_value=5)


class Suitability(RetrieveModelMixin, Resource):
    """Whom the learning object with this id suits."""

    roles = (Role.EMPLOYEE,)
    write_roles = (Role.TEACHER,)
    serializer_class = SuitabilitySerializer

    def get_queryset(self) -> Any:
        return LearningObject.objects.visible_to(self.by)

    def update(self, request: Request, pk: str) -> Response:
        """Describe whom it suits. A style that is left out becomes unknown."""
        described = self.get_object()
        actions.describe_suitability(described, self.valid(SuitabilitySerializer), by=self.by)
        return self.show(SuitabilitySerializer, described)
