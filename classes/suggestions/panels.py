from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.http import HttpRequest
from django.template.loader import render_to_string

from classes.forming.topics import wants
from classes.models import Class, Membership
from classes.suggestions.for_learners import Suggestion, suggest, suggested_classes
from classes.suggestions.for_managers import ranked_requests
from classes.suggestions.options import options_of
from core.pages import PAGE_SIZE
from lms.access import me
from recommender.api import Plan
from recommender.views.plans import StepInPlan

SHOWN_AT_FIRST = 3


class ForPlan(NamedTuple):
    invitations: list[Class]
    suggestions: list[Suggestion]


def invitations_panel(request: HttpRequest, plan: Plan) -> str:
    classes = _for_plan(request, plan).invitations
    return render_to_string("classes/invitations.html", {"classes": classes}) if classes else ""


def directory_panel(request: HttpRequest, _subject: Any) -> str:
    found = suggested_classes(me(request))
    return _render(request, "directory", found[:SHOWN_AT_FIRST], more=found[SHOWN_AT_FIRST:])


def step_panel(request: HttpRequest, entry: StepInPlan) -> str:
    found = _for_plan(request, entry.plan).suggestions
    return _render(request, "step", [each for each in found if each.want and each.want.step == entry.step])


def plan_panel(request: HttpRequest, plan: Plan) -> str:
    """Classes for what no step delivers."""
    found = _for_plan(request, plan).suggestions
    return _render(request, "plan", [each for each in found if each.want and not each.want.step])


def roster_panel(request: HttpRequest, klass: Class) -> str:
    if not klass.is_current or not klass.editable_by(me(request)):
        return ""
    rows = Paginator(ranked_requests(klass, by=me(request)), PAGE_SIZE).get_page(request.GET.get("page"))
    return render_to_string("classes/suggestions/roster.html", {"klass": klass, "requests": rows}, request)


def _for_plan(request: HttpRequest, plan: Plan) -> ForPlan:
    """Worked out once a page. Suggestions rest on the learner's own ratings, so nobody else sees them."""
    person, kept = me(request), vars(request)
    if plan.person.pk != person.pk:
        return ForPlan([], [])
    if "classes_for_plan" not in kept:
        wanted = wants(plan) if plan.profile.pk == person.profile_id else {}
        options = options_of(person, wanted)
        invited = [
            each.klass for each in options if each.mine and each.mine.state == Membership.State.INVITED
        ]
        kept["classes_for_plan"] = ForPlan(invited, suggest(person, wanted, options, plan.holdings))
    return kept["classes_for_plan"]


def _render(request: HttpRequest, name: str, suggestions: list[Suggestion], **context: Any) -> str:
    if not suggestions:
        return ""
    return render_to_string(
        f"classes/suggestions/{name}.html", {"suggestions": suggestions, **context}, request
    )
