from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.exceptions import APIException

from core.errors import Refused
from lms.models import Person
from nextrung.api.frame.shapes import money, query
from recommender.summaries import api as summaries

DEPARTMENT = query("department", str, "Only the people of this department.")
TEAM = query("team", int, "Only those who report to this person, at any depth.")
PROFILE = query("profile", int, "Only those with this target role.")


class Updating(APIException):
    status_code = 409
    wait = 5


def current(people: QuerySet[Person]) -> QuerySet[Person]:
    """A page can show old figures under a warning. A program would take them for true."""
    try:
        summaries.require_current(people)
    except Refused as refusal:
        raise Updating(str(refusal)) from None
    return people


class TotalsSerializer(serializers.Serializer):
    steps = serializers.IntegerField()
    minutes = serializers.IntegerField()
    cost = money("In the company's currency, without the unpriced steps.")
    unpriced = serializers.IntegerField(help_text="Steps without a known price.")
