from rest_framework import serializers

from nextrung.api.frame.shapes import MentionSerializer, NamedSkillSerializer, money, share
from recommender.api import Cause, Objective

OBJECTIVES = [objective.value for objective in Objective]
CAUSES = [cause.value for cause in Cause]


class PlanFiguresSerializer(serializers.Serializer):
    person = MentionSerializer()
    profile = MentionSerializer()
    objective = serializers.ChoiceField(OBJECTIVES, source="path.objective")
    minutes = serializers.IntegerField(source="path.minutes", help_text="Study time left.")
    known_cost = money("In the company's currency, without the unpriced steps.")
    unpriced_steps = serializers.IntegerField()
    proven = serializers.BooleanField(source="path.proven", help_text="No better plan exists.")
    match_now = share("The share of the role's levels held today, from 0 to 1.", source="path.match_now")
    match_after = share("The same after the last step.", source="path.match_after")
    threshold = share("The match that the role asks for.", source="path.threshold")
    reaches_role = serializers.BooleanField(
        source="path.reaches_role", help_text="The threshold, every mandatory level and every tag."
    )


class PlanStepSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    learning_object = MentionSerializer()
    url = serializers.CharField(source="learning_object.url", help_text="Where to take it. May be empty.")
    minutes = serializers.IntegerField()
    price = money("0 with a subscription, null when unknown.", allow_null=True)
    delivers = NamedSkillSerializer(many=True)
    opens = MentionSerializer(many=True, help_text="Later steps that wait for this one.")
    skipped = MentionSerializer(many=True, help_text="Earlier parts of its course that the person knows.")
    started = serializers.BooleanField()
    replaces = MentionSerializer(allow_null=True, help_text="The step that the person swapped for this one.")


class UncoveredSerializer(serializers.Serializer):
    skill = NamedSkillSerializer()
    cause = serializers.ChoiceField(CAUSES)
    reason = serializers.CharField()
    essential = serializers.BooleanField(help_text="A tag or a mandatory level.")


class PlanLevelSerializer(serializers.Serializer):
    competence = MentionSerializer()
    now = serializers.IntegerField()
    after = serializers.IntegerField()
    target = serializers.IntegerField()


class PlanTagSerializer(serializers.Serializer):
    tag = MentionSerializer()
    now = serializers.BooleanField()
    after = serializers.BooleanField()


class PlanSerializer(PlanFiguresSerializer):
    """A person's way to a role. It is always current."""

    steps = PlanStepSerializer(many=True, help_text="In the order in which to take them.")
    uncovered = UncoveredSerializer(many=True, help_text="What the role asks for and no step delivers.")
    levels = PlanLevelSerializer(many=True, help_text="The role's competences, most important first.")
    tags = PlanTagSerializer(many=True)
    dropped = MentionSerializer(many=True, help_text="Started, but no longer possible.")


class EffortSerializer(serializers.Serializer):
    count = serializers.IntegerField(help_text="Of learning objects.")
    minutes = serializers.IntegerField()


class ComparisonSerializer(serializers.Serializer):
    plan = EffortSerializer()
    greedy = EffortSerializer()
    greedy_meets_goal = serializers.BooleanField(help_text="If not, its minutes buy less than the plan's.")
    everything = EffortSerializer(help_text="Every object that teaches some of the goal.")


class AlternativeSerializer(serializers.Serializer):
    step = PlanStepSerializer()
    utility = serializers.FloatField(source="ranked.utility", help_text="For the caller, from 1 to 5.")
    extra_minutes = serializers.IntegerField(help_text="Of the whole plan. Negative if it gets shorter.")
    brings = MentionSerializer(many=True, help_text="Other steps that come with it.")
