"""A plan on a page: one's own, someone else's, or a what-if for another role."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django_stubs_ext import StrOrPromise

from core.access import Role, allow
from core.errors import Refused
from lms.access import me
from lms.actions.preferences import may_choose_target
from lms.levels import SELF
from lms.models import Company, LearningObject, Person, Profile
from recommender.api import Objective, Plan, PlanStep, chosen_objectives, plan_for
from recommender.models.plans import KINDS
from recommender.views.checklist import unfinished_checklist
from recommender.views.ladders import ladders_of


class Kind(NamedTuple):
    objective: str
    label: StrOrPromise
    plan: Plan | None = None
    fit: float | None = None


def offered_kinds(plan: Plan) -> dict[str, StrOrPromise]:
    return {
        kind: label for kind, label in KINDS.items() if plan.path.has_prices or kind != Objective.CHEAPEST
    }


def chosen_kind(plan: Plan) -> str:
    chosen = chosen_objectives([plan.person])[plan.person.pk]
    return chosen if chosen in offered_kinds(plan) else Objective.SHORTEST


class StepInPlan(NamedTuple):
    """What the panels of the place "plan_step" are given. Those of "plan" get the `Plan`."""

    plan: Plan
    step: PlanStep


def asked_plan(request: HttpRequest, person: Person, profile: Profile) -> Plan:
    """The kind in the address, or else the one that the person chose. It may no longer be on offer."""
    objective = request.GET.get("objective", "")
    if objective not in KINDS or person != me(request):
        objective = chosen_objectives([person])[person.pk]
    try:
        return plan_for(person, profile, objective)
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
        "currency": Company.current().currency if any(step.price for step in plan.steps) else "",
        "estimated": any(step.learning_object.minutes_estimated for step in plan.steps),
        "any_started": any(step.started for step in plan.steps),
        "any_swapped": any(step.replaces for step in plan.steps),
        "self_rated": any(standing.basis == SELF for standing in standings),
        "unconfirmed": any(standing.awaits_confirmation for standing in standings),
        "unassessed": sum(not standing.basis for standing in standings),
        "catalogue_empty": not plan.steps and not LearningObject.objects.filter(retired=False).exists(),
    }


def own_plan_context(request: HttpRequest, plan: Plan) -> dict[str, Any]:
    return plan_context(plan) | {
        "own": True,
        "can_act": True,
        "kinds": [Kind(*kind) for kind in offered_kinds(plan).items()],
        "chosen": chosen_kind(plan) if "objective" in request.GET else plan.path.objective,
    }


@allow(Role.EMPLOYEE)
def my_plan(request: HttpRequest) -> HttpResponse:
    person = me(request)
    plan = target_plan(request, person)
    context = own_plan_context(request, plan) if plan else {}
    if person.has_role(Role.HR) and not (plan and plan.steps):
        context["checklist"] = unfinished_checklist()
    return render(request, "recommender/my_plan.html", context)


@allow(Role.EMPLOYEE)
def person_plan(request: HttpRequest, pk: int) -> HttpResponse:
    person = get_object_or_404(Person.objects.visible_to(me(request)).select_related("profile"), pk=pk)
    if person == me(request):
        return redirect("my_plan")
    plan = target_plan(request, person)
    context = plan_context(plan) | {"kind": KINDS[plan.path.objective]} if plan else {}
    return render(request, "recommender/person_plan.html", {"person": person, **context})


@allow(Role.EMPLOYEE)
def try_role(request: HttpRequest, pk: int) -> HttpResponse:
    person = me(request)
    role = get_object_or_404(Profile.objects.visible_to(person), pk=pk, retired=False)
    if role.pk == person.profile_id:
        return redirect("my_plan")
    plan = asked_plan(request, person, role)
    context = plan_context(plan) | {"objectives": offered_kinds(plan)}
    return render(
        request,
        "recommender/try_role.html",
        {"own": True, "may_choose": may_choose_target(person), **context},
    )
