"""A provider's own offers."""

import hashlib
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from core import bulk
from core.access import Role
from lms.models import ECF, Company, Competence, LearningObject, Submission
from lms.offers import actions, values
from lms.offers.shelf import FEW, Shelf
from nextrung.api.frame.lists import Search
from nextrung.api.frame.shapes import Strict
from nextrung.api.frame.views import Resource
from nextrung.api.records.base import Shape, Values, tag_names

STATES = ("published", "withdrawn", "retired_by_hr", "unpublished")
REVIEWS = ("none", "waiting", "rejected")


def _ecf() -> QuerySet[Competence]:
    return Competence.objects.filter(framework__slug=ECF)


class OfferRungSerializer(Strict):
    code = serializers.CharField(help_text="Of an e-CF competence, such as B.3.")
    level = serializers.IntegerField()


class OfferSerializer(Shape):
    ident = serializers.CharField(max_length=255, required=False, help_text="Your own id for the offer.")
    rungs = serializers.ListField(child=OfferRungSerializer(), required=False, max_length=values.MAX_MARKS)
    taught = tag_names(help_text="Tags that it teaches.")
    used = tag_names(help_text="Tags that it only uses.")
    state = serializers.ChoiceField(STATES, read_only=True)
    review = serializers.ChoiceField(REVIEWS, read_only=True, help_text="Of the values shown here.")
    rejection = serializers.CharField(read_only=True)

    class Meta:
        model = LearningObject
        fields = ["ident", "state", "review", "rejection", *values.FIELDS, *values.MARKS]

    def validate_rungs(self, rungs: list[Values]) -> list[tuple[int, int]]:
        known = dict(_ecf().values_list("code", "pk"))
        if any(rung.get("code") not in known or "level" not in rung for rung in rungs):
            raise ValidationError(_("Each needs the code of an e-CF competence, such as B.3, and a level."))
        return [(known[rung["code"]], rung["level"]) for rung in rungs]

    def validate_language(self, language: str) -> str:
        return language.lower()


def _shown(shelf: Shelf, ident: str) -> Values:
    stored, submission = shelf.published.get(ident), shelf.submissions.get(ident)
    state = "published" if stored else "unpublished"
    if stored and stored["retired"]:
        state = "retired_by_hr" if values.retired_by_hr(stored) else "withdrawn"
    rejection = submission.rejection if submission else ""
    draft = shelf.draft(ident)
    return draft | {
        "ident": ident,
        "state": state,
        "review": "rejected" if rejection else "waiting" if submission else "none",
        "rejection": rejection,
        "rungs": [
            {"code": shelf.cleaner.competences[pk].code, "level": n} for pk, n in sorted(draft["rungs"])
        ],
        **{name: sorted(draft[name]) for name in values.TAGS},
    }


BY_IDENT = extend_schema(parameters=[OpenApiParameter("ident", str, "path")])


class Offers(Resource):
    """A provider's offers, by its own ids, each as it will be once approved.

    Unless HR trusts the provider, a new offer or a change waits for review before learners see it.
    """

    roles = (Role.PROVIDER,)
    versioned = True
    serializer_class = OfferSerializer
    queryset = LearningObject.objects.none()
    lookup_field = "ident"
    lookup_value_regex = ".+"
    search_fields = ["title", "ident"]

    def list(self, request: Request) -> Response:
        sources: Any = (actions.offers_of(self.by), Submission.objects.visible_to(self.by))
        published, submitted = (
            Search().filter_queryset(request, rows, self).order_by().values_list("ident", flat=True)
            for rows in sources
        )
        idents = self.paginate_queryset(published.union(submitted).order_by("ident")) or []
        provider, offers = actions.provider_of(self.by), []
        for some in bulk.batches(idents, FEW):
            shelf = Shelf(provider, some)
            offers += [_shown(shelf, ident) for ident in some]
        return self.get_paginated_response(self.get_serializer(offers, many=True).data)

    @BY_IDENT
    def retrieve(self, request: Request, ident: str) -> Response:
        return self._one(self._stored(ident))

    def create(self, request: Request) -> Response:
        """Add an offer with an `ident` that is new."""
        given = self.valid(OfferSerializer)
        ident = given.pop("ident", "")
        with transaction.atomic():
            if self._held(ident):
                raise ValidationError({"ident": _("You have an offer with this id already.")})
            return self._save(ident, given, 201)

    @BY_IDENT
    @extend_schema(responses={200: OfferSerializer, 201: OfferSerializer})
    def update(self, request: Request, ident: str) -> Response:
        """Add the offer or replace it whole. Sending the same again changes nothing."""
        given = values.blank() | self._given(ident)
        with transaction.atomic():
            offer = self._held(ident)
            self.check_version(offer)
            return self._save(ident, given, 200 if offer else 201)

    @BY_IDENT
    def partial_update(self, request: Request, ident: str) -> Response:
        """Change the values that are sent."""
        self._stored(ident)
        given = self._given(ident, partial=True)
        with transaction.atomic():
            self.check_version(self._held(ident))
            return self._save(ident, given, 200)

    @BY_IDENT
    def destroy(self, request: Request, ident: str) -> Response:
        """Withdraw the offer at once, with whatever waits for review."""
        self._stored(ident)
        with transaction.atomic():
            self.check_version(self._held(ident))
            actions.withdraw_offer(ident, by=self.by)
        return Response(status=204)

    def version_of(self, record: Any) -> str:
        return hashlib.sha256(repr(record).encode()).hexdigest()[:16]

    def _given(self, ident: str, **options: Any) -> Values:
        given = self.valid(OfferSerializer, **options)
        if given.pop("ident", ident) != ident:
            raise ValidationError({"ident": _("This is not the id in the address.")})
        return given

    def _found(self, ident: str) -> Values | None:
        shelf = Shelf(actions.provider_of(self.by), [ident])
        return _shown(shelf, ident) if ident in shelf else None

    def _stored(self, ident: str) -> Values:
        if offer := self._found(ident):
            return offer
        raise Http404

    def _held(self, ident: str) -> Values | None:
        Company.objects.select_for_update().first()  # the lock that every write to offers takes
        return self._found(ident)

    def _save(self, ident: str, given: Values, status: int) -> Response:
        actions.save_offer(ident, given, by=self.by)
        if offer := self._found(ident):
            return self._one(offer, status)
        raise ValidationError({"retired": _("An offer that was never published is removed with DELETE.")})

    def _one(self, offer: Values, status: int = 200) -> Response:
        return Response(
            self.get_serializer(offer).data, status, headers={"ETag": f'"{self.version_of(offer)}"'}
        )


class EcfCompetenceSerializer(Shape):
    levels = serializers.ListField(child=serializers.IntegerField())

    class Meta:
        model = Competence
        fields = ["code", "name", "area", "levels"]


class Ecf(Resource):
    """The competences and levels with which a provider can mark its offers."""

    roles = tuple(Role)
    serializer_class = EcfCompetenceSerializer

    def list(self, request: Request) -> Response:
        return self.page_of(EcfCompetenceSerializer, _ecf())
