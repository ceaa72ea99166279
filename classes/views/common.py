from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.http import url_has_allowed_host_and_scheme

from classes.models import Class
from core.access import actor, ensure
from core.widgets import ids_among


def visible_class(request: HttpRequest, pk: int) -> Class:
    return get_object_or_404(Class.objects.visible_to(actor(request)).with_topics(), pk=pk)


def managed_class(request: HttpRequest, pk: int) -> Class:
    klass = visible_class(request, pk)
    ensure(klass.editable_by(actor(request)))
    return klass


def tabs(request: HttpRequest, klass: Class) -> dict[str, object]:
    """What `class_base.html` needs."""
    by = actor(request)
    mine = klass.memberships.filter(person=by.pk).first()
    is_member = bool(mine and mine.state == mine.State.MEMBER)
    return {"klass": klass, "mine": mine, "is_member": is_member, "manages": klass.editable_by(by)}


def posted_id(request: HttpRequest, name: str) -> int:
    if ids := ids_among(request.POST.getlist(name)):
        return ids[0]
    raise Http404


def back(request: HttpRequest, otherwise: str) -> HttpResponse:
    """To the page that the button was on."""
    came_from = request.headers.get("Referer", "")
    return redirect(
        came_from if url_has_allowed_host_and_scheme(came_from, {request.get_host()}) else otherwise
    )
