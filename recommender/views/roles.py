"""Which roles a person is closest to, and choosing one as their target."""

import django_tables2 as tables
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from core.access import Role, allow
from core.pages import PAGE_SIZE, SearchFilterSet
from core.wording import percent
from lms.access import me
from lms.models import Profile
from recommender import api
from recommender.views.actions import choose_target, may_choose_target


class RoleFilters(SearchFilterSet):
    search_fields = ("name", "description")


class RolesTable(tables.Table):
    role = tables.TemplateColumn(verbose_name=_("Role"), template_name="recommender/role_name.html")
    # Sorted by place and not by minutes: a role that the catalogue cannot teach has a short plan too.
    place = tables.TemplateColumn(verbose_name=_("Study time"), template_name="recommender/role_time.html")
    now = tables.Column(verbose_name=_("Match now"), attrs={"cell": {"class": "number"}})
    after = tables.Column(verbose_name=_("Match after"), attrs={"cell": {"class": "number wide-only"}})

    def render_now(self, value: float) -> str:
        return percent(value)

    render_after = render_now


@allow(Role.EMPLOYEE)
def closest_roles(request: HttpRequest) -> HttpResponse:
    person = me(request)
    plans = api.closest_roles(person)
    filters = RoleFilters(request.GET, Profile.objects.visible_to(person))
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
        if plan.profile.pk in found
    ]
    table = RolesTable(rows, order_by="place")
    tables.RequestConfig(request, paginate={"per_page": PAGE_SIZE}).configure(table)
    context = {
        "table": table,
        "filters": filters,
        "filtered": bool(request.GET.get("q")),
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
