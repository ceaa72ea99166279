from typing import Any

import django_filters
import django_tables2 as tables
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.access import Role, actor, allow
from core.columns import NUMBER, WIDE
from core.pages import form_page, list_page, posted
from core.searching import StrictFilterSet
from core.widgets import Picker
from core.wording import shortened
from lms.forms.profiles import ProfileForm, RequirementFormSet, requirement_rows
from lms.models import Competence, Person, Profile
from lms.views.common import StatusFilter, link, visible


class ProfileFilters(StrictFilterSet):
    search_fields = ("name", "description")

    competence = django_filters.ModelChoiceFilter(
        "requirements__competence",
        label=_("Asks for"),
        queryset=Competence.objects.all(),
        widget=Picker("lookup_competences"),
    )
    origin = django_filters.ChoiceFilter(
        "shipped", label=_("Origin"), choices=[("0", _("Our own")), ("1", _("European profiles"))]
    )
    status = StatusFilter(Q(retired=False))


class ProfileTable(tables.Table):
    name = tables.Column(_("Role"))
    description = tables.Column(_("About"), orderable=False, attrs=WIDE)
    shipped = tables.Column(_("Origin"))

    def render_name(self, record: Profile) -> str:
        return link(record.get_absolute_url(), record, gettext("Retired") if record.retired else "")

    def render_description(self, value: str) -> str:
        return shortened(value, 120)

    def render_shipped(self, value: bool) -> str:
        return gettext("European") if value else gettext("Our own")


class StaffedProfileTable(ProfileTable):
    headcount = tables.Column(_("People"), attrs=NUMBER)

    def render_headcount(self, record: Profile, value: int) -> str:
        return link(f"{reverse('people')}?profile={record.pk}", value) if value else "0"


@allow(Role.EMPLOYEE)
def profile_list(request: HttpRequest) -> HttpResponse:
    profiles: QuerySet = Profile.objects.visible_to(actor(request)).order_by("shipped", "name")
    table = ProfileTable
    if actor(request).has_role(Role.HR):
        aiming = Person.objects.active().filter(profile=OuterRef("pk")).order_by().values("profile")
        profiles = profiles.annotate(
            headcount=Coalesce(Subquery(aiming.annotate(n=Count("pk")).values("n")), 0)
        )
        table = StaffedProfileTable
    return list_page(request, "lms/profiles.html", table, ProfileFilters(request.GET, profiles))


@allow(Role.EMPLOYEE)
def profile_detail(request: HttpRequest, pk: int) -> HttpResponse:
    profile = visible(request, Profile, pk)
    asked = profile.requirements.select_related("competence__framework").prefetch_related("stack")
    return render(request, "lms/profile.html", {"profile": profile, "requirements": asked})


@allow(Role.HR)
def profile_edit(request: HttpRequest, pk: int | None = None, copy: bool = False) -> HttpResponse:
    source = None if pk is None else visible(request, Profile, pk)
    title = gettext("Add a role")
    if source:
        title = (gettext("Copy %(name)s") if copy else gettext("Edit %(name)s")) % {"name": source}
    data = posted(request)
    form = ProfileForm(data, instance=None if copy else source, source=source)
    rows: Any = RequirementFormSet(
        data, initial=requirement_rows(source) if source and data is None else None
    )
    back = source.get_absolute_url() if source else reverse("profiles")
    return form_page(request, form, rows, title=title, back=back, template="lms/profile_form.html", rows=rows)
