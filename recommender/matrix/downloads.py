"""The matrix as a file: at once for a team, and by a job for more."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from core import jobs, notices
from core.access import Actor, Role, actor, allow, require
from core.downloads import attachment
from core.errors import Refused
from core.models import Job, JobQuerySet, Upload
from recommender.matrix.export import workbook
from recommender.matrix.forms import MatrixForm

ROLES = (Role.HR, Role.MANAGER)
MOST_PEOPLE_AT_ONCE = 250
# The file waits among the uploads, which expire and which an erasure searches.
PURPOSE = "matrix export"


@allow(*ROLES)
def download(request: HttpRequest) -> HttpResponse:
    form = _form(request.GET, actor(request))
    if form.chosen().count() > MOST_PEOPLE_AT_ONCE:
        return redirect(_start(request.GET.urlencode(), actor(request)))
    return attachment(workbook(form.matrix()), _file_name())


@allow(*ROLES)
def finished(request: HttpRequest, pk: int) -> HttpResponse:
    """Where the job's page goes on to. With `?file` it is the file itself."""
    job = get_object_or_404(_exports_of(actor(request)), pk=pk)
    query = job.params["query"]
    if job.state != Job.State.DONE:
        return redirect(f"{reverse('matrix')}?{query}")
    notices.settle(key=_notice_key(job))
    file = Upload.objects.filter(pk=job.result["file"], purpose=PURPOSE).defer("content").first()
    if file and "file" in request.GET:
        return attachment(bytes(file.content), file.name)
    return render(request, "recommender/matrix/exported.html", {"file": file, "query": query})


def write_file(job: Job, query: str) -> dict[str, int]:
    by = jobs.actor_of(job)
    require(by, *ROLES)
    jobs.report(job, 0, 5, _("Reading the levels…"))
    matrix = _form(QueryDict(query), by).matrix()
    jobs.report(job, 1, 5, _("Writing the file…"))
    file = Upload.objects.create(owner_id=by.pk, name=_file_name(), purpose=PURPOSE, content=workbook(matrix))
    if job.owner_id:
        # The way back to the file, for someone who has left the job's page.
        text = _("Your export of the skills matrix is ready.")
        notices.send([notices.Message(job.owner_id, _notice_key(job), text, job.next_url)])
    return {"file": file.pk}


def _notice_key(job: Job) -> str:
    return f"matrix-export-{job.pk}"


@transaction.atomic
def _start(query: str, by: Actor) -> Job:
    if same := _exports_of(by).unfinished().filter(params__query=query).first():
        return same
    job = jobs.start(write_file, _("Export the skills matrix"), by=by, query=query)
    job.next_url = reverse("matrix_exported", args=[job.pk])
    job.save(update_fields=["next_url"])
    return job


def _exports_of(by: Actor) -> JobQuerySet:
    return Job.objects.filter(handler=f"{__name__}.{write_file.__name__}", owner=by.pk)


def _form(query: QueryDict, by: Actor) -> MatrixForm:
    form = MatrixForm(query, by)
    if not form.is_valid():
        raise Refused(_("One of the filters no longer applies. Open the matrix and choose again."))
    return form


def _file_name() -> str:
    return f"skills-matrix-{timezone.localdate()}.xlsx"
