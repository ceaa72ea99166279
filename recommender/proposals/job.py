"""Marking in the background."""

from typing import Any

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from core import jobs
from core.access import SYSTEM, Actor, Role, require
from core.models import Job
from lms.models import Company
from recommender.models.proposals import Proposal
from recommender.proposals import loading

HANDLER = f"{__name__}.propose"


def latest() -> Job | None:
    return Job.objects.filter(handler=HANDLER).first()


@transaction.atomic
def start(*, by: Actor) -> Job:
    """A waiting job will see the same data, so it is shared. One that runs may have read too early."""
    require(by, Role.HR)
    Company.objects.select_for_update().first()  # or two clicks would each find none
    waiting = Job.objects.filter(handler=HANDLER, state=Job.State.QUEUED).first()
    # It belongs to nobody, so that everyone in HR can follow it.
    return waiting or jobs.start(propose, _("Propose marks"), by=SYSTEM, next_url=reverse("marking"))


def after_import(kind: str, by: Actor) -> None:
    """Roles bring tags, frameworks bring competences, and people bring the gaps that order the queue."""
    matters = kind == "catalog" or (kind in ("profiles", "framework", "people") and Proposal.objects.exists())
    if matters and loading.to_mark().exists():
        start(by=SYSTEM)


def propose(job: Job) -> dict[str, Any]:
    from recommender.proposals.run import propose_all

    others = Job.objects.filter(state=Job.State.QUEUED).exclude(handler=HANDLER)
    for progress in propose_all():
        jobs.report(job, progress.share, 1, progress.message)
        # A large catalogue takes minutes, and the only worker may be wanted for the next import.
        if progress.resumable and others.exists():
            start(by=SYSTEM)
            return {"summary": _("Paused for other work. It goes on in a new job.")}
    return {"summary": _("Proposals to review: %(count)s.") % {"count": Proposal.objects.waiting().count()}}
