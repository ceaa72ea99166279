"""What rankings depend on. A learner's preferences are shown to them and their tutor alone."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from core.access import Role
from lms.actions.preferences import set_unread_languages
from lms.models import STYLES, Person
from nextrung.api.frame.shapes import MentionSerializer, Strict, checked, optional
from nextrung.api.frame.views import Resource
from recommender.finding import actions
from recommender.finding.forms import ScoresForm, TutorForm
from recommender.models.preferences import CriterionWeights, Tutorship
from recommender.ranking.taste import CRITERIA, DEFAULT_WEIGHTS
from recommender.views.languages import LanguagesForm


class StyleScoresSerializer(Strict):
    """From 0 to 100. Only the proportions matter."""

    activist = serializers.FloatField(min_value=0, max_value=100)
    reflector = serializers.FloatField(min_value=0, max_value=100)
    theorist = serializers.FloatField(min_value=0, max_value=100)
    pragmatist = serializers.FloatField(min_value=0, max_value=100)


class WeightsSerializer(Strict):
    """From 0 to 100. Only the proportions matter."""

    style = serializers.IntegerField(min_value=0, max_value=100)  # type: ignore[assignment]
    quality = serializers.IntegerField(min_value=0, max_value=100)
    time = serializers.IntegerField(min_value=0, max_value=100)
    price = serializers.IntegerField(min_value=0, max_value=100)


class TasteSerializer(Strict):
    styles = optional(StyleScoresSerializer, help_text="Null is no preference.")
    weights = optional(WeightsSerializer, help_text="With null, the company's apply.")

    @staticmethod
    def of(person: Person) -> dict[str, Any]:
        scores = {style: getattr(person, style) or 0 for style in STYLES}
        weights = getattr(person, "criterion_weights", None)
        return {"styles": scores if any(scores.values()) else None, "weights": weights}


class PreferencesSerializer(TasteSerializer):
    tutor = optional(serializers.EmailField, help_text="The one colleague who may read styles and weights.")
    unread_languages = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="Codes of languages to leave out of plans."
    )


class MyPreferences(Resource):
    roles = (Role.EMPLOYEE,)

    @extend_schema(responses=PreferencesSerializer)
    @action(detail=False)
    def preferences(self, request: Request) -> Response:
        """The caller's learning style, ranking weights, tutor and languages."""
        person = Person.objects.select_related("criterion_weights").get(pk=self.by.pk)
        tutor = Tutorship.objects.filter(person=person).values_list("tutor__email", flat=True).first()
        more = {"tutor": tutor, "unread_languages": person.unread_languages}
        return self.show(PreferencesSerializer, TasteSerializer.of(person) | more)

    @extend_schema(request=PreferencesSerializer, responses=PreferencesSerializer)
    @preferences.mapping.patch
    @transaction.atomic
    def change(self, request: Request) -> Response:
        """Set the parts that are given. Null clears one."""
        person = self.by
        for part, value in self.valid(PreferencesSerializer).items():
            match part:
                case "styles":
                    scores = checked(ScoresForm(value)).cleaned_data if value else {}
                    actions.set_style_scores(person, scores, by=person)
                case "weights":
                    actions.set_own_weights(person, value, by=person)
                case "tutor":
                    tutor = value and checked(TutorForm({"tutor": value})).cleaned_data["tutor"]
                    actions.set_tutor(person, tutor, by=person)
                case "unread_languages":
                    unread = checked(LanguagesForm({"unread": value}, person)).cleaned_data["unread"]
                    set_unread_languages(person, unread, by=person)
        return self.preferences(request)


class TuteeSerializer(TasteSerializer):
    person = MentionSerializer()

    def to_representation(self, tutorship: Tutorship) -> dict[str, Any]:
        return super().to_representation(self.of(tutorship.person) | {"person": tutorship.person})


class Tutees(ListModelMixin, Resource):
    """The preferences of those who named the caller as their tutor."""

    roles = (Role.EMPLOYEE,)
    serializer_class = TuteeSerializer

    def get_queryset(self) -> QuerySet[Tutorship]:
        return Tutorship.objects.visible_to(self.by).select_related("person__criterion_weights")


class CompanyWeights(Resource):
    roles = (Role.EMPLOYEE,)
    write_roles = (Role.HR,)

    @extend_schema(responses=WeightsSerializer)
    @action(detail=False)
    def weights(self, request: Request) -> Response:
        """The company's weights, which hold for everyone who has set none."""
        stored = CriterionWeights.objects.filter(person=None).first()
        return self.show(WeightsSerializer, stored or dict(zip(CRITERIA, DEFAULT_WEIGHTS, strict=True)))

    @extend_schema(request=WeightsSerializer, responses=WeightsSerializer)
    @weights.mapping.put
    def set_weights(self, request: Request) -> Response:
        """Set the company's weights. At least one is above 0."""
        given = self.valid(WeightsSerializer)
        actions.set_company_weights(given, by=self.by)
        return self.show(WeightsSerializer, given)
