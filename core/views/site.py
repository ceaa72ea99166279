from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.core.cache import cache
from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect

from core import stamps
from core.access import Role, actor, allow
from core.registry import Section, navigation_for

WORK = ((Role.HR, Section.COMPANY), (Role.MANAGER, Section.TEAM), (Role.TEACHER, Section.TEACH))


@allow(*Role)
def home(request: HttpRequest) -> HttpResponse:
    """The first page of the part of the menu where this user's work lies."""
    user = actor(request)
    items = navigation_for(user)
    section = next((section for role, section in WORK if user.has_role(role)), None)
    return redirect(next((item for item in items if item.section == section), items[0]).url_name)


@login_not_required
def health(request: HttpRequest) -> HttpResponse:
    try:
        stamps.read()
    except (DatabaseError, InterfaceError):
        return JsonResponse({"status": "database unreachable"}, status=503)
    # Still 200: pages work without Redis, and a load balancer must not take every machine out.
    if settings.REDIS_URL and not cache.is_reachable():  # type: ignore[attr-defined]
        return JsonResponse({"status": "redis unreachable"})
    return JsonResponse({"status": "ok"})
