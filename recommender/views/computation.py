"""For HR: a plan's goal, its proof, and what simpler methods would have asked of the person."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from core.access import Role, allow
from lms.access import me
from lms.models import Person, Profile
from recommender.api import Comparison, Effort, comparison_for
from recommender.views.plans import asked_plan


@dataclass(frozen=True)
class Bar:
    label: str
    effort: Effort
    ours: bool = False


def bars_of(comparison: Comparison) -> list[Bar]:
    greedy = [Bar(_("The greedy plan"), comparison.greedy)] if comparison.greedy_meets_goal else []
    return [
        Bar(_("This plan"), comparison.plan, ours=True),
        *greedy,
        Bar(_("Every matching object"), comparison.everything),
    ]


@allow(Role.HR)
def plan_computation(request: HttpRequest, pk: int, profile_pk: int) -> HttpResponse:
    person = get_object_or_404(Person.objects.visible_to(me(request)), pk=pk)
    profile = get_object_or_404(Profile.objects.visible_to(me(request)), pk=profile_pk)
    plan = asked_plan(request, person, profile)
    comparison = comparison_for(plan)
    bars = bars_of(comparison)
    context = {
        "plan": plan,
        "path": plan.path,
        "goal": [plan.names.skill(skill) for skill in plan.path.goal],
        "comparison": comparison,
        "bars": bars,
        "most_minutes": max(bar.effort.minutes for bar in bars),
        "most_objects": max(bar.effort.count for bar in bars),
    }
    return render(request, "recommender/plan/computation.html", context)
