from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.defaults import page_not_found
from django_htmx.http import HttpResponseClientRefresh

from core.errors import NotAllowed, Refused


class RefusalMiddleware(MiddlewareMixin):
    """Shows a refusal that the view left to us, so that a button's view is only its action."""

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
