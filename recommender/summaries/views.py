from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.http import HttpResponseClientRefresh

from core.access import Role, allow
from core.models import Job
from recommender.summaries import job


@allow(Role.HR, Role.MANAGER)
def progress(request: HttpRequest) -> HttpResponse:
    """The job belongs to nobody, so managers cannot open its own page. This shows only how far it is."""
    if running := job.unfinished():
        return render(request, "recommender/summaries/progress.html", {"job": running})
    # Reloading after a failure would start it again, without end.
    if Job.objects.filter(handler=job.HANDLER).values_list("state", flat=True).first() == Job.State.FAILED:
        return render(request, "recommender/summaries/progress.html")
    return HttpResponseClientRefresh()
