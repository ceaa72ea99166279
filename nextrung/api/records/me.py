from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from core import notices
from core.access import Role
from lms.privacy.download import everything_about
from nextrung.api.frame.shapes import Strict
from nextrung.api.frame.views import ApiView
from nextrung.api.records.base import id_of


class MeSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    ident = serializers.CharField()
    name = serializers.CharField()
    email = serializers.CharField(allow_null=True)
    department = serializers.CharField(allow_blank=True)
    manager = id_of("manager", allow_null=True)
    profile = id_of("profile", allow_null=True, help_text="The target role.")
    provider = id_of("provider", allow_null=True)
    roles = serializers.ListField(child=serializers.ChoiceField([role.value for role in Role]))
    daily_email = serializers.BooleanField()


class DailyEmailSerializer(Strict):
    daily_email = serializers.BooleanField(help_text="Whether unread notices are emailed once a day.")


class Me(ApiView):
    """Whose token this is, and which roles it carries."""

    roles = tuple(Role)
    serializer_class = MeSerializer

    def get(self, request: Request) -> Response:
        held = [role.value for role in Role if self.by.has_role(role)]
        more = {"roles": held, "daily_email": notices.wants_digest(self.by)}
        return self.show(MeSerializer, vars(self.by) | more)

    @extend_schema(request=DailyEmailSerializer)
    def patch(self, request: Request) -> Response:
        if values := self.valid(DailyEmailSerializer, partial=True):
            notices.choose_digest(values["daily_email"], by=self.by)
        return self.get(request)


class MyData(ApiView):
    """All that is held about the caller."""

    roles = tuple(Role)

    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> Response:
        return Response(everything_about(self.by, by=self.by))
