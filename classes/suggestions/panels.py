from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string

from classes.forming.topics import wants
from classes.models import Class
from classes.suggestions.for_learners import Suggestion, suggest, suggested_classes
from classes.suggestions.for_managers import ranked_requests
from lms.access import me
from recommender.api import Plan
from recommender.views.plans import StepInPlan

SHOWN_AT_FIRST = 3


def directory_panel(request: HttpRequest, _subject: Any) -> str:
    found = suggested_classes(me(request))
    return _render(request, "directory", found[:SHOWN_AT_FIRST], more=found[SHOWN_AT_FIRST:])


def step_panel(request: HttpRequest, entry: StepInPlan) -> str:
    found = _for_plan(request, entry.plan)
    return _render(request, "step", [each for each in found if each.want and each.want.step == entry.step])


def plan_panel(request: HttpRequest, plan: Plan) -> str:
    """Classes for what no step delivers."""
    found = _for_plan(request, plan)
    return _render(request, "plan", [each for each in found if each.want and not each.want.step])


def roster_panel(request: HttpRequest, klass: Class) -> str:
    if not klass.is_current or not klass.editable_by(me(request)):
        return ""
    rows = ranked_requests(klass, by=me(request))
    return render_to_string("classes/suggestions/roster.html", {"klass": klass, "requests": rows}, request)


def _for_plan(request: HttpRequest, plan: Plan) -> list[Suggestion]:
    """Worked out once a page. They rest on the learner's own ratings, so nobody else sees them."""
    person = me(request)
    if plan.person.pk != person.pk or plan.profile.pk != person.profile_id:
        return []
    kept = vars(request)
    if "class_suggestions" not in kept:
        kept["class_suggestions"] = suggest(person, wants(plan))
    return kept["class_suggestions"]


def _render(request: HttpRequest, name: str, suggestions: list[Suggestion], **context: Any) -> str:
    if not suggestions:
        return ""
    return render_to_string(
        f"classes/suggestions/{name}.html", {"suggestions": suggestions, **context}, request
    )
