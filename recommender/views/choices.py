"""The three kinds of plan side by side, and swapping a step."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from core.access import Role, allow
from core.errors import Refused
from lms.access import me
from lms.models import Company, LearningObject
from recommender.api import Plan, plan_for
from recommender.finding.api import taste_of
from recommender.models.plans import KINDS
from recommender.plans import choices
from recommender.views.plans import Kind, chosen_kind, offered_kinds, target_plan
from recommender.views.steps import asked_step, show_change


class SwapForm(forms.Form):
    chosen = forms.IntegerField()


@allow(Role.EMPLOYEE)
def plan_kinds(request: HttpRequest) -> HttpResponse:
    person = me(request)
    if not (shown := target_plan(request, person)):
        return HttpResponse()
    offered = offered_kinds(shown)
    plans = [plan_for(person, shown.profile, objective) for objective in offered]
    fits = choices.fit_of(plans, taste_of(person))
    context = {
        "path": shown.path,
        "kinds": list(map(Kind, offered, offered.values(), plans, fits)),
        "chosen": chosen_kind(shown),
        "all_alike": len({frozenset(step.item for step in each.path.steps) for each in plans}) == 1,
        "currency": Company.current().currency,
    }
    return render(request, "recommender/plan/kinds.html", context)


@allow(Role.EMPLOYEE)
@require_POST
def choose_plan(request: HttpRequest) -> HttpResponse:
    objective = request.POST.get("objective", "")
    choices.choose_objective(me(request), objective, by=me(request))
    text = _("Your plan is now “%(kind)s”. It is the one that your managers and HR see.")
    messages.success(request, text % {"kind": KINDS[objective]})
    return redirect("my_plan")


@allow(Role.EMPLOYEE)
def step_alternatives(request: HttpRequest, pk: int) -> HttpResponse:
    plan, step = target_plan(request, me(request)), asked_step(request, pk)
    context = {
        "plan": plan,
        "replaced": step,
        "alternatives": choices.alternatives(plan, step) if plan else [],
        "currency": Company.current().currency,
    }
    return render(request, "recommender/plan/alternatives.html", context)


@allow(Role.EMPLOYEE)
@require_POST
def swap_step(request: HttpRequest, pk: int) -> HttpResponse:
    form, replaced = SwapForm(request.POST), asked_step(request, pk)
    if not form.is_valid():
        raise Http404
    chosen = get_object_or_404(LearningObject.objects.visible_to(me(request)), pk=form.cleaned_data["chosen"])
    before = _own_plan(request)
    choices.swap_step(before, replaced, chosen, by=me(request))
    headline = _("You swapped “%(replaced)s” for “%(chosen)s”.") % {"replaced": replaced, "chosen": chosen}
    return show_change(request, before, chosen, headline, undo="undo_swap", replaced=replaced)


@allow(Role.EMPLOYEE)
@require_POST
def undo_swap(request: HttpRequest, pk: int) -> HttpResponse:
    chosen, before = asked_step(request, pk), _own_plan(request)
    choices.undo_swap(before, chosen, by=me(request))
    return show_change(
        request, before, chosen, _("You took back the swap for “%(step)s”.") % {"step": chosen}
    )


def _own_plan(request: HttpRequest) -> Plan:
    if plan := target_plan(request, me(request)):
        return plan
    raise Refused(_("You have no target role, so nothing was changed."))
