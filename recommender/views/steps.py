"""Starting, completing, declining and knowing a step, and taking that back."""

from dataclasses import dataclass

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from core.access import Role, allow
from core.errors import Refused
from core.wording import duration, percent
from lms.access import me
from lms.actions.progress import set_progress, undo_progress
from lms.models import LearningObject, Progress
from recommender.api import Plan
from recommender.views.plans import own_plan_context, target_plan

HEADLINES = {
    Progress.State.STARTED: _("You started “%(step)s”."),
    Progress.State.COMPLETED: _("You completed “%(step)s”."),
    Progress.State.DECLINED: _("You declined “%(step)s”."),
    Progress.State.KNOWN: _("You know “%(step)s” already."),
}
TOOK_BACK = _("You took back what you said about “%(step)s”.")


class StepForm(forms.Form):
    state = forms.ChoiceField(choices=Progress.State.choices)
    note = forms.CharField(max_length=500, required=False)


@dataclass(frozen=True)
class Change:
    headline: str
    effects: list[str]
    step: LearningObject
    undo: str  # the name of the URL that takes it back, if one does


@allow(Role.EMPLOYEE)
@require_POST
def mark_step(request: HttpRequest, pk: int) -> HttpResponse:
    person, step = me(request), asked_step(request, pk)
    form = StepForm(request.POST)
    if not form.is_valid():
        raise Refused(
            gettext("Nothing was saved. Use a step's own buttons; a reason may be 500 characters long.")
        )
    before = target_plan(request, person)
    # An old tab's Start button must not overwrite a completion.
    if before is None or not _lists(before, step):
        stale = gettext("“%(step)s” is no longer in your plan, so nothing was changed.")
        return show_change(request, before, step, stale % {"step": step})
    state = Progress.State(form.cleaned_data["state"])
    set_progress(person, step, state, by=person, note=form.cleaned_data["note"])
    return show_change(request, before, step, HEADLINES[state] % {"step": step}, undo="undo_step")


@allow(Role.EMPLOYEE)
@require_POST
def undo_step(request: HttpRequest, pk: int) -> HttpResponse:
    person, step = me(request), asked_step(request, pk)
    before = target_plan(request, person)
    undo_progress(person, step, by=person)
    return show_change(request, before, step, TOOK_BACK % {"step": step})


@allow(Role.EMPLOYEE)
@require_POST
def undo_in_history(request: HttpRequest, pk: int) -> HttpResponse:
    step = asked_step(request, pk)
    undo_progress(me(request), step, by=me(request))
    messages.success(request, TOOK_BACK % {"step": step})
    return redirect("my_history")


def asked_step(request: HttpRequest, pk: int) -> LearningObject:
    return get_object_or_404(LearningObject.objects.visible_to(me(request)), pk=pk)


def _lists(plan: Plan, step: LearningObject) -> bool:
    return step in plan.dropped or any(each.learning_object == step for each in plan.steps)


def show_change(
    request: HttpRequest,
    before: Plan | None,
    step: LearningObject,
    headline: str,
    undo: str = "",
    replaced: LearningObject | None = None,
) -> HttpResponse:
    in_place = "HX-Request" in request.headers
    after = target_plan(request, me(request))
    if before is None or after is None:
        messages.info(request, headline)
        return HttpResponseClientRefresh() if in_place else redirect("my_plan")
    change = Change(headline, _effects(before, after, {step, replaced}), step, undo)
    if in_place:
        return render(
            request, "recommender/plan/body.html", {"change": change, **own_plan_context(request, after)}
        )
    messages.info(request, " ".join([headline, *change.effects]))
    return redirect(reverse("my_plan", query={"objective": after.path.objective}))


def _effects(before: Plan, after: Plan, named: set[LearningObject | None]) -> list[str]:
    """`named` are the steps that the headline speaks of."""
    old, new = before.path, after.path
    effects = []
    if old.match_now != new.match_now:
        figures = {"old": percent(old.match_now), "new": percent(new.match_now)}
        effects.append(gettext("Your match went from %(old)s to %(new)s.") % figures)
    if old.minutes != new.minutes:
        figures = {"old": duration(old.minutes), "new": duration(new.minutes)}
        effects.append(gettext("Study time left went from %(old)s to %(new)s.") % figures)

    old_steps, new_steps = ([step.learning_object for step in plan.steps] for plan in (before, after))
    old_gaps = {gap.skill.code for gap in before.uncovered}
    lists: list[tuple[str, list[object]]] = [
        (gettext("New in the plan: %(names)s."), [step for step in new_steps if step not in old_steps]),
        (
            gettext("No longer in the plan: %(names)s."),
            [step for step in old_steps if step not in new_steps and step not in named],
        ),
        (
            gettext("Now out of reach: %(names)s."),
            [gap.skill for gap in after.uncovered if gap.skill.code not in old_gaps],
        ),
    ]
    return effects + [text % {"names": "; ".join(map(str, items))} for text, items in lists if items]
