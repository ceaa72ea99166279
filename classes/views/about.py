"""A class's own page, and the learner's buttons on it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classes.actions import seats
from classes.formation.measures import is_eligible
from classes.grades import grade_of, level_held
from classes.models import Membership
from classes.views.common import back, tabs, visible_class
from core.access import Role, allow
from core.downloads import attachment
from lms.access import me
from lms.levels import holdings_of


@allow(Role.EMPLOYEE)
def class_page(request: HttpRequest, pk: int) -> HttpResponse:
    klass, person = visible_class(request, pk), me(request)
    skills = list(klass.skills.select_related("competence", "tag"))
    held = holdings_of(person)
    grade = grade_of(held, skills)
    members = list(klass.memberships.members().select_related("person").order_by("person__name"))
    waiting = list(
        klass.memberships.waiting().filter(person__is_active=True).values_list("person", flat=True)
    )
    context = {
        "skills": [(skill, level_held(held, skill)) for skill in skills],
        "grade": grade,
        "eligible": is_eligible(grade, klass.minimum_grade),
        "members": members,
        "free": klass.seats - len(members),
        "place": waiting.index(person.pk) + 1 if person.pk in waiting else None,
        "elsewhere": seats.seat_elsewhere(klass, person),
        "sessions": klass.sessions.all(),
    }
    return render(request, "classes/class.html", tabs(request, klass) | context)


@allow(Role.EMPLOYEE)
def way_in(request: HttpRequest, pk: int) -> HttpResponse:
    from classes import catching_up

    klass = visible_class(request, pk)
    quickest = catching_up.way_in(me(request), klass)
    way = catching_up.way_by_plan(me(request), klass) or quickest
    is_quicker = quickest.reaches_minimum and quickest.minutes < way.minutes
    context = {"way": way, "quicker": quickest if is_quicker else None}
    return render(request, "classes/way_in.html", tabs(request, klass) | context)


@allow(Role.EMPLOYEE)
def calendar(request: HttpRequest, pk: int) -> HttpResponse:
    from classes.calendar import calendar_file

    klass = visible_class(request, pk)
    content = calendar_file(klass, request.build_absolute_uri(klass.get_absolute_url()))
    return attachment(content, f"class-{klass.pk}.ics")


@allow(Role.EMPLOYEE)
@require_POST
def join(request: HttpRequest, pk: int) -> HttpResponse:
    """Asks, or accepts an invitation. With `move`, it is instead of one's present class on the topic."""
    klass, person = visible_class(request, pk), me(request)
    apply = seats.move if request.POST.get("move") else seats.ask_to_join
    outcomes: dict[str, str] = {
        Membership.State.REQUESTED: _("You have asked to join %(title)s."),
        Membership.State.WAITING: _("You are on the waiting list of %(title)s."),
        Membership.State.MEMBER: _("You have a seat in %(title)s."),
    }
    messages.success(request, outcomes[apply(klass, person, by=person).state] % {"title": klass})
    return back(request, klass.get_absolute_url())


@allow(Role.EMPLOYEE)
@require_POST
def leave(request: HttpRequest, pk: int) -> HttpResponse:
    klass, person = visible_class(request, pk), me(request)
    seats.leave(klass, person, by=person)
    messages.success(request, _("You are no longer on the list of %(title)s.") % {"title": klass})
    return back(request, klass.get_absolute_url())
