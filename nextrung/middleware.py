"""What happens to a request before Django's own middleware sees it."""

import logging
import time
from collections.abc import Callable
from ipaddress import IPv4Address, IPv6Address, ip_address

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from core.views.site import health

View = Callable[[HttpRequest], HttpResponse]

logger = logging.getLogger("nextrung.requests")


def entrance(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        # A load balancer asks by IP address and without TLS, which would be refused or redirected.
        if request.path_info == "/healthz":
            return health(request)
        _apply_forwarded(request)
        began = time.monotonic()
        response = get_response(request)
        if not request.path.startswith(settings.STATIC_URL):
            took = round(1000 * (time.monotonic() - began))
            details = {"request": request, "status_code": response.status_code, "milliseconds": took}
            logger.info("Request", extra=details)
        return response

    return middleware


def _apply_forwarded(request: HttpRequest) -> None:
    """Take the client's address and scheme from a trusted proxy, and leave no claim for others to read."""
    hops = request.META.pop("HTTP_X_FORWARDED_FOR", "").split(",")
    scheme = request.META.pop("HTTP_X_FORWARDED_PROTO", "").split(",")[-1].strip().lower()
    if not _is_proxy(_address(request.META.get("REMOTE_ADDR", ""))):
        return
    if scheme in ("http", "https"):
        request.META["wsgi.url_scheme"] = scheme
    # Each proxy appends its peer. Whatever stands left of the first stranger is the stranger's own word.
    while hops and (address := _address(hops.pop())):
        request.META["REMOTE_ADDR"] = str(address)
        if not _is_proxy(address):
            break


def _address(text: str) -> IPv4Address | IPv6Address | None:
    text = text.strip()
    if text.startswith("[") or text.count(":") == 1:  # some proxies add the port
        text = text[1:].partition("]")[0] if text.startswith("[") else text.partition(":")[0]
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _is_proxy(address: IPv4Address | IPv6Address | None) -> bool:
    return address is not None and any(address in network for network in settings.TRUSTED_PROXIES)
