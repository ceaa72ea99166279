"""The manager's pages: who is in, who waits, who came and who has completed."""

from collections import Counter

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.http import require_POST

from classes.actions import seats
from classes.actions.attendance import record_attendance, record_completions
from classes.grades import eligible
from classes.models import Attendance, Membership
from classes.views.common import back, managed_class, posted_id, tabs
from core.access import Role, actor, allow
from core.errors import Refused
from core.widgets import Picker, ids_among, lookup, option
from lms.models import Person

State = Membership.State
DECISIONS = {"accept": seats.accept, "decline": seats.decline, "invite": seats.invite, "remove": seats.remove}


class InviteForm(forms.Form):
    person = forms.CharField(label=gettext_lazy("Invite someone by name"), widget=Picker("lookup_learners"))


@allow(Role.TEACHER)
def roster(request: HttpRequest, pk: int) -> HttpResponse:
    klass = managed_class(request, pk)
    shown = klass.memberships.filter(state__in=[State.MEMBER, State.WAITING, State.INVITED])
    rows = list(shown.select_related("person").order_by("since", "pk"))
    members = sorted((row for row in rows if row.state == State.MEMBER), key=lambda row: row.person.name)
    context = {
        "members": members,
        "waiting": [row for row in rows if row.state == State.WAITING],
        "invited": [row for row in rows if row.state == State.INVITED],
        "able": eligible((row.person_id for row in rows), klass),
        "free": klass.seats - len(members),
        "form": InviteForm(),
    }
    return render(request, "classes/roster.html", tabs(request, klass) | context)


@allow(Role.TEACHER)
@require_POST
def decide(request: HttpRequest, pk: int, decision: str) -> HttpResponse:
    klass = managed_class(request, pk)
    person = Person.objects.employees().filter(pk__in=ids_among(request.POST.getlist("person"))).first()
    if person is None:
        raise Refused(_("Choose a person first."))
    membership = DECISIONS[decision](klass, person, by=actor(request))
    outcomes: dict[str, str] = {
        State.MEMBER: _("%(name)s has a seat."),
        State.WAITING: _("%(name)s is on the waiting list."),
        State.INVITED: _("%(name)s is invited."),
    }
    outcome = outcomes.get(membership.state, _("%(name)s is no longer on the list."))
    messages.success(request, outcome % {"name": person})
    return back(request, reverse("class_roster", args=[pk]))


@allow(Role.TEACHER)
def lookup_learners(request: HttpRequest) -> JsonResponse:
    """Teachers may invite anyone, so they can find everyone's name and department, and nothing more."""
    return lookup(
        request, Person.objects.active(), "name", describe=lambda row: option(row, note=row.department)
    )


@allow(Role.TEACHER)
def attendance(request: HttpRequest, pk: int) -> HttpResponse:
    klass = managed_class(request, pk)
    sessions = list(klass.sessions.all())
    held = [session for session in sessions if timezone.localdate(session.starts_at) <= timezone.localdate()]
    wanted = ids_among(request.GET.getlist("session"))
    session = next((each for each in held if each.pk in wanted), held[-1] if held else None)
    came = list(Attendance.objects.filter(session__klass=klass).values_list("session", "person"))
    counts = Counter(person for _session, person in came)
    members = klass.memberships.members().select_related("person").order_by("person__name")
    context = {
        "held": held,
        "session": session,
        "session_count": len(sessions),
        "present": {person for at, person in came if session and at == session.pk},
        "members": [(member, counts[member.person_id]) for member in members],
    }
    return render(request, "classes/attendance.html", tabs(request, klass) | context)


@allow(Role.TEACHER)
@require_POST
def take_attendance(request: HttpRequest, pk: int) -> HttpResponse:
    session = get_object_or_404(managed_class(request, pk).sessions, pk=posted_id(request, "session"))
    present, seen = (ids_among(request.POST.getlist(name)) for name in ("person", "seen"))
    record_attendance(session, present, by=actor(request), seen=seen)
    messages.success(request, _("Attendance is saved."))
    return redirect(reverse("class_attendance", args=[pk], query={"session": session.pk}))


@allow(Role.TEACHER)
@require_POST
def complete(request: HttpRequest, pk: int) -> HttpResponse:
    klass, people = managed_class(request, pk), ids_among(request.POST.getlist("person"))
    if not people:
        raise Refused(_("Tick those who have completed the class."))
    count = record_completions(klass, people, by=actor(request))
    text = ngettext("Recorded %(count)s completion.", "Recorded %(count)s completions.", count)
    messages.success(request, text % {"count": count})
    return redirect("class_attendance", pk)
