"""Long work as rows that people can watch.

A broker does not redeliver the task of a killed worker, so a job holds a lease that its worker keeps
renewing, and `sweep` requeues the jobs whose lease ran out. Handlers must therefore be safe to run twice.
"""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from importlib import import_module
from typing import Any

from django.conf import settings
from django.db import DatabaseError, connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from core import outages
from core.access import SYSTEM, Actor
from core.errors import Refused
from core.models import Job

MAX_ATTEMPTS = 3
RUN_JOB = "core.tasks.run_job"

logger = logging.getLogger(__name__)


def start(
    handler: Callable[..., dict[str, Any] | None], title: str, *, by: Actor, next_url: str = "", **params: Any
) -> Job:
    """Have a worker call `handler(job, **params)` once the current transaction commits.

    The handler is a module-level function and the parameters are JSON. What it returns becomes
    `job.result`, and the job's page goes on to `next_url`.
    """
    job = Job.objects.create(
        title=title[:300],
        handler=f"{handler.__module__}.{handler.__name__}",
        params=params,
        owner_id=by.pk,
        next_url=next_url,
        lease_until=_new_lease(),
    )
    send_on_commit(RUN_JOB, job.pk)
    return job


def actor_of(job: Job) -> Actor:
    return job.owner or SYSTEM


def report(job: Job, done: float, total: float, message: str = "") -> None:
    percent = int(100 * done / total) if total else 0
    if (percent, message) != (job.percent, job.message):
        job.percent, job.message = percent, message
        _this_attempt(job).update(percent=percent, message=message[:300])


def run(job_id: int) -> None:
    claimed = Job.objects.filter(pk=job_id, state=Job.State.QUEUED).update(
        state=Job.State.RUNNING, attempts=F("attempts") + 1, lease_until=_new_lease()
    )
    if not claimed:
        return
    job = Job.objects.get(pk=job_id)
    outcome: dict[str, Any]
    try:
        with _renewing_lease(job):
            result = import_string(job.handler)(job, **job.params)
        outcome = {"state": Job.State.DONE, "percent": 100, "result": result or {}}
    except Refused as refusal:
        outcome = {"state": Job.State.FAILED, "error": str(refusal)}
    except Exception as fault:
        logger.exception("Job %s failed", job_id)
        outage = outages.explain(fault)
        if outage and job.attempts < MAX_ATTEMPTS:
            return  # its lease runs out, and the sweep sends it again
        error = outage or _("Something went wrong on our side. The server's log has the details.")
        outcome = {"state": Job.State.FAILED, "error": error}
    _this_attempt(job).update(finished_at=timezone.now(), message="", **outcome)


@transaction.atomic
def sweep() -> None:
    """Send again every job whose worker died or whose message was lost."""
    now = timezone.now()
    expired = Job.objects.unfinished().filter(lease_until__lt=now)
    expired.filter(state=Job.State.RUNNING, attempts__gte=MAX_ATTEMPTS).update(
        state=Job.State.FAILED,
        finished_at=now,
        error=_("The worker stopped %(times)s times while doing this.") % {"times": MAX_ATTEMPTS},
    )
    for job_id in expired.values_list("pk", flat=True):
        if expired.filter(pk=job_id).update(state=Job.State.QUEUED, lease_until=_new_lease()):
            send_on_commit(RUN_JOB, job_id)


def send_on_commit(task: str, *args: Any) -> None:
    """Send a Celery task, by its name, once the current transaction commits.

    With the broker down the message is lost, so something on a schedule must catch up: for jobs, `sweep`.
    """

    def send() -> None:
        # Celery is slow to import, so commands that send nothing never load it.
        import_module(settings.CELERY_APP_MODULE).app.tasks[task].delay(*args)

    transaction.on_commit(send, robust=True)


def _new_lease() -> datetime:
    return timezone.now() + timedelta(seconds=settings.JOB_LEASE_SECONDS)


def _this_attempt(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(pk=job.pk, attempts=job.attempts)


@contextmanager
def _renewing_lease(job: Job) -> Iterator[None]:
    finished = threading.Event()

    def renew() -> None:
        while not finished.wait(settings.JOB_LEASE_SECONDS / 3):
            try:
                _this_attempt(job).update(lease_until=_new_lease())
            except DatabaseError:
                # On SQLite the job's own transaction may hold the write lock, which stops the sweep too.
                # On PostgreSQL the connection may have broken, so the next turn opens another.
                connection.close()
        connection.close()

    threading.Thread(target=renew, daemon=True).start()
    try:
        yield
    finally:
        finished.set()
