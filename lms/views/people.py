from typing import Any

import django_filters
import django_tables2 as tables
from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from core.access import Role, actor, allow, ensure
from core.columns import WIDE
from core.pages import form_page, list_page, posted
from core.searching import StrictFilterSet
from core.widgets import Picker
from lms.actions.invitations import full_address, invite
from lms.actions.levels import may_confirm
from lms.actions.people import set_active
from lms.forms.held import held_by
from lms.forms.people import PersonForm
from lms.models import Person, Profile, Progress
from lms.views.common import StatusFilter, link, report_retired, visible, wants_retired

RECENT = 8


class PersonFilters(StrictFilterSet):
    search_fields = ("name", "email", "ident", "department")

    profile = django_filters.ModelChoiceFilter(
        label=_("Target role"), queryset=Profile.objects.all(), widget=Picker("lookup_profiles")
    )
    manager = django_filters.ModelChoiceFilter(
        label=_("Line manager"),
        queryset=lambda request: Person.objects.visible_to(request.user),
        widget=Picker("lookup_people"),
    )
    status = StatusFilter(Q(is_active=True))


class PersonTable(tables.Table):
    name = tables.Column(_("Name"))
    department = tables.Column(_("Department"), attrs=WIDE)
    profile = tables.Column(_("Target role"), linkify=True)
    manager = tables.Column(_("Line manager"), attrs=WIDE)

    def render_name(self, record: Person) -> str:
        return link(record.get_absolute_url(), record, "" if record.is_active else gettext("Retired"))


@allow(Role.HR, Role.MANAGER)
def person_list(request: HttpRequest) -> HttpResponse:
    people = Person.objects.visible_to(actor(request)).prefetch_related("profile", "manager")
    return list_page(
        request, "lms/people.html", PersonTable, PersonFilters(request.GET, people, request=request)
    )


@allow(Role.EMPLOYEE)
def person_detail(request: HttpRequest, pk: int) -> HttpResponse:
    person, by = visible(request, Person, pk), actor(request)
    completed = person.progress.filter(state=Progress.State.COMPLETED).select_related("learning_object")
    context: dict[str, Any] = {
        "person": person,
        "held": held_by(person),
        "completed": completed.order_by("-date", "-pk")[:RECENT],
        "reports": person.reports.filter(is_active=True).count(),
        "may_edit": person.editable_by(by),
        "may_confirm": may_confirm(person, by),
    }
    return render(request, "lms/person.html", context)


@allow(Role.HR)
def person_edit(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    person = Person() if pk is None else visible(request, Person, pk)
    ensure(person.editable_by(actor(request)))
    title = gettext("Edit %(name)s") % {"name": person} if pk else gettext("Add a person")
    form = PersonForm(posted(request), instance=person, by=actor(request))
    return form_page(request, form, title=title, back=person.get_absolute_url() if pk else reverse("people"))


@allow(Role.HR)
@require_POST
def person_retire(request: HttpRequest, pk: int) -> HttpResponse:
    person = visible(request, Person, pk)
    had_reports = person.has_reports
    set_active(person, not wants_retired(request), by=actor(request))
    report_retired(request, person)
    if not wants_retired(request):
        messages.info(request, gettext("Invite them, so that they can choose a new password."))
    elif had_reports:
        messages.info(
            request, gettext("Their reports have moved up to the next line manager, or else to HR.")
        )
    return redirect(person)


@allow(Role.HR)
@require_POST
@never_cache
def person_invite(request: HttpRequest, pk: int) -> HttpResponse:
    return invitation_page(request, visible(request, Person, pk))


def invitation_page(request: HttpRequest, person: Person) -> HttpResponse:
    address = full_address(request, invite(person, by=actor(request)))
    return render(request, "lms/invitation.html", {"person": person, "address": address})
