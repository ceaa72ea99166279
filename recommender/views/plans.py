from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from core.access import Role, allow


@allow(Role.EMPLOYEE)
def my_plan(request: HttpRequest) -> HttpResponse:
    return render(request, "recommender/plan.html")
