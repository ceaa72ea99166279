from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from core.access import Role
from lms.assessments import queries
from lms.assessments.forms import MAX_EVIDENCE
from lms.assessments.inbox import Decision, claims_of, decide
from lms.forms.fields import MAX_CHOSEN
from lms.models import Person
from nextrung.api.frame.shapes import MentionSerializer, Strict, optional
from nextrung.api.frame.views import Resource


class ClaimEvidenceSerializer(serializers.Serializer):
    level = serializers.IntegerField()
    basis = serializers.ChoiceField(["self", "completion"], source="source")
    date = serializers.DateField(allow_null=True)
    evidence = serializers.CharField()
    learning_object = MentionSerializer(allow_null=True)


class ClaimSerializer(serializers.Serializer):
    key = serializers.CharField(help_text="Names it in a decision.")
    kind = serializers.ChoiceField(["competence", "tag"])
    item = MentionSerializer()
    level = serializers.IntegerField()
    confirmed = serializers.IntegerField(source="standing.confirmed", allow_null=True)
    choices = serializers.ListField(child=serializers.IntegerField(), help_text="What can be confirmed.")
    until = serializers.DateField(allow_null=True, help_text="The end that confirming gives it.")
    seen = serializers.IntegerField(help_text="Send it with a decision.")
    records = ClaimEvidenceSerializer(many=True)


class ClaimantSerializer(serializers.Serializer):
    person = MentionSerializer()
    claims = ClaimSerializer(many=True)


class ClaimScopeSerializer(serializers.Serializer):
    whole_line = serializers.BooleanField(
        default=False, help_text="All whom the caller may confirm, and not only direct reports."
    )


class ClaimDecisionSerializer(Strict):
    key = serializers.RegexField(r"^[0-9]{1,18}-(competence|tag)-[0-9]{1,18}$")
    level = serializers.IntegerField(allow_null=True, help_text="One of its `choices`. Null turns it down.")
    seen = serializers.IntegerField()


class ClaimDecisionsSerializer(Strict):
    decisions = serializers.ListField(child=ClaimDecisionSerializer(), min_length=1, max_length=MAX_CHOSEN)
    comment = serializers.CharField(max_length=MAX_EVIDENCE, allow_blank=True, default="")
    expires = optional(serializers.DateField, help_text="In place of each claim's `until`.")


class ClaimOutcomeSerializer(serializers.Serializer):
    confirmed = serializers.IntegerField()
    lowered = serializers.IntegerField()
    turned_down = serializers.IntegerField()
    overtaken = serializers.ListField(
        child=serializers.CharField(), help_text="Keys left alone: decided on, or with new evidence, since."
    )


class LevelsToConfirm(Resource):
    roles = (Role.HR, Role.MANAGER)
    filter_backends = []

    @extend_schema(parameters=[ClaimScopeSerializer], responses=ClaimantSerializer(many=True))
    def list(self, request: Request) -> Response:
        """Self-ratings and completions above the confirmed level, by person."""
        people = queries.answers_for(self.by, **self.valid(ClaimScopeSerializer, request.query_params))
        # The costly question is asked once, for the count and for the page.
        waiting = queries.claims(people)
        owners = set(waiting.values_list("person", flat=True))
        page = self.paginate_queryset(sorted(owners)) or []
        claims = claims_of(tuple(Person.objects.filter(pk__in=page).order_by("pk")), waiting)
        rows = [{"person": person, "claims": each} for person, each in claims.items()]
        return self.get_paginated_response(ClaimantSerializer(rows, many=True).data)

    @extend_schema(request=ClaimDecisionsSerializer, responses=ClaimOutcomeSerializer)
    @action(["post"], detail=False)
    def decide(self, request: Request) -> Response:
        """Confirm, lower or turn down several at once."""
        given = self.valid(ClaimDecisionsSerializer)
        decisions = [Decision(int(row["key"].partition("-")[0]), **row) for row in given.pop("decisions")]
        outcome = decide(decisions, by=self.by, **given)
        overtaken = [decision.key for decision in outcome.overtaken]
        return self.show(ClaimOutcomeSerializer, vars(outcome) | {"overtaken": overtaken})
