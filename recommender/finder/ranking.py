"""Ordering many people by hours takes a plan each, so it is a job. Its result holds no names."""

import datetime as dt
from collections.abc import Collection
from dataclasses import asdict, dataclass
from hashlib import blake2b
from typing import Any

from django.db.models import Count, Max, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from core import jobs, stamps
from core.access import Actor, Role, require
from core.models import Job
from lms.models import CATALOGUE, PROFILES, LevelRecord, Person, Progress
from recommender.finder.distance import Distance, shortest_paths
from recommender.finder.needs import Need

SECONDS_A_PLAN = 20.0


@dataclass(frozen=True)
class Ranking:
    distances: dict[int, Distance]
    made_at: dt.datetime
    outdated: bool


def start(need: Need, people: Collection[int], *, by: Actor, next_url: str = "") -> Job:
    require(by, Role.HR, Role.MANAGER)
    allowed = sorted(set(people) & set(Person.objects.visible_to(by).values_list("pk", flat=True)))
    return _jobs(need, allowed, by).unfinished().first() or jobs.start(
        rank,
        _("Find who is fewest hours away"),
        by=by,
        next_url=next_url,
        question=_digest(need, allowed),
        need=asdict(need),
        people=allowed,
    )


def latest(need: Need, people: Collection[int], *, by: Actor) -> Ranking | None:
    """This user's last ranking of exactly these people."""
    job = _jobs(need, people, by).filter(state=Job.State.DONE).defer("params").first()
    if job is None:
        return None
    distances = {pk: Distance(*distance) for pk, *distance in job.result["distances"]}
    return Ranking(distances, job.created_at, outdated=job.result["inputs"] != _inputs())


def rank(job: Job, question: str, need: dict[str, Any], people: list[int]) -> dict[str, Any]:
    inputs, distances = _inputs(), []
    for pk, path in shortest_paths(people, Need(**need).yardstick().target, SECONDS_A_PLAN):
        distances.append((pk, *Distance.of(path)))
        jobs.report(job, len(distances), len(people), _("Planning the shortest way for each person…"))
    return {"inputs": inputs, "distances": distances}


def _jobs(need: Need, people: Collection[int], by: Actor) -> Any:
    question = _digest(need, sorted(people))
    return Job.objects.filter(owner=by.pk, handler=f"{__name__}.rank", params__question=question)


def _inputs() -> str:
    now = stamps.read()
    levels = LevelRecord.objects.aggregate(Count("pk"), Max("pk"), Sum("level"))
    progress = list(Progress.objects.values_list("state").annotate(Count("pk"), Sum("pk")).order_by("state"))
    return _digest(timezone.localdate(), now.get(CATALOGUE), now.get(PROFILES), levels, progress)


def _digest(*values: object) -> str:
    return "#" + blake2b(repr(values).encode(), digest_size=16).hexdigest()
