from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from core.access import Role, actor, allow
from lms.models import Company
from recommender.dashboard import figures
from recommender.dashboard.chart import match_chart
from recommender.summaries import api as summaries
from recommender.team.filters import PeopleFilters, ScopeFilters
from recommender.team.people import overseen_by, with_figures
from recommender.team.views import people_page
from recommender.views.checklist import unfinished_checklist

MOST_DEPARTMENTS = 20


class DashboardFilters(ScopeFilters):
    q = None


@allow(Role.HR, Role.MANAGER)
def dashboard(request: HttpRequest) -> HttpResponse:
    user = actor(request)
    filters = DashboardFilters(request, overseen_by(user))
    people = filters.qs
    freshness = summaries.bring_up_to_date(people)
    departments = figures.by_department(people)
    count, months = figures.headcount(departments), figures.match_by_month(people)
    checklist = unfinished_checklist() if user.has_role(Role.HR) else []
    context = {
        "filters": filters,
        "scope": filters.scope,
        "freshness": freshness,
        "checklist": checklist,
        "empty": checklist and not filters.scope and count.no_target == count.people,
        "count": count,
        "totals": figures.step_totals(people),
        "currency": Company.current().currency,
        "months": months,
        "chart": match_chart(months) if len(months) > 1 else "",
        "departments": departments[:MOST_DEPARTMENTS],
        "more_departments": len(departments) > MOST_DEPARTMENTS,
    }
    return render(request, "recommender/dashboard/dashboard.html", context)


@allow(Role.HR, Role.MANAGER)
def people_list(request: HttpRequest) -> HttpResponse:
    people = overseen_by(actor(request))
    freshness = summaries.bring_up_to_date(people)
    filters = PeopleFilters(request, with_figures(people))
    return people_page(request, "recommender/dashboard/people.html", filters, freshness=freshness)
