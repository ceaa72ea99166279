from django.http import HttpRequest
from django.template.loader import render_to_string

from core.access import Role, actor
from lms.models import Person
from nextrung.accounts.actions import has_two_step
from nextrung.accounts.models import SignOnLink


def sign_in_panel(request: HttpRequest, person: Person) -> str:
    if not actor(request).has_role(Role.ADMIN):
        return ""
    two_step = person.pk != request.user.pk and has_two_step(person)
    linked = SignOnLink.objects.filter(person=person).exists()
    if not (two_step or linked):
        return ""
    return render_to_string(
        "account/panel.html", {"person": person, "two_step": two_step, "linked": linked}, request
    )
