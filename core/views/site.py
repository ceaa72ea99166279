from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect

from core import stamps
from core.access import Role, actor, allow
from core.registry import navigation_for


@allow(*Role)
def home(request: HttpRequest) -> HttpResponse:
    return redirect(navigation_for(actor(request))[0].url_name)


@login_not_required
def health(request: HttpRequest) -> HttpResponse:
    try:
        stamps.read()
    except DatabaseError:
        return JsonResponse({"status": "database unreachable"}, status=503)
    return JsonResponse({"status": "ok"})
