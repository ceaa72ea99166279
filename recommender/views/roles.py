"""Which roles a person is closest to, and choosing one as their target."""

import django_tables2 as tables
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from core.access import Role, allow
from core.columns import NUMBER, WIDE_NUMBER, badge
from core.pages import PAGE_SIZE
from core.searching import SearchFilterSet
from core.wording import duration, percent
from lms.access import me
from lms.actions.preferences import choose_target, may_choose_target
from lms.models import Profile
from lms.views.common import link
from recommender import api

# Plans worked out in one request. With more to do, the page shows its progress and loads again.
AT_A_TIME = 60


class RoleFilters(SearchFilterSet):
    search_fields = ("name", "description")


class RolesTable(tables.Table):
    role = tables.Column(verbose_name=_("Role"))
    # Sorted by place and not by minutes: a role that the catalogue cannot teach has a short plan too.
    place = tables.Column(verbose_name=_("Study time"))
    now = tables.Column(verbose_name=_("Match now"), attrs=NUMBER)
    after = tables.Column(verbose_name=_("Match after"), attrs=WIDE_NUMBER)

    def render_role(self, record: dict[str, api.Plan]) -> str:
        plan = record["plan"]
        name = link(reverse("try_role", args=[plan.profile.pk]), plan.profile)
        if plan.profile.pk != plan.person.profile_id:
            return name
        return format_html("{} {}", name, badge(gettext("Your target"), "accent"))

    def render_place(self, record: dict[str, api.Plan]) -> str:
        path = record["plan"].path
        if not path.reaches_role:
            return badge(gettext("Out of reach"), "warning")
        if not path.steps:
            return badge(gettext("Nothing left to study"), "success")
        steps = ngettext("%(number)s step", "%(number)s steps", len(path.steps)) % {"number": len(path.steps)}
        return format_html(
            '<strong class="nowrap">{}</strong> <span class="muted nowrap">{}</span>',
            duration(path.minutes),
            steps,
        )

    def render_now(self, value: float) -> str:
        return percent(value)

    render_after = render_now


@allow(Role.EMPLOYEE)
def closest_roles(request: HttpRequest) -> HttpResponse:
    person = me(request)
    try:
        # A search swaps only the results, so it cannot show progress.
        plans = api.closest_roles(person, None if request.headers.get("HX-Request") else AT_A_TIME)
    except api.UnfinishedError as progress:
        response = render(request, "recommender/roles_working.html", vars(progress))
        response["Refresh"] = "0"
        return response
    filters = RoleFilters(request.GET, Profile.objects.visible_to(person))
    if searched := bool(request.GET.get("q")):
        found = set(filters.qs.values_list("pk", flat=True))
    rows = [
        {
            "plan": plan,
            "role": plan.profile.name,
            "place": place,
            "now": float(plan.path.match_now),
            "after": float(plan.path.match_after),
        }
        for place, plan in enumerate(plans)
        if not searched or plan.profile.pk in found
    ]
    table = RolesTable(rows, order_by="place")
    tables.RequestConfig(request, paginate={"per_page": PAGE_SIZE}).configure(table)
    context = {
        "table": table,
        "filters": filters,
        "filtered": searched,
        "unassessed": plans and not plans[0].holdings.assessed,
        "none_in_reach": plans and not plans[0].path.reaches_role,
        "may_choose": may_choose_target(person),
    }
    return render(request, "recommender/roles.html", context)


@allow(Role.EMPLOYEE)
@require_POST
def choose_role(request: HttpRequest, pk: int) -> HttpResponse:
    person = me(request)
    role = get_object_or_404(Profile.objects.visible_to(person), pk=pk)
    choose_target(person, role, by=person)
    messages.success(request, gettext("%(role)s is now your target role.") % {"role": role})
    return redirect("my_plan")
