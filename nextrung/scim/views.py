import re
from typing import Any

from django.http import Http404
from django.urls import reverse
from django.utils.translation import gettext as _
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from core.access import Role
from core.errors import NotAllowed, Refused
from lms.models import Person
from nextrung.api.frame import payloads
from nextrung.api.frame.views import ApiView
from nextrung.scim import discovery, provisioning
from nextrung.scim.changes import read_patch, read_user
from nextrung.scim.errors import Invalid
from nextrung.scim.users import filtered, shown, users, with_id
from nextrung.xapi.views import AlwaysJson

MESSAGES = "urn:ietf:params:scim:api:messages:2.0"


class ScimJson(JSONRenderer):
    media_type = "application/scim+json"


class ScimView(ApiView):
    renderer_classes = (ScimJson,)
    content_negotiation_class = AlwaysJson
    roles = (Role.HR,)
    schema = None

    def handle_exception(self, exc: Exception) -> Response:
        response = super().handle_exception(exc)
        detail = str(exc) if isinstance(exc, NotAllowed) else response.data["error"]["message"]
        response.status_code = exc.status if isinstance(exc, Invalid) else response.status_code
        response.data = {
            "schemas": [f"{MESSAGES}:Error"],
            "status": str(response.status_code),
            "detail": detail,
        }
        if isinstance(exc, Invalid) or response.status_code == 400:
            response.data["scimType"] = getattr(exc, "scim_type", "invalidValue")
        return response

    def body(self) -> dict[str, Any]:
        try:
            body = payloads.read_json(self.request._request)
        except payloads.TooLarge:
            raise
        except Refused as refusal:
            raise Invalid(str(refusal), "invalidSyntax") from None
        if not isinstance(body, dict):
            raise Invalid(_("The body must be a JSON object."), "invalidSyntax")
        return body

    def user(self, person: Person) -> dict[str, Any]:
        return shown(person, self.request.build_absolute_uri(reverse("scim:users")))


class Users(ScimView):
    def get(self, request: Request) -> Response:
        people = filtered(request.query_params.get("filter", "").strip())
        start = max(self._number("startIndex", 1), 1)
        count = min(max(self._number("count", 100), 0), discovery.MAX_RESULTS)
        return _listed(list(map(self.user, people[start - 1 : start - 1 + count])), people.count(), start)

    def post(self, request: Request) -> Response:
        user = self.user(provisioning.create(read_user(self.body()), by=self.by))
        return Response(user, 201, headers={"Location": user["meta"]["location"]})

    def _number(self, name: str, default: int) -> int:
        text = self.request.query_params.get(name) or str(default)
        if not re.fullmatch("-?[0-9]{1,12}", text):
            raise Invalid(_("%(name)s must be a whole number.") % {"name": name})
        return int(text)


class User(ScimView):
    def get(self, request: Request, ident: str) -> Response:
        return Response(self.user(users().get(with_id(ident))))

    def put(self, request: Request, ident: str) -> Response:
        return Response(self.user(provisioning.change(ident, read_user(self.body()), whole=True, by=self.by)))

    def patch(self, request: Request, ident: str) -> Response:
        return Response(self.user(provisioning.change(ident, read_patch(self.body()), by=self.by)))

    def delete(self, request: Request, ident: str) -> Response:
        provisioning.delete(ident, by=self.by)
        return Response(status=204)


class Config(ScimView):
    def get(self, request: Request) -> Response:
        return Response(discovery.CONFIG)


class Described(ScimView):
    """A fixed list of resources, or one of them."""

    resources: Any = ()

    def get(self, request: Request, ident: str | None = None) -> Response:
        if ident is None:
            return _listed(self.resources, len(self.resources))
        for resource in self.resources:
            if resource["id"] == ident:
                return Response(resource)
        raise Http404


class Nowhere(ScimView):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        raise Http404


def _listed(resources: list[Any], total: int, start: int = 1) -> Response:
    counts = {"totalResults": total, "startIndex": start, "itemsPerPage": len(resources)}
    return Response({"schemas": [f"{MESSAGES}:ListResponse"], **counts, "Resources": resources})
