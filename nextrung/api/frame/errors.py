"""Every failure in one shape: {"error": {"code", "message", "fields"}}."""

import logging
from collections.abc import Iterator
from typing import Any

from django import db
from django.conf import settings
from django.core import exceptions as django
from django.core.signals import got_request_exception
from django.db.models import ProtectedError, RestrictedError
from django.http import Http404, UnreadablePostError
from django.utils.translation import gettext as _
from rest_framework import exceptions
from rest_framework.fields import get_error_detail
from rest_framework.response import Response

from core import outages
from core.errors import NotAllowed, Refused
from nextrung.api.frame.payloads import TooLarge

CODES = {
    400: "invalid",
    401: "not_authenticated",
    403: "not_allowed",
    404: "not_found",
    405: "method_not_allowed",
    409: "conflict",
    412: "changed_meanwhile",
    413: "too_large",
    415: "unsupported_media_type",
    429: "too_many_requests",
    500: "server_error",
    503: "unavailable",
}
WHOLE_REQUEST = ("non_field_errors", django.NON_FIELD_ERRORS)

logger = logging.getLogger(__name__)


class ChangedMeanwhile(Refused):
    """Answered with 412."""


def failure(status: int, message: object, fields: Any = None, headers: Any = None) -> Response:
    error = {"code": CODES.get(status, "invalid"), "message": str(message), "fields": fields or {}}
    return Response({"error": error}, status, headers=headers, exception=True)


def answer(problem: Exception, context: dict[str, Any]) -> Response:
    match problem:
        case NotAllowed() | django.PermissionDenied() | exceptions.PermissionDenied():
            return failure(403, _("You do not have the right to do this."))
        case Http404() | django.ObjectDoesNotExist():
            return failure(404, _("There is nothing here, or nothing that you may see."))
        case TooLarge():
            return failure(413, problem)
        case ChangedMeanwhile():
            return failure(412, problem)
        case Refused():
            return failure(400, problem)
        case django.ValidationError():
            return _invalid(get_error_detail(problem))
        case exceptions.ValidationError():
            return _invalid(problem.detail)
        case exceptions.APIException():
            return failure(problem.status_code, problem.detail, headers=_headers(problem))
        case django.RequestDataTooBig() | django.TooManyFieldsSent() | django.TooManyFilesSent():
            return failure(413, _form_limits())
        case django.SuspiciousOperation() | django.BadRequest() | UnreadablePostError():
            return failure(400, _("The request could not be read."))
        case OverflowError() | db.DataError():
            return failure(400, _("A number, date or text is beyond what can be stored."))
        case ProtectedError() | RestrictedError():
            return failure(409, _("Other records refer to this one, so it cannot be deleted."))
        case db.IntegrityError():
            logger.warning("An API write broke a constraint in %s", type(context["view"]).__name__)
            return failure(409, _("This clashes with another record, so nothing was saved."))
    logger.error("An API request failed in %s", type(context["view"]).__name__, exc_info=problem)
    got_request_exception.send(sender=None, request=context["request"]._request)
    if outage := outages.explain(problem):
        return failure(503, outage, headers={"Retry-After": str(outages.RETRY_AFTER_SECONDS)})
    return failure(500, _("Something went wrong on our side. The server's log has the details."))


def _form_limits() -> str:
    return _("A request can hold at most %(files)s files, %(fields)s fields and %(mb)g MB of text.") % {
        "files": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
        "fields": settings.DATA_UPLOAD_MAX_NUMBER_FIELDS,
        "mb": settings.DATA_UPLOAD_MAX_MEMORY_SIZE / 2**20,
    }


def _headers(problem: exceptions.APIException) -> dict[str, str]:
    if problem.status_code == 401:
        return {"WWW-Authenticate": "Bearer"}
    wait = getattr(problem, "wait", None)
    return {"Retry-After": f"{wait:.0f}"} if wait else {}


def _invalid(detail: Any) -> Response:
    fields: dict[str, list[str]] = {}
    for path, message in _flattened(detail, ()):
        fields.setdefault(".".join(path), []).append(message)
    said = [f"{name}: {text}" if name else text for name, texts in fields.items() for text in texts]
    fields.pop("", None)
    return failure(400, " ".join(said[:5]), fields)


def _flattened(detail: Any, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], str]]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            yield from _flattened(inner, path if name in WHOLE_REQUEST else (*path, str(name)))
    elif isinstance(detail, list):
        for position, inner in enumerate(detail):
            yield from _flattened(inner, path if isinstance(inner, str) else (*path, str(position)))
    else:
        yield path, str(detail)
