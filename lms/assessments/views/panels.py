"""An open assessment, on the pages of others."""

from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string

from lms.models import Assessment, Person


def person_panel(request: HttpRequest, person: Person) -> str:
    waiting = Assessment.objects.filter(person=person, reviewed_on=None, round__closed_on=None)
    if not (person.is_active and (assessment := waiting.select_related("round").first())):
        return ""
    context = {"assessment": assessment, "is_own": person.pk == request.user.pk}
    return render_to_string("lms/assessments/panel.html", context)


def plan_panel(request: HttpRequest, plan: Any) -> str:
    return person_panel(request, plan.person) if plan.person.pk == request.user.pk else ""
