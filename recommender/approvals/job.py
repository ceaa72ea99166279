"""Deciding on many plans in the background."""

import datetime as dt
from typing import Any

from django.utils.translation import gettext as _

from core import jobs
from core.access import Actor
from core.models import Job
from recommender.approvals import actions, wording


def start(
    verdict: str, seen: actions.Seen, *, by: Actor, due: dt.date | None = None, comment: str = ""
) -> Job:
    # Deciding on no plans makes every check, so a mistake is refused here and not in the job.
    actions.decide(verdict, {}, by=by, due=due, comment=comment)
    title = {
        "approve": _("Approve %(count)s plans"),
        "send_back": _("Send %(count)s plans back"),
        "withdraw": _("Withdraw %(count)s approvals"),
    }[verdict] % {"count": f"{len(seen):,}"}
    given: dict[str, Any] = {
        "verdict": verdict,
        "due": due and due.isoformat(),
        "comment": comment.replace("\0", ""),
    }
    return jobs.start(decide_many, title, by=by, seen=list(seen.items()), **given)


def decide_many(job: Job, verdict: str, seen: list[Any], due: str | None, comment: str) -> dict[str, Any]:
    """A second run finds other digests, and so decides nothing twice."""
    total, day = actions.Outcome(), dt.date.fromisoformat(due) if due else None
    for done in range(0, len(seen), actions.BATCH):
        jobs.report(job, done, len(seen))
        batch = dict(seen[done : done + actions.BATCH])
        outcome = actions.decide(verdict, batch, by=jobs.actor_of(job), due=day, comment=comment)
        for name, people in vars(outcome).items():
            getattr(total, name).extend(people)
    return {"summary": " ".join([wording.in_words(verdict, total.decided), *wording.warnings(total)])}
