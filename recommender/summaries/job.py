"""Refreshing the whole company in the background.

The job cuts the stale people into chunks and works through them. It also invites other workers to take
chunks, but never waits for one, so it ends just the same when it is alone or a helper dies.
"""

from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from core import bulk, jobs
from core.access import SYSTEM, Actor
from core.models import Job
from lms.models import Company, Person
from recommender.summaries import staleness
from recommender.summaries.models import SummaryChunk

HANDLER = f"{__name__}.refresh_company"
HELP_TASK = "recommender.summaries.tasks.help_refresh"
CHUNK = 200
MOST_HELPERS = 16


def unfinished() -> Job | None:
    return Job.objects.unfinished().filter(handler=HANDLER).last()


@transaction.atomic
def start() -> Job:
    """A waiting job will see the same data, so it is shared. One that runs may have read too early."""
    Company.objects.select_for_update().first()  # or two requests would each find none
    waiting = Job.objects.filter(handler=HANDLER, state=Job.State.QUEUED).first()
    return waiting or jobs.start(refresh_company, _("Bring plans up to date"), by=SYSTEM)


def start_if_needed() -> None:
    if not unfinished() and staleness.stale(Person.objects.all()).exists():
        start()


def after_import(kind: str, by: Actor) -> None:
    if staleness.planned(Person.objects.all()).exists():
        start()


def refresh_company(job: Job) -> dict[str, Any]:
    pks = staleness.stale_keys(Person.objects.all())
    parts = list(bulk.batches(pks, CHUNK))
    with transaction.atomic():
        SummaryChunk.objects.all().delete()
        SummaryChunk.objects.bulk_create([SummaryChunk(first=part[0], last=part[-1]) for part in parts])
    for _helper in range(min(len(parts) - 1, MOST_HELPERS)):
        invite_helper()
    others = Job.objects.filter(state=Job.State.QUEUED).exclude(handler=HANDLER)
    while chunk := take() or SummaryChunk.objects.last():
        finish(chunk)
        left = SummaryChunk.objects.count()
        jobs.report(job, max(len(parts) - left, 0), len(parts))
        # The only worker may be wanted for the next import.
        if left and others.exists():
            start()
            return {"summary": _("Paused for other work. It goes on in a new job.")}
    return {"summary": _("Plans brought up to date: %(count)s.") % {"count": len(pks)}}


def invite_helper() -> None:
    # The embedded broker has one worker, and that is running the job.
    if settings.REDIS_URL:
        jobs.send_on_commit(HELP_TASK)


def take() -> SummaryChunk | None:
    free = SummaryChunk.objects.filter(taken=False)
    while chunk := free.first():
        if free.filter(pk=chunk.pk).update(taken=True):
            return chunk
    return None


def finish(chunk: SummaryChunk) -> None:
    from recommender.summaries.writing import write

    write(list(staleness.stale(Person.objects.filter(pk__range=(chunk.first, chunk.last)))))
    SummaryChunk.objects.filter(pk=chunk.pk).delete()
