import django_tables2 as tables
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django_htmx.http import HttpResponseClientRefresh

from core.access import Role, actor, allow
from core.columns import MomentColumn
from core.models import Job
from core.pages import list_page
from core.searching import SearchFilterSet


class JobFilters(SearchFilterSet):
    search_fields = ("title",)

    class Meta:
        model = Job
        fields = ["q", "state"]


class JobTable(tables.Table):
    title = tables.Column(linkify=True)
    created_at = MomentColumn()
    finished_at = MomentColumn()

    class Meta:
        model = Job
        fields = ["title", "state", "created_at", "finished_at"]


@allow(Role.HR)
def job_list(request: HttpRequest) -> HttpResponse:
    jobs = Job.objects.visible_to(actor(request)).defer("params", "result")
    return list_page(request, "core/jobs.html", JobTable, JobFilters(request.GET, jobs))


@allow(*Role)
def job_detail(request: HttpRequest, pk: int) -> HttpResponse:
    job = get_object_or_404(Job.objects.visible_to(actor(request)), pk=pk)
    if "HX-Request" in request.headers:
        if job.finished:
            return HttpResponseClientRefresh()
        return render(request, "core/job_progress.html", {"job": job})
    if job.state == Job.State.DONE and job.next_url:
        return redirect(job.next_url)
    return render(request, "core/job.html", {"job": job})
