from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect

from core import stamps
from core.access import Role, actor, allow
from core.registry import Section, navigation_for

WORK = ((Role.HR, Section.COMPANY), (Role.MANAGER, Section.TEAM))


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
    except DatabaseError:
        return JsonResponse({"status": "database unreachable"}, status=503)
    return JsonResponse({"status": "ok"})
