"""Forming the classes of a topic: read plans, add classes, propose, adjust, send."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.mixins import ListModelMixin, RetrieveModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from classes.forming import actions
from classes.forming.forms import MAX_NEW_CLASSES, DemandFilters, NewClassesForm
from classes.forming.models import BY_CLAIM, ClassProposal, Demand, Need, Placement
from classes.forms import check_year
from classes.models import MAX_SEATS, Class
from core.access import Role
from core.errors import Refused
from nextrung.api.frame.fields import JobSerializer, Visible
from nextrung.api.frame.shapes import MentionSerializer, Strict, checked
from nextrung.api.frame.views import Resource


class ClassProposalSerializer(serializers.ModelSerializer):
    class Meta:
        model = ClassProposal
        fields = ["id", "made_at", "sent_at"]


class ClassTopicSerializer(serializers.ModelSerializer):
    people = serializers.IntegerField(help_text="Plans that needed it when they were last read.")
    proposal = ClassProposalSerializer(allow_null=True, help_text="The latest.")

    class Meta:
        model = Demand
        fields = ["id", "name", "competence", "level", "tag", "course", "people", "proposal"]


class TopicNeedSerializer(serializers.ModelSerializer):
    person = MentionSerializer()

    class Meta:
        model = Need
        fields = ["person", "degree", "since"]


class NewClassesSerializer(Strict):
    number = serializers.IntegerField(min_value=1, max_value=MAX_NEW_CLASSES)
    seats = serializers.IntegerField(min_value=1, max_value=MAX_SEATS)
    manager = serializers.IntegerField(help_text="The id of a teacher or an HR manager.")
    starts = serializers.DateField(validators=[check_year], help_text="After today.")
    ends = serializers.DateField(validators=[check_year])


class AddedClassesSerializer(serializers.Serializer):
    classes = MentionSerializer(many=True)


class SendingSerializer(Strict):
    proposal = serializers.IntegerField(help_text="Its id, so that one that nobody has seen is not sent.")


class Topics(ListModelMixin, RetrieveModelMixin, Resource):
    """What people's plans need, most needed first."""

    roles = (Role.HR,)
    serializer_class = ClassTopicSerializer
    filterset_class = DemandFilters

    def get_queryset(self) -> QuerySet[Demand]:
        topics = Demand.objects.visible_to(self.by).select_related("proposal")
        return topics.filter(people__gt=0) if self.action == "list" else topics

    @extend_schema(request=None, responses={202: JobSerializer})
    @action(["post"], detail=False, url_path="read-plans", roles=(Role.TEACHER,))
    def read_plans(self, request: Request) -> Response:
        """Read everyone's plan again, to bring topics and `worth-inviting` up to date."""
        return self.show(JobSerializer, actions.start_census(by=self.by), 202)

    @extend_schema(responses=TopicNeedSerializer(many=True), filters=False)
    @action(detail=True)
    def needs(self, request: Request, pk: str) -> Response:
        """Who needs the topic, in the order in which short seats go."""
        needs = self.get_object().needs.select_related("person").order_by(*BY_CLAIM)
        return self.page_of(TopicNeedSerializer, needs)

    @extend_schema(request=NewClassesSerializer, responses={201: AddedClassesSerializer})
    @action(["post"], detail=True)
    def classes(self, request: Request, pk: str) -> Response:
        """Add several classes on the topic."""
        topic, form = self.get_object(), checked(NewClassesForm(self.valid(NewClassesSerializer)))
        added = actions.add_classes(topic, by=self.by, **form.cleaned_data)
        return self.show(AddedClassesSerializer, {"classes": added}, 201)

    @extend_schema(request=None, responses={202: JobSerializer})
    @action(["post"], detail=True)
    def form(self, request: Request, pk: str) -> Response:
        """Propose who goes to which of the classes that have not started. Nobody is told yet."""
        return self.show(JobSerializer, actions.start_forming(self.get_object(), by=self.by), 202)

    @extend_schema(request=SendingSerializer, responses={202: JobSerializer})
    @action(["post"], detail=True)
    def send(self, request: Request, pk: str) -> Response:
        """Invite everyone who has a seat in the proposal."""
        proposals = ClassProposal.objects.filter(demand=self.get_object())
        proposal = proposals.filter(pk=self.valid(SendingSerializer)["proposal"]).first()
        if proposal is None:
            raise Refused(_("A newer proposal has replaced this one."))
        return self.show(JobSerializer, actions.send(proposal, by=self.by), 202)


class PlacementSerializer(Strict, serializers.ModelSerializer):
    person = MentionSerializer(read_only=True)
    placed_in = Visible(
        source="klass", queryset=Class.objects.all(), allow_null=True, help_text="A class, or null for none."
    )

    class Meta:
        model = Placement
        fields = ["id", "person", "placed_in", "state", "note", "degree", "since"]
        read_only_fields = ["state", "note", "degree", "since"]


class Placements(ListModelMixin, Resource):
    """Who would go to which class, by the topic's latest proposal."""

    roles = (Role.HR,)
    serializer_class = PlacementSerializer
    filterset_fields = ["state"]
    search_fields = ["person__name", "person__department"]

    def get_queryset(self) -> QuerySet[Placement]:
        if getattr(self, "swagger_fake_view", False):
            return Placement.objects.none()
        topic = get_object_or_404(Demand.objects.visible_to(self.by), pk=self.kwargs["topic_id"])
        return Placement.objects.filter(proposal__demand=topic).select_related("person")

    def update(self, request: Request, topic_id: str, pk: str) -> Response:
        """Move someone to another class, or take them out, before the invitations are sent."""
        placement = self.get_object()
        actions.place(placement, self.valid(PlacementSerializer)["klass"], by=self.by)
        return self.show(PlacementSerializer, placement)
