from collections.abc import Callable, Sequence
from dataclasses import fields
from typing import Any

from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from core.access import Role, ensure
from lms.actions.levels import Item, Overtaken, confirm_levels, may_confirm, rate_self
from lms.forms.fields import MAX_CHOSEN
from lms.levels import Standing, holdings
from lms.models import MAX_LEVEL, Competence, LevelRecord, Person, Tag
from nextrung.api.frame.errors import ChangedMeanwhile
from nextrung.api.frame.shapes import Strict
from nextrung.api.records.base import Readable, Shape, Values, id_of
from nextrung.api.records.people import People, PersonFilters

STANDING = [field.name for field in fields(Standing)]


class LevelRecordSerializer(Shape):
    person = id_of("person")
    competence = id_of("competence", allow_null=True)
    tag = id_of("tag", allow_null=True)
    learning_object = id_of("learning_object", allow_null=True)
    recorded_by = id_of("recorded_by", allow_null=True)

    class Meta:
        model = LevelRecord
        fields = ["id", "person", "competence", "tag", "level", "source", "date", "expires", "evidence"]
        fields += ["learning_object", "recorded_by"]


class LevelRecords(Readable):
    """The evidence behind levels. Records are added, never changed."""

    serializer_class = LevelRecordSerializer
    filterset_fields = {
        **{name: ["exact"] for name in ("person", "competence", "tag", "source")},
        **{name: ["gte", "lte"] for name in ("date", "expires")},
    }
    search_fields = ["competence__name", "competence__code", "tag__name", "evidence"]
    search_related_first = True
    ordering_fields = ["id", "date", "expires", "level"]

    def get_queryset(self) -> QuerySet[LevelRecord]:
        return LevelRecord.objects.visible_to(self.by).order_by("-pk")


class StandingSerializer(serializers.Serializer):
    competence = serializers.IntegerField(allow_null=True)
    tag = serializers.IntegerField(allow_null=True)
    level = serializers.IntegerField(help_text="What plans start from.")
    basis = serializers.CharField(allow_blank=True, help_text="The source of that level.")
    confirmed = serializers.IntegerField(allow_null=True, help_text="What reports count.")
    self_rated = serializers.IntegerField(allow_null=True)
    expires = serializers.DateField(allow_null=True)
    lapsed_on = serializers.DateField(allow_null=True)

    def to_representation(self, instance: Values) -> Values:
        return instance


class PersonLevelsSerializer(Shape):
    person = serializers.IntegerField(source="pk")
    assessed = serializers.BooleanField()
    last_record = serializers.IntegerField(help_text="Send it as `seen` when rating or confirming.")
    standings = StandingSerializer(many=True)

    class Meta:
        model = Person
        fields = ["person", "ident", "name", "assessed", "last_record", "standings"]


class GivenLevelSerializer(Strict):
    competence = serializers.IntegerField(required=False)
    tag = serializers.IntegerField(required=False)
    level = serializers.IntegerField(min_value=0, max_value=MAX_LEVEL, help_text="For a tag, 1 or 0.")


class OwnLevelsSerializer(Strict):
    levels = serializers.ListField(child=GivenLevelSerializer(), min_length=1, max_length=MAX_CHOSEN)
    evidence = serializers.CharField(max_length=2000, allow_blank=True, required=False)
    seen = serializers.IntegerField(
        min_value=0, required=False, help_text="Answers 412 if one of these levels has a later record."
    )

    def validate_levels(self, given: list[Values]) -> dict[Item, int]:
        by = self.context["view"].by
        kinds: dict[str, Any] = {"competence": Competence, "tag": Tag}
        known = {
            kind: model.objects.visible_to(by).in_bulk([row[kind] for row in given if kind in row])
            for kind, model in kinds.items()
        }
        levels = {}
        for place, row in enumerate(given):
            named = [known[kind].get(row[kind]) for kind in kinds if kind in row]
            if len(named) != 1 or named[0] is None or named[0] in levels:
                problem = _("Give the id of either a competence or a tag, and each only once.")
                raise ValidationError({str(place): [problem]})
            levels[named[0]] = row["level"]
        return levels


class ConfirmedLevelsSerializer(OwnLevelsSerializer):
    expires = serializers.DateField(required=False, allow_null=True)


class Levels(Readable):
    """What each person's records add up to today, by the person's id."""

    serializer_class = PersonLevelsSerializer
    filterset_class = PersonFilters
    search_fields = People.search_fields
    ordering_fields = ["id", "name"]

    def get_queryset(self) -> QuerySet[Person]:
        return Person.objects.visible_to(self.by).only("ident", "name")

    def complete(self, records: Sequence[Any]) -> None:
        ids = [person.pk for person in records]
        last = dict(LevelRecord.objects.filter(person__in=ids).values_list("person").annotate(Max("pk")))
        held = holdings(ids)
        for person in records:
            own = held[person.pk]
            person.assessed, person.last_record = own.assessed, last.get(person.pk, 0)
            person.standings = [
                {
                    "competence": None,
                    "tag": None,
                    kind: pk,
                    **{name: getattr(standing, name) for name in STANDING},
                }
                for kind, standings in (("competence", own.competences), ("tag", own.tags))
                for pk, standing in sorted(standings.items())
            ]

    @extend_schema(request=OwnLevelsSerializer)
    @action(detail=True, methods=["post"])
    def rate(self, request: Request, pk: str) -> Response:
        """Rate one's own levels."""
        person = self.get_object()
        ensure(person == self.by)
        return self._record(rate_self, person, OwnLevelsSerializer)

    @extend_schema(request=ConfirmedLevelsSerializer)
    @action(detail=True, methods=["post"], roles=(Role.HR, Role.MANAGER))
    def confirm(self, request: Request, pk: str) -> Response:
        """Confirm someone else's levels."""
        person = self.get_object()
        ensure(may_confirm(person, self.by))
        return self._record(confirm_levels, person, ConfirmedLevelsSerializer)

    def _record(self, add: Callable[..., Any], person: Person, shape: type[Strict]) -> Response:
        try:
            add(person, **self.valid(shape), by=self.by)
        except Overtaken:
            raise ChangedMeanwhile(
                _("One of these levels has a record later than “seen”, so nothing was saved.")
            ) from None
        return self.one(person)
