"""The frame's rules, in the form that Django REST framework asks for."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import authentication, exceptions, negotiation, parsers, permissions, throttling
from rest_framework.request import Request

from core.errors import Refused
from lms.models import Person
from nextrung.api import tokens
from nextrung.api.frame import payloads, rate


class BearerToken(authentication.BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Person, None]:
        secret = tokens.presented(request)
        if not secret:
            raise exceptions.NotAuthenticated(_("Send an API token in the header “Authorization: Bearer …”."))
        person = tokens.person_for(secret)
        if person is None:
            raise exceptions.NotAuthenticated(_("This token is unknown, has expired or was revoked."))
        return person, None

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class HasRole(permissions.BasePermission):
    def has_permission(self, request: Any, view: Any) -> bool:
        return request.user.has_role(*view.roles_for(request.method))


class RateLimit(throttling.BaseThrottle):
    def allow_request(self, request: Any, view: Any) -> bool:
        self.seconds = rate.seconds_to_wait(request.user.pk)
        return not self.seconds

    def wait(self) -> int:
        return self.seconds


class AnyAccept(negotiation.DefaultContentNegotiation):
    """Each address has one kind of answer, so asking for CSV or HTML is no reason to refuse."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> tuple[Any, str]:
        return renderers[0], renderers[0].media_type


class BoundedJSON(parsers.JSONParser):
    def parse(self, stream: Any, media_type: str | None = None, parser_context: Any = None) -> Any:
        data = payloads.read_json(stream)
        if not isinstance(data, dict):
            raise Refused(_("The body must be a JSON object."))
        return data


class CheckedMultiPart(parsers.MultiPartParser):
    """For the views that take a file."""

    def parse(self, stream: Any, media_type: str | None = None, parser_context: Any = None) -> Any:
        parsed = super().parse(stream, media_type, parser_context)
        check_fields(parsed.data)
        return parsed


def check_fields(fields: Any) -> None:
    for name, values in fields.lists():
        payloads.check_text("".join([name, *values]))
