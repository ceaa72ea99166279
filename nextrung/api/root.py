"""The ways in: the list of resources, the OpenAPI description, and the answer to an unknown path."""

import json
from functools import cache
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import NoReverseMatch, get_resolver, resolve, reverse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from core.access import Role
from nextrung.api.frame.schema import ERROR, without_inline_flags
from nextrung.api.frame.views import ApiView


class Root(ApiView):
    """The address of each resource that the caller may read."""

    roles = tuple(Role)

    @extend_schema(
        operation_id="root",
        tags=["root"],
        responses={200: {"type": "object", "additionalProperties": {"type": "string", "format": "uri"}}},
    )
    def get(self, request: Request) -> Response:
        found = {
            path.removeprefix(request.path).strip("/"): request.build_absolute_uri(path)
            for path, roles in _readable_paths()
            if path != request.path and self.by.has_role(*roles)
        }
        return Response(dict(sorted(found.items())))


@cache
def _readable_paths() -> list[tuple[str, tuple[Role, ...]]]:
    found = []
    for name in get_resolver().namespace_dict["api"][1].reverse_dict:
        try:
            path = reverse(f"api:{name}")
        except NoReverseMatch:
            continue
        view: Any = resolve(path).func
        if not hasattr(view, "cls"):
            found.append((path, tuple(Role)))
        elif "get" in getattr(view, "actions", dir(view.cls)):
            found.append((path, view.initkwargs.get("roles", view.cls.roles)))
    return found


@extend_schema(exclude=True)
class Nowhere(ApiView):
    roles = tuple(Role)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        raise Http404


@login_not_required
@csrf_exempt
def unknown(request: HttpRequest, rest: str) -> Any:
    """A missing last slash is forgiven in place, since clients drop the body or the token on a redirect."""
    match = resolve(f"/api/{rest}/")
    if match.func is unknown:
        return Nowhere.as_view()(request)
    request.path += "/"
    return match.func(request, *match.args, **match.kwargs)


@login_not_required
@csrf_exempt
@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    """Public, since it describes the program and holds nothing of the company."""
    return HttpResponse(_description(), content_type="application/json")


@login_not_required
@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    return render(request, "api/docs.html")


@cache
def _description() -> str:
    text = JSONRenderer().render(SchemaGenerator().get_schema(public=True))
    described = json.loads(text, object_hook=without_inline_flags)
    described["components"].setdefault("schemas", {})["Error"] = ERROR
    return json.dumps(described)
