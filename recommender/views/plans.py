"""A plan on a page: one's own, someone else's, or a what-if for another role."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from core.access import Role, allow
from core.errors import Refused
from lms.access import me
from lms.actions.preferences import may_choose_target
from lms.levels import SELF
from lms.models import Company, LearningObject, Person, Profile
from recommender.api import Objective, Plan, PlanStep, plan_for
from recommender.views.checklist import unfinished_checklist
from recommender.views.ladders import ladders_of

OBJECTIVES = {Objective.SHORTEST: _("Fastest"), Objective.CHEAPEST: _("Cheapest")}


class StepInPlan(NamedTuple):
    """What the panels of the place "plan_step" are given. Those of "plan" get the `Plan`."""

    plan: Plan
    step: PlanStep


def asked_plan(request: HttpRequest, person: Person, profile: Profile) -> Plan:
    """By the objective in the address. A bookmark may name one that is no longer on offer."""
    objective = request.GET.get("objective", "")
    try:
        return plan_for(person, profile, objective if objective in OBJECTIVES else Objective.SHORTEST)
    except Refused:
        return plan_for(person, profile)


def target_plan(request: HttpRequest, person: Person) -> Plan | None:
    target = person.profile
    return asked_plan(request, person, target) if target and not target.retired else None


def plan_context(plan: Plan) -> dict[str, Any]:
    standings = [row.standing for row in plan.levels] + [row.standing for row in plan.tags]
    return {
        "plan": plan,
        "path": plan.path,
        "entries": [StepInPlan(plan, step) for step in plan.steps],
        "ladders": ladders_of(plan),
        "objectives": OBJECTIVES if plan.path.has_prices else {},
        "currency": Company.current().currency if any(step.price for step in plan.steps) else "",
        "estimated": any(step.learning_object.minutes_estimated for step in plan.steps),
        "any_started": any(step.started for step in plan.steps),
        "self_rated": any(standing.basis == SELF for standing in standings),
        "unconfirmed": any(standing.awaits_confirmation for standing in standings),
        "unassessed": sum(not standing.basis for standing in standings),
        "catalogue_empty": not plan.steps and not LearningObject.objects.filter(retired=False).exists(),
    }


def own_plan_context(plan: Plan) -> dict[str, Any]:
    return plan_context(plan) | {"own": True, "can_act": True}


@allow(Role.EMPLOYEE)
def my_plan(request: HttpRequest) -> HttpResponse:
    person = me(request)
    plan = target_plan(request, person)
    context = own_plan_context(plan) if plan else {}
    if person.has_role(Role.HR) and not (plan and plan.steps):
        context["checklist"] = unfinished_checklist()
    return render(request, "recommender/my_plan.html", context)


@allow(Role.EMPLOYEE)
def person_plan(request: HttpRequest, pk: int) -> HttpResponse:
    person = get_object_or_404(Person.objects.visible_to(me(request)).select_related("profile"), pk=pk)
    if person == me(request):
        return redirect("my_plan")
    plan = target_plan(request, person)
    context = plan_context(plan) if plan else {}
    return render(request, "recommender/person_plan.html", {"person": person, **context})


@allow(Role.EMPLOYEE)
def try_role(request: HttpRequest, pk: int) -> HttpResponse:
    person = me(request)
    role = get_object_or_404(Profile.objects.visible_to(person), pk=pk, retired=False)
    if role.pk == person.profile_id:
        return redirect("my_plan")
    context = plan_context(asked_plan(request, person, role))
    return render(
        request,
        "recommender/try_role.html",
        {"own": True, "may_choose": may_choose_target(person), **context},
    )
