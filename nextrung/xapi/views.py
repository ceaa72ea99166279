import base64
import re
from typing import Any

from django.http import Http404
from django.utils.translation import gettext as _
from rest_framework.exceptions import NotAuthenticated
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.request import Request
from rest_framework.response import Response

from core.access import Role
from core.errors import NotAllowed, Refused
from lms.models import Person
from nextrung.api import tokens
from nextrung.api.frame import payloads
from nextrung.api.frame.errors import failure
from nextrung.api.frame.policies import BearerToken
from nextrung.api.frame.views import ApiView
from nextrung.xapi.reading import Said, read_id, read_statement
from nextrung.xapi.storing import Conflict, store

VERSION = "1.0.3"
VERSION_HEADER = "X-Experience-API-Version"
MAX_BATCH = 500


class BearerOrBasic(BearerToken):
    """Most senders can only be given a user name and a password. The token is then the password."""

    def authenticate(self, request: Request) -> tuple[Person, None]:
        scheme, _space, encoded = request.headers.get("Authorization", "").strip().partition(" ")
        if scheme.lower() != "basic":
            return super().authenticate(request)
        try:
            secret = base64.b64decode(encoded).decode(errors="replace").rpartition(":")[2]
        except ValueError:
            secret = ""
        if person := tokens.person_for(secret.strip()):
            return person, None
        raise NotAuthenticated(_("The password must be an API token that is still valid."))


class AlwaysJson(BaseContentNegotiation):
    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


class XapiView(ApiView):
    authentication_classes = (BearerOrBasic,)
    content_negotiation_class = AlwaysJson
    roles = tuple(Role)
    schema = None

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, Conflict | NotAllowed):
            return failure(409 if isinstance(exc, Conflict) else 403, exc)
        return super().handle_exception(exc)

    def finalize_response(self, request: Request, response: Any, *args: Any, **kwargs: Any) -> Any:
        response[VERSION_HEADER] = VERSION
        if response.status_code == 401:
            # Some clients send their password only when asked for it in this way.
            response["WWW-Authenticate"] = 'Basic realm="xAPI"'
        return super().finalize_response(request, response, *args, **kwargs)


class About(XapiView):
    authentication_classes = permission_classes = throttle_classes = ()  # type: ignore[assignment]

    def get(self, request: Request) -> Response:
        return Response({"version": [VERSION]})


class Statements(XapiView):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if not re.fullmatch(r"1\.0(\.\d+)?", request.headers.get(VERSION_HEADER, "").strip()):
            raise Refused(
                _("Send the header “%(name)s: %(value)s”.") % {"name": VERSION_HEADER, "value": VERSION}
            )

    def put(self, request: Request) -> Response:
        ident = read_id(request.query_params.get("statementId"), "statementId")
        body = _body(request)
        if isinstance(body, dict) and body.get("id") is None:
            body["id"] = str(ident)
        if (said := read_statement(body)).id != ident:
            raise Refused(_("The statement's id differs from statementId."))
        store([said], by=self.by)
        return Response(status=204)

    def post(self, request: Request) -> Response:
        body = _body(request)
        batch = _read_batch(body) if isinstance(body, list) else [read_statement(body)]
        store(batch, by=self.by)
        return Response([str(said.id) for said in batch])


class Nowhere(XapiView):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        raise Http404


def _body(request: Request) -> Any:
    if request.content_type.lower().startswith("multipart/"):
        raise Refused(_("Attachments are not taken. Send the statements alone, as JSON."))
    return payloads.read_json(request._request)


def _read_batch(statements: list[Any]) -> list[Said]:
    if len(statements) > MAX_BATCH:
        raise payloads.TooLarge(_("Send at most %(most)s statements at a time.") % {"most": MAX_BATCH})
    batch = []
    for place, statement in enumerate(statements, start=1):
        try:
            batch.append(read_statement(statement))
        except Refused as refusal:
            raise Refused(_("Statement %(place)s: %(why)s") % {"place": place, "why": refusal}) from None
    return batch
