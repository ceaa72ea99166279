"""The help board. A rating can be given here, and is never given back."""

from django.db.models import Prefetch, QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from classes.actions import help as actions
from classes.models import HelpRequest, Offer, PeerRatings
from classes.models.help import TOP_MARK, share_of
from core.access import Role, ensure
from nextrung.api.classes.seats import InClass
from nextrung.api.frame.shapes import MentionSerializer, Strict
from nextrung.api.frame.views import Resource


class HelpOfferSerializer(serializers.ModelSerializer):
    helper = MentionSerializer()

    class Meta:
        model = Offer
        # Not `helped`, which is the asker's verdict on a colleague.
        fields = ["id", "helper", "note", "at"]


class HelpQuestionSerializer(Strict, serializers.ModelSerializer):
    asker = MentionSerializer(read_only=True)
    offers = HelpOfferSerializer(many=True, read_only=True)

    class Meta:
        model = HelpRequest
        fields = ["id", "asker", "text", "at", "done", "offers"]
        read_only_fields = ["at", "done"]


class OfferingHelpSerializer(Strict):
    note = serializers.CharField(max_length=actions.MAX_NOTE, allow_blank=True, default="")


class ClosingQuestionSerializer(Strict):
    helped = serializers.ListField(
        child=serializers.IntegerField(), default=[], help_text="Ids of the offers that were taken up."
    )


class RatingHelpSerializer(Strict):
    offer = serializers.IntegerField(help_text="One that was taken up.")
    feedback = serializers.IntegerField(min_value=1, max_value=TOP_MARK, help_text="How good the help was.")
    relevance = serializers.IntegerField(min_value=1, max_value=TOP_MARK, help_text="How much it mattered.")


class Questions(ListModelMixin, InClass):
    """The class's help board, open questions first. For its members, whoever runs it and HR."""

    roles = (Role.EMPLOYEE,)
    serializer_class = HelpQuestionSerializer
    filterset_fields = ["done"]
    search_fields = ["text", "asker__name"]

    def get_queryset(self) -> QuerySet[HelpRequest]:
        klass = self.klass()
        ensure(klass.editable_by(self.by) or klass.memberships.members().filter(person=self.by.pk).exists())
        offers = Prefetch("offers", Offer.objects.select_related("helper"))
        return klass.help_requests.select_related("asker").prefetch_related(offers).order_by("done", "-at")

    def create(self, request: Request, class_id: str) -> Response:
        """Ask the class, as a member."""
        asked = actions.ask_for_help(self.klass(), self.valid(HelpQuestionSerializer)["text"], by=self.by)
        return self.show(HelpQuestionSerializer, asked, 201)

    @extend_schema(request=OfferingHelpSerializer, responses=HelpOfferSerializer)
    @action(["post"], detail=True)
    def offer(self, request: Request, class_id: str, pk: str) -> Response:
        """Offer to help with another member's question."""
        made = actions.offer_help(self.get_object(), by=self.by, **self.valid(OfferingHelpSerializer))
        return self.show(HelpOfferSerializer, made)

    @extend_schema(request=ClosingQuestionSerializer)
    @action(["post"], detail=True)
    def done(self, request: Request, class_id: str, pk: str) -> Response:
        """Close one's own question."""
        asked, helped = self.get_object(), set(self.valid(ClosingQuestionSerializer)["helped"])
        actions.mark_done(asked, [offer for offer in asked.offers.all() if offer.pk in helped], by=self.by)
        return self.show(HelpQuestionSerializer, self.get_object())

    @extend_schema(request=RatingHelpSerializer, responses={204: None})
    @action(["post"], detail=True)
    def rate(self, request: Request, class_id: str, pk: str) -> Response:
        """Rate, once, help that one took up. Nobody is ever shown the rating."""
        asked, given = self.get_object(), self.valid(RatingHelpSerializer)
        offer = get_object_or_404(asked.offers, pk=given.pop("offer"))
        actions.rate_help(offer, by=self.by, **{name: share_of(mark) for name, mark in given.items()})
        return Response(status=204)


class PeerRatingsSerializer(Strict):
    enabled = serializers.BooleanField()


class RatingsSwitch(Resource):
    roles = (Role.EMPLOYEE,)
    write_roles = (Role.HR,)

    @extend_schema(responses=PeerRatingsSerializer)
    @action(detail=False, url_path="peer-ratings")
    def peer_ratings(self, request: Request) -> Response:
        """Whether help can be rated."""
        return self.show(PeerRatingsSerializer, {"enabled": PeerRatings.are_on()})

    @extend_schema(request=PeerRatingsSerializer, responses=PeerRatingsSerializer)
    @peer_ratings.mapping.put
    def switch(self, request: Request) -> Response:
        """Switch peer ratings on or off. Off, trust is forgotten and the ratings are kept."""
        given = self.valid(PeerRatingsSerializer)
        actions.switch_peer_ratings(given["enabled"], by=self.by)
        return self.show(PeerRatingsSerializer, given)

    @extend_schema(responses={204: None})
    @peer_ratings.mapping.delete
    def erase(self, request: Request) -> Response:
        """Erase every peer rating for good. Switch them off first."""
        actions.erase_ratings(by=self.by)
        return Response(status=204)
