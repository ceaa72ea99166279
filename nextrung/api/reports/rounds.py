from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from core import editing
from core.access import Role
from lms.assessments import rounds
from lms.models import Round
from nextrung.api.frame.shapes import Strict
from nextrung.api.records.base import Readable


class RoundSerializer(Strict, serializers.ModelSerializer):
    total = serializers.IntegerField(read_only=True, help_text="People in it whom the caller may see.")
    done = serializers.IntegerField(read_only=True, help_text="Those of them who have been rated.")

    class Meta:
        model = Round
        fields = ["id", "name", "department", "due", "opened_on", "closed_on", "total", "done"]
        read_only_fields = ["closed_on"]


class RoundChangeSerializer(Strict, serializers.ModelSerializer):
    closed = serializers.BooleanField(help_text="False opens it again. Ratings given so far stay.")

    class Meta:
        model = Round
        fields = ["name", "due", "closed"]


class PeopleReachedSerializer(serializers.Serializer):
    people = serializers.IntegerField()


class Rounds(Readable):
    """Assessment rounds. A manager sees those that their line is in, counted over that line."""

    roles = (Role.HR, Role.MANAGER)
    write_roles = (Role.HR,)
    serializer_class = RoundSerializer
    versioned = True
    search_fields = ["name", "department"]

    def get_queryset(self) -> QuerySet[Round]:
        return rounds.with_progress(self.by).order_by("-due", "pk")

    def create(self, request: Request) -> Response:
        """Open a round for a department, or without one for everyone. Those in it are told."""
        given = {"department": ""} | self.valid(RoundSerializer)
        return self._current(rounds.open_round(by=self.by, **given), 201)

    @extend_schema(request=RoundChangeSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Rename it, move its due date, close it or open it again."""
        round, given = self.get_object(), self.valid(RoundChangeSerializer, partial=True)
        with self.unchanged(round):
            if "closed" in given:
                rounds.set_closed(round, given.pop("closed"), by=self.by)
            editing.update(round, self.by, **given)
        return self._current(round)

    @extend_schema(request=None, responses=PeopleReachedSerializer)
    @action(["post"], detail=True)
    def remind(self, request: Request, pk: str) -> Response:
        """Remind everyone who still owes a rating, at most once a day."""
        return Response({"people": rounds.remind(self.get_object(), by=self.by)})

    @extend_schema(request=None, responses=PeopleReachedSerializer)
    @action(["post"], detail=True, url_path="add-newcomers")
    def add_newcomers(self, request: Request, pk: str) -> Response:
        """Add those of its department who can be assessed and are not in it yet."""
        return Response({"people": rounds.add_newcomers(self.get_object(), by=self.by)})

    def _current(self, round: Round, status: int = 200) -> Response:
        return self.one(self.get_queryset().get(pk=round.pk), status)
