"""What the pickers suggest."""

from typing import Any

from django.db.models.functions import Length
from django.http import HttpRequest, JsonResponse
from django.utils.text import Truncator

from core.access import Role, actor, allow
from core.widgets import lookup, matches, option
from lms.forms.fields import rung_option
from lms.forms.profiles import STACKED
from lms.models import ECF, Competence, LearningObject, Person, Profile, Provider, Tag

COMPETENCE_FIELDS = ("name", "code", "framework__slug")


def by_name(row: Provider | Tag) -> dict[str, Any]:
    return option(row, value=row.name)


@allow(Role.EMPLOYEE)
def people(request: HttpRequest) -> JsonResponse:
    rows = Person.objects.visible_to(actor(request)).active()
    return lookup(
        request, rows, "name", "email", "ident", describe=lambda row: option(row, note=row.email or row.ident)
    )


@allow(Role.EMPLOYEE)
def profiles(request: HttpRequest) -> JsonResponse:
    return lookup(request, Profile.objects.visible_to(actor(request)).filter(retired=False), "name")


@allow(Role.EMPLOYEE)
def providers(request: HttpRequest, named: bool = False) -> JsonResponse:
    rows = Provider.objects.visible_to(actor(request))
    return lookup(request, rows, "name", "key", describe=by_name if named else option)


@allow(Role.EMPLOYEE, Role.PROVIDER)
def tags(request: HttpRequest, named: bool = False) -> JsonResponse:
    # Shortest first, or "C" and "R" could never be found among the tags that contain them.
    rows = Tag.objects.order_by(Length("key"), "key")
    return lookup(request, rows, "name", "key", describe=by_name if named else option)


@allow(Role.EMPLOYEE)
def learning_objects(request: HttpRequest) -> JsonResponse:
    rows = (
        LearningObject.objects.visible_to(actor(request)).filter(retired=False).prefetch_related("provider")
    )
    return lookup(request, rows, "title", describe=lambda row: option(row, note=row.provider.name))


@allow(Role.EMPLOYEE)
def competences(request: HttpRequest) -> JsonResponse:
    def describe(row: Competence) -> dict[str, Any]:
        text = f"{Truncator(row.name).chars(160)} ({row.reference})"
        return option(row, text=text, levels=row.levels, stacked=row.reference in STACKED)

    rows = Competence.objects.visible_to(actor(request)).filter(retired=False)
    return lookup(request, rows, *COMPETENCE_FIELDS, describe=describe)


@allow(Role.EMPLOYEE, Role.PROVIDER)
def rungs(request: HttpRequest) -> JsonResponse:
    rows = Competence.objects.filter(retired=False)
    if not actor(request).has_role(Role.EMPLOYEE):
        rows = rows.filter(framework__slug=ECF)
    found = [rung_option(row, n) for row in matches(request, rows, *COMPETENCE_FIELDS) for n in row.levels]
    return JsonResponse({"options": [{"value": value, "text": text} for value, text in found]})
