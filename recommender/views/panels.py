"""Ways into a plan from the pages of people and profiles."""

from django.http import HttpRequest
from django.template.loader import render_to_string

from lms.models import Person, Profile


def person_panel(request: HttpRequest, person: Person) -> str:
    if person.profile is None or person.profile.retired:
        return ""
    return render_to_string("recommender/person_panel.html", {"person": person, "user": request.user})


def profile_panel(request: HttpRequest, profile: Profile) -> str:
    if profile.retired:
        return ""
    return render_to_string("recommender/profile_panel.html", {"profile": profile, "user": request.user})
