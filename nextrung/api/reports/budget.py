"""Hours and money. Each report answers 409 while many plans are being worked out again."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from core.access import Role
from lms.models import Person
from nextrung.api.frame.shapes import MentionSerializer, NamedSkillSerializer, checked, money, query
from nextrung.api.frame.views import Resource
from nextrung.api.reports.common import DEPARTMENT, TotalsSerializer, current
from recommender.approvals.queries import year_ago
from recommender.approvals.standing import versions
from recommender.budget import rollup
from recommender.budget.gaps import catalogue_gaps
from recommender.budget.purchase import Place, Purchase, Question, purchase
from recommender.budget.rollup import Grouping, Measure
from recommender.budget.views.buying import QuestionForm

QUESTION = [
    query("money", float, "In the company's currency. Give this, `hours` or both."),
    query("hours", float, "Of study."),
    query("assumed_price", float, "For each step without a price. Otherwise such plans are left out."),
    query("with_unassessed", bool, "Include people with no confirmed levels."),
    DEPARTMENT,
]


class RollupQuestionSerializer(serializers.Serializer):
    by = serializers.ChoiceField(
        Grouping.choices,
        default=Grouping.DEPARTMENT.value,
        help_text="A team is one manager's direct reports.",
    )
    since = serializers.DateField(required=False, help_text="Limits what was spent. By default a year ago.")


class BudgetStepsQuestionSerializer(RollupQuestionSerializer):
    measure = serializers.ChoiceField(Measure.choices)
    key = serializers.CharField(required=False, allow_blank=True, help_text="Only this group's steps.")


class BudgetGroupSerializer(serializers.Serializer):
    key = serializers.CharField(help_text="Names the group in `budget/steps`.")
    name = serializers.CharField()
    needed = TotalsSerializer(help_text="What today's plans hold.")
    approved = TotalsSerializer()
    spent = TotalsSerializer()


class BudgetStepSerializer(serializers.Serializer):
    person = serializers.IntegerField(source="who")
    person_name = serializers.CharField(source="who_name")
    learning_object = MentionSerializer()
    minutes = serializers.IntegerField(allow_null=True)
    price = money(allow_null=True)


class PurchaseSerializer(serializers.Serializer):
    chosen = TotalsSerializer(help_text="Of the plans within the budget.")
    left_out = TotalsSerializer(help_text="Of those beyond it.")
    assumed = money("What the chosen plans' unpriced steps were taken to cost.")
    proven = serializers.BooleanField(help_text="No choice brings more people to their role.")
    counts = serializers.DictField(child=serializers.IntegerField(), help_text="People, by `place`.")
    seen = serializers.ListField(child=serializers.CharField(), help_text="For `approvals/decide`.")


class PurchaseEntrySerializer(serializers.Serializer):
    person = serializers.IntegerField(source="person_id")
    name = serializers.CharField()
    department = serializers.CharField()
    role = serializers.CharField()
    totals = TotalsSerializer()
    place = serializers.ChoiceField(Place.choices)


class CatalogueGapSerializer(NamedSkillSerializer):
    blocked = serializers.IntegerField(help_text="People whom it keeps from their role.")
    avoided = serializers.IntegerField(help_text="People who reach their threshold without it.")
    untaught = serializers.BooleanField(help_text="If not, something teaches it that they cannot use.")


class BudgetReports(Resource):
    roles = (Role.HR,)
    filter_backends = []

    @extend_schema(parameters=[RollupQuestionSerializer], responses=BudgetGroupSerializer(many=True))
    @action(detail=False)
    def budget(self, request: Request) -> Response:
        """Hours and cost needed, approved and spent, the dearest group first. 409 while plans update."""
        asked = self._asked(RollupQuestionSerializer)
        groups = rollup.rollup(self._people(), Grouping(asked["by"]), asked["since"])
        return self.page_of(BudgetGroupSerializer, groups)

    @extend_schema(parameters=[BudgetStepsQuestionSerializer], responses=BudgetStepSerializer(many=True))
    @action(detail=False, url_path="budget/steps")
    def steps(self, request: Request) -> Response:
        """The steps behind a figure of the budget. 409 while plans update."""
        asked = self._asked(BudgetStepsQuestionSerializer)
        measure = Measure(asked["measure"])
        rows = rollup.steps_of(measure, self._people(), asked["since"])
        if "key" in asked:
            rows = rollup.in_group(rows, measure, Grouping(asked["by"]), asked["key"])
        return self.page_of(BudgetStepSerializer, rows.select_related("learning_object").order_by("who"))

    @extend_schema(parameters=QUESTION, responses=PurchaseSerializer)
    @action(detail=False, url_path="budget/buys")
    def buys(self, request: Request) -> Response:
        """The plans to approve so that the most people reach their role. 409 while plans update."""
        found = self._purchase()
        chosen = versions([entry.person_id for entry in found.among(Place.CHOSEN)])
        answer = {
            "chosen": found.totals(Place.CHOSEN),
            "left_out": found.totals(Place.LEFT_OUT),
            "counts": found.counts(),
            "seen": [version.token for version in chosen.values()],
        }
        return self.show(PurchaseSerializer, vars(found) | answer)

    @extend_schema(parameters=QUESTION, responses=PurchaseEntrySerializer(many=True))
    @action(detail=False, url_path="budget/buys/people")
    def bought(self, request: Request) -> Response:
        """Where that budget leaves each person, the cheapest plan first. 409 while plans update."""
        return self.page_of(PurchaseEntrySerializer, self._purchase().entries)

    @extend_schema(responses=CatalogueGapSerializer(many=True))
    @action(detail=False, url_path="catalogue-gaps")
    def gaps(self, request: Request) -> Response:
        """What the catalogue cannot teach, by the people whom it holds back. 409 while plans update."""
        return self.page_of(CatalogueGapSerializer, catalogue_gaps(self._people()))

    def _people(self) -> QuerySet[Person]:
        return current(Person.objects.visible_to(self.by))

    def _asked(self, shape: type[serializers.Serializer]) -> dict[str, Any]:
        return {"since": year_ago()} | self.valid(shape, self.request.query_params)

    def _purchase(self) -> Purchase:
        people = self._people().filter(is_active=True)
        departments = list(people.order_by().values_list("department", flat=True).distinct())
        asked = checked(QuestionForm(self.request.query_params, departments, currency="")).cleaned_data
        if department := asked.pop("department"):
            people = people.filter(department=department)
        return purchase(people, Question(**asked), by=self.by)
