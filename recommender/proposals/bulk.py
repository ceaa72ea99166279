"""A bulk accept of more than one batch, and undoing it, as jobs."""

from functools import partial
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from core import jobs
from core.access import Actor, Role, require
from core.models import Job
from recommender.models.proposals import Change, Decision, Proposal
from recommender.proposals import actions


def start_accepting(confidence: float, *, by: Actor) -> Job | None:
    """None when they are few enough to accept at once."""
    require(by, Role.HR)
    if Proposal.objects.sure_at(confidence).count() <= actions.BATCH:
        return None
    title = _("Accept marks in bulk")
    return jobs.start(accept, title, by=by, next_url=reverse("marking"), confidence=confidence)


def start_undoing(pk: int, *, by: Actor) -> Job | None:
    """None when the decision is small enough to undo at once."""
    require(by, Role.HR)
    if Change.objects.filter(decision=pk).count() <= actions.BATCH:
        return None
    return jobs.start(undo, _("Undo a bulk accept"), by=by, next_url=reverse("marking_decisions"), pk=pk)


def accept(job: Job, confidence: float) -> dict[str, Any]:
    """A second run takes what the first left, as a decision of its own."""
    decision = actions.accept_all(confidence, by=jobs.actor_of(job), report=partial(jobs.report, job))
    return {"decision": decision and decision.pk}


def undo(job: Job, pk: int) -> None:
    if Decision.objects.filter(pk=pk).exists():
        actions.undo(pk, by=jobs.actor_of(job))
