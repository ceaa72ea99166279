from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from core.access import Role, allow, ensure
from core.downloads import attachment
from core.errors import Refused
from core.pages import posted
from lms.access import me
from lms.actions.invitations import full_address
from lms.models import Company, Person
from recommender.agenda.forms import StudyWeekForm
from recommender.agenda.models import StudyWeek
from recommender.agenda.schedule import calendar_file, dated_steps, week_of
from recommender.api import Plan
from recommender.views.plans import target_plan


def _plan_of(request: HttpRequest, person: Person) -> Plan:
    if plan := target_plan(request, person):
        return plan
    raise Refused(_("There is no plan without a target role. Choose one under Closest roles, or ask HR."))


@allow(Role.EMPLOYEE)
def agenda(request: HttpRequest, pk: int) -> HttpResponse:
    person = get_object_or_404(Person.objects.visible_to(me(request)), pk=pk)
    own, week = person == me(request), week_of(person)
    form = StudyWeekForm(posted(request), initial=vars(week))
    if form.is_bound:
        ensure(own)
        if form.is_valid():
            StudyWeek.objects.update_or_create(person=person, defaults=form.cleaned_data)
            return redirect(request.get_full_path())
    plan = _plan_of(request, person)
    steps = dated_steps(plan, week)
    context = {
        "plan": plan,
        "steps": steps,
        "ends": steps[-1].ends if steps else None,
        "week": week,
        "own": own,
        "form": form,
        "currency": Company.current().currency,
    }
    return render(request, "recommender/agenda/page.html", context)


@allow(Role.EMPLOYEE)
def calendar(request: HttpRequest) -> HttpResponse:
    plan = _plan_of(request, me(request))
    if not plan.steps:
        raise Refused(_("Your plan has no steps, so there is nothing to put in a calendar."))
    content = calendar_file(plan, week_of(plan.person), full_address(request, reverse("my_plan")))
    return attachment(content, "learning-plan.ics")


def plan_panel(request: HttpRequest, plan: Plan) -> str:
    if not plan.path.steps or plan.profile.pk != plan.person.profile_id:
        return ""
    return render_to_string(
        "recommender/agenda/panel.html", {"plan": plan, "own": plan.person == me(request)}
    )
