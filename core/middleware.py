import sys

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.defaults import page_not_found, server_error
from django_htmx.http import HttpResponseClientRefresh

from core import outages
from core.errors import NotAllowed, Refused
from core.tables.limits import MAX_BYTES, MAX_REQUEST_BYTES

FOR_PROGRAMS = ("/api/", "/xapi/", "/scim/")


def fault_page(request: HttpRequest) -> HttpResponse:
    """The `handler500`. Unlike a middleware, it also sees a fault in loading or saving the session."""
    reason = outages.explain(sys.exception())
    if reason is None:
        return server_error(request)
    response = _turn_away(request, 503, "unavailable", reason)
    response["Retry-After"] = outages.RETRY_AFTER_SECONDS
    return response


def _turn_away(request: HttpRequest, status: int, code: str, reason: str) -> HttpResponse:
    if request.path.startswith(FOR_PROGRAMS):
        return JsonResponse({"error": {"code": code, "message": reason, "fields": {}}}, status=status)
    # Without the request, so that the page needs neither the session nor the database.
    page = render_to_string("503.html" if status == 503 else "refused.html", {"reason": reason, "user": None})
    return HttpResponse(page, status=status)


class RefusalMiddleware(MiddlewareMixin):
    """Shows a refusal that the view left to us, so that a button's view is only its action."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        # Before the CSRF check copies the body to disk: gunicorn sets no limit of its own.
        length = request.headers.get("Content-Length", "")
        if length.isdecimal() and float(length) > MAX_REQUEST_BYTES:
            reason = _("The upload is larger than the limit of %(most)s MB. Split it into several files.")
            return _turn_away(request, 413, "too_large", reason % {"most": MAX_BYTES >> 20})
        return None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, NotAllowed):
            return page_not_found(request, exception)
        if not isinstance(exception, Refused):
            return None
        came_from = request.headers.get("Referer", "")
        if request.method == "POST" and url_has_allowed_host_and_scheme(came_from, {request.get_host()}):
            messages.error(request, str(exception))
            return HttpResponseClientRefresh() if "HX-Request" in request.headers else redirect(came_from)
        return render(request, "refused.html", {"reason": exception}, status=400)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # htmx would follow the redirect and paste the sign-in page into a fragment.
        signed_out = hasattr(request, "user") and not request.user.is_authenticated
        if "HX-Request" in request.headers and response.status_code == 302 and signed_out:
            return HttpResponseClientRefresh()
        return response
