"""Getting into and out of a class, who came and who has completed it."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from classes.actions import seats
from classes.actions.attendance import record_attendance, record_completions
from classes.models import MAX_SEATS, Class, Membership, Session
from classes.views.roster import DECISIONS
from core.access import Role, ensure
from lms.models import Person
from nextrung.api.frame.shapes import MentionSerializer, Strict
from nextrung.api.frame.views import Resource


class InClass(Resource):
    """For what lies under `classes/{class_id}/`."""

    def klass(self) -> Class:
        if getattr(self, "swagger_fake_view", False):
            return Class(pk=0)
        return get_object_or_404(Class.objects.visible_to(self.by), pk=self.kwargs["class_id"])

    def managed(self) -> Class:
        klass = self.klass()
        ensure(klass.editable_by(self.by))
        return klass


class MembershipSerializer(serializers.ModelSerializer):
    person = MentionSerializer()

    class Meta:
        model = Membership
        fields = ["person", "state", "since", "completed_on"]


class JoiningSerializer(Strict):
    move = serializers.BooleanField(
        default=False, help_text="Give up one's seat in another class on the topic once this one is sure."
    )


class OwnSeat(Resource):
    roles = (Role.EMPLOYEE,)

    def get_queryset(self) -> QuerySet[Class]:
        return Class.objects.visible_to(self.by)

    @extend_schema(request=JoiningSerializer, responses=MembershipSerializer)
    @action(["post"], detail=True)
    def join(self, request: Request, pk: str) -> Response:
        """Ask to join, or accept an invitation. If no seat is free, the accepted wait for one."""
        klass = self.get_object()
        apply = seats.move if self.valid(JoiningSerializer)["move"] else seats.ask_to_join
        return self.show(MembershipSerializer, apply(klass, self.by, by=self.by))

    @extend_schema(request=None, responses=MembershipSerializer)
    @action(["post"], detail=True)
    def leave(self, request: Request, pk: str) -> Response:
        """Give up a seat, a request, a place on the waiting list or an invitation."""
        return self.show(MembershipSerializer, seats.leave(self.get_object(), self.by, by=self.by))


class SeatDecisionSerializer(Strict):
    person = serializers.PrimaryKeyRelatedField(
        queryset=Person.objects.employees(), pk_field=serializers.IntegerField()
    )
    decision = serializers.ChoiceField(
        list(DECISIONS), help_text="`decline` ends a request, a wait or an invitation; `remove` a seat too."
    )


def _people(help_text: str, **options: Any) -> serializers.ListField:
    ids = serializers.IntegerField()
    return serializers.ListField(child=ids, max_length=MAX_SEATS, help_text=help_text, **options)


class ClassCompletionsSerializer(Strict):
    people = _people("Ids of members.", allow_empty=False)


class Memberships(ListModelMixin, InClass):
    """Everyone's for whoever runs the class and for HR; otherwise only the caller's own."""

    roles = (Role.EMPLOYEE,)
    write_roles = (Role.TEACHER,)
    serializer_class = MembershipSerializer
    filterset_fields = ["state"]

    def get_queryset(self) -> QuerySet[Membership]:
        klass = self.klass()
        rows = klass.memberships.select_related("person").order_by("since")
        return rows if klass.editable_by(self.by) else rows.filter(person=self.by.pk)

    @extend_schema(request=SeatDecisionSerializer, responses={200: MembershipSerializer})
    def create(self, request: Request, class_id: str) -> Response:
        """Accept, decline, invite or remove someone."""
        klass, given = self.managed(), self.valid(SeatDecisionSerializer)
        return self.show(
            MembershipSerializer, DECISIONS[given["decision"]](klass, given["person"], by=self.by)
        )

    @extend_schema(request=ClassCompletionsSerializer, responses={204: None})
    @action(["post"], detail=False)
    def complete(self, request: Request, class_id: str) -> Response:
        """Record that these members have completed the class. Each gains its topic."""
        record_completions(self.managed(), self.valid(ClassCompletionsSerializer)["people"], by=self.by)
        return Response(status=204)


class AttendanceSheetSerializer(serializers.Serializer):
    id = serializers.IntegerField(help_text="The session's.")
    starts_at = serializers.DateTimeField()
    present = serializers.SerializerMethodField(help_text="Ids of people.")

    def get_present(self, session: Session) -> list[int]:
        return sorted(each.person_id for each in session.attendances.all())


class TakingAttendanceSerializer(Strict):
    present = _people("Ids of the members who came. The other members did not.")
    seen = _people("`present` as it was read. Refused if someone has changed it since.", required=False)


class AttendanceSheets(ListModelMixin, InClass):
    """Who came to each session. For whoever runs the class, and HR."""

    roles = (Role.TEACHER,)
    serializer_class = AttendanceSheetSerializer

    def get_queryset(self) -> QuerySet[Session]:
        return self.managed().sessions.prefetch_related("attendances")

    @extend_schema(request=TakingAttendanceSerializer)
    def update(self, request: Request, class_id: str, pk: str) -> Response:
        """Say who came to a session that has been held."""
        record_attendance(self.get_object(), by=self.by, **self.valid(TakingAttendanceSerializer))
        return self.show(AttendanceSheetSerializer, self.get_object())
