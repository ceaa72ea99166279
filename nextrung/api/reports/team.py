"""Figures about people: a row for each, and the dashboard that adds them up."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from core.access import Role
from lms.models import Company, Person, Profile
from nextrung.api.frame.fields import Visible
from nextrung.api.frame.lists import Ordering
from nextrung.api.frame.shapes import MentionSerializer, Strict, checked, query, share
from nextrung.api.frame.views import Resource
from nextrung.api.reports.common import DEPARTMENT, PROFILE, TEAM, TotalsSerializer, current
from recommender.dashboard import figures
from recommender.dashboard.views import DashboardFilters
from recommender.team import targets
from recommender.team.filters import PeopleFilters, ScopeFilters
from recommender.team.people import GROUPS, overseen_by, with_figures
from recommender.team.views import MOST_SELECTED


def _found(filters: ScopeFilters) -> QuerySet[Person]:
    checked(filters.form)
    return filters.qs


class PersonFiguresSerializer(serializers.Serializer):
    """The plan's figures are null without a target role."""

    id = serializers.IntegerField()
    name = serializers.CharField()
    department = serializers.CharField()
    manager = serializers.IntegerField(source="manager_id", allow_null=True)
    profile = MentionSerializer(allow_null=True)
    match = share("By confirmed levels, from 0 to 1. Null when not assessed.", allow_null=True)
    ready = serializers.BooleanField(allow_null=True, help_text="All that the role needs is confirmed.")
    minutes = serializers.IntegerField(allow_null=True, help_text="Study time left.")
    reaches_role = serializers.BooleanField(allow_null=True, help_text="After the plan.")
    due = serializers.DateField(allow_null=True, help_text="Of the approval in force.")
    overdue = serializers.IntegerField(help_text="Approved steps past their day.")


class TargetSettingSerializer(Strict):
    people = serializers.ListField(child=serializers.IntegerField(), min_length=1, max_length=MOST_SELECTED)
    profile = Visible(queryset=Profile.objects.all())
    replace = serializers.BooleanField(default=False, help_text="Also for those who have a target role.")


class TargetOutcomeSerializer(serializers.Serializer):
    changed = serializers.IntegerField()
    kept = serializers.IntegerField()
    protected = serializers.IntegerField(help_text="Administrators, whom only an administrator changes.")


class PeopleFigures(Resource):
    roles = (Role.HR, Role.MANAGER)
    write_roles = (Role.HR,)
    filter_backends = [Ordering]
    ordering_fields = ["name", "department", "match", "minutes", "due", "overdue"]

    @extend_schema(
        parameters=[
            DEPARTMENT,
            TEAM,
            PROFILE,
            query("q", str, "Words in the name, address, id or department."),
            query("show", str, "Only one of the dashboard's groups.", enum=[*GROUPS]),
        ],
        responses=PersonFiguresSerializer(many=True),
    )
    def list(self, request: Request) -> Response:
        """A manager's line, or everyone for HR, with the figures of their plans. 409 while they update."""
        people = _found(PeopleFilters(request._request, with_figures(current(overseen_by(self.by)))))
        return self.page_of(PersonFiguresSerializer, self.filter_queryset(people))

    @extend_schema(request=TargetSettingSerializer, responses=TargetOutcomeSerializer)
    @action(["post"], detail=False, url_path="set-targets")
    def set_targets(self, request: Request) -> Response:
        """Give many people a target role at once."""
        given = self.valid(TargetSettingSerializer)
        people = overseen_by(self.by).filter(pk__in=given.pop("people"))
        return self.show(TargetOutcomeSerializer, targets.set_targets(people, by=self.by, **given))


class HeadcountSerializer(serializers.Serializer):
    department = serializers.CharField()
    people = serializers.IntegerField()
    no_target = serializers.IntegerField()
    assessed = serializers.IntegerField()
    not_assessed = serializers.IntegerField()
    ready = serializers.IntegerField()
    blocked = serializers.IntegerField(help_text="The catalogue cannot bring them to their role.")
    match = share("The mean over those assessed, from 0 to 1.", allow_null=True)
    minutes = serializers.IntegerField(allow_null=True, help_text="Study time left.")


class MonthSerializer(serializers.Serializer):
    first_day = serializers.DateField()
    assessed = serializers.IntegerField()
    match = share("The mean over those assessed by the month's end.", allow_null=True)
    ready = serializers.IntegerField()


class DashboardSerializer(serializers.Serializer):
    currency = serializers.CharField()
    headcount = HeadcountSerializer()
    departments = HeadcountSerializer(many=True, help_text="The largest first.")
    months = MonthSerializer(many=True, help_text="Today's people, against today's target roles.")
    planned = TotalsSerializer()
    approved = TotalsSerializer()
    spent = TotalsSerializer(help_text="In the last 365 days.")
    overdue = TotalsSerializer()


class Dashboard(Resource):
    roles = (Role.HR, Role.MANAGER)

    @extend_schema(parameters=[DEPARTMENT, TEAM, PROFILE], responses=DashboardSerializer)
    @action(detail=False)
    def dashboard(self, request: Request) -> Response:
        """Readiness, hours and cost of a manager's line, or of everyone for HR. 409 while plans update."""
        people = current(_found(DashboardFilters(request._request, overseen_by(self.by))))
        departments = figures.by_department(people)
        found = {
            "currency": Company.current().currency,
            "headcount": figures.headcount(departments),
            "departments": departments,
            "months": figures.match_by_month(people),
            **figures.step_totals(people),
        }
        return self.show(DashboardSerializer, found)
