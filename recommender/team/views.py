from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from core.access import Role, actor, allow
from core.errors import Refused
from core.pages import list_page, posted
from core.widgets import Picker, ids_among
from lms.assessments import queries as assessments
from lms.assessments.rounds import to_review
from lms.models import Person, Profile
from recommender.approvals import queries as approvals
from recommender.approvals import standing
from recommender.summaries import api as summaries
from recommender.team import targets
from recommender.team.filters import PeopleFilters, TeamFilters
from recommender.team.people import GROUPS, overseen_by, team_of, with_figures
from recommender.team.tables import PeopleTable, SelectablePeopleTable

NAMED = 12
MOST_SELECTED = 500


def people_page(request: HttpRequest, template: str, filters: PeopleFilters, **context: Any) -> HttpResponse:
    table = SelectablePeopleTable if actor(request).has_role(Role.HR) else PeopleTable
    return list_page(request, template, table, filters, **context)


@allow(Role.MANAGER, Role.HR)
def my_team(request: HttpRequest) -> HttpResponse:
    user = actor(request)
    people = team_of(user)
    # HR decides on plans beyond this list, and those are counted here too.
    freshness = summaries.bring_up_to_date(standing.decided_by(user))
    return people_page(
        request,
        "recommender/team/team.html",
        TeamFilters(request, with_figures(people)),
        freshness=freshness,
        direct=assessments.answers_for(user).count(),
        everyone=people.count(),
        levels_waiting=assessments.count_waiting(user),
        ratings_waiting=to_review(user).count(),
        plans_waiting=standing.waiting_count(user),
        overdue=approvals.overdue_steps(people).count(),
    )


class TargetForm(forms.Form):
    role = forms.ModelChoiceField(
        Profile.objects.filter(retired=False), label=_("Target role"), widget=Picker("lookup_profiles")
    )
    replace = forms.BooleanField(required=False, label=_("Also replace the target roles that people have"))
    seen = forms.CharField(widget=forms.HiddenInput)


@allow(Role.HR)
def set_targets(request: HttpRequest) -> HttpResponse:
    filters = PeopleFilters(request, overseen_by(actor(request)))
    people = _selection(request, filters)
    back = (
        reverse("my_team")
        if request.GET.get("from") == "team"
        else f"{reverse('dashboard_people')}?{filters.scope}"
    )
    if not (count := people.count()):
        messages.warning(request, gettext("Select at least one person first."))
        return redirect(back)
    targeted = count - people.filter(GROUPS["no_target"][1]).count()
    version = targets.version_of(people)
    form = TargetForm(posted(request), initial={"seen": version, "replace": targeted == count})
    if not targeted:
        form.fields["replace"].widget = forms.HiddenInput()
    if form.is_valid():
        data = form.cleaned_data
        try:
            outcome = targets.set_targets(
                people, data["role"], by=actor(request), replace=data["replace"], seen=data["seen"]
            )
        except Refused as refusal:
            # The page now shows the people as they are, so sending it again is an informed choice.
            form = TargetForm({**request.POST.dict(), "seen": version})
            form.add_error(None, str(refusal))
        else:
            messages.success(request, _in_words(outcome, data["role"]))
            return redirect(back)
    context = {
        "form": form,
        "title": ngettext(
            "Set the target role of %(count)s person", "Set the target role of %(count)s people", count
        )
        % {"count": f"{count:,}"},
        "submit": gettext("Set the target role"),
        "back": back,
        "named": people.select_related("profile")[:NAMED],
        "more": max(count - NAMED, 0),
        "targeted": targeted,
    }
    return render(request, "recommender/team/targets.html", context)


def _selection(request: HttpRequest, filters: PeopleFilters) -> QuerySet[Person]:
    if request.GET.get("all"):
        return filters.qs
    ticked = ids_among(request.GET.getlist("person"))
    if len(ticked) > MOST_SELECTED:
        raise Refused(gettext("That is too many to select one by one. Filter the list and take all found."))
    return overseen_by(actor(request)).filter(pk__in=ticked)


def _in_words(outcome: targets.Outcome, role: Profile) -> str:
    parts = [
        ngettext(
            "%(count)s person now aims at %(role)s.", "%(count)s people now aim at %(role)s.", outcome.changed
        )
        % {"count": outcome.changed, "role": role}
    ]
    if outcome.kept:
        parts.append(gettext("%(count)s kept the role they had.") % {"count": outcome.kept})
    if outcome.protected:
        text = gettext("Administrators left out, whom only an administrator can change: %(count)s.")
        parts.append(text % {"count": outcome.protected})
    return " ".join(parts)
