"""How a report reads everybody's plans.

    people = Person.objects.visible_to(user)        # or any narrower queryset
    freshness = api.bring_up_to_date(people)
    api.summaries(people).aggregate(Sum("minutes"))

Give `freshness` to the template, which includes "recommender/summaries/updating.html". That shows nothing
when the rows are current; otherwise it says so, shows the job's progress and reloads the page at the end.
A download or a decision should call `require_current`. Jobs, commands and tests call `refresh`.

Leavers and people without a target role (or with a retired one) are left out everywhere. A query on
people may also join `summary__…`, as long as it leaves those out itself.
"""

from dataclasses import dataclass
from typing import Any

from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from core import bulk
from core.errors import Refused
from core.models import Job
from lms.models import Person
from recommender.summaries import job, staleness
from recommender.summaries.models import MatchSpan, PlanSummary, SummaryGap, SummaryStep

# Up to this many plans are worked out while a request waits.
INLINE = 40


@dataclass(frozen=True)
class Freshness:
    stale: int = 0  # people whose rows are missing or out of date
    job: Job | None = None  # which is refreshing them

    @property
    def current(self) -> bool:
        return not self.stale


def bring_up_to_date(people: QuerySet[Person]) -> Freshness:
    """Two queries when nothing has changed. A few stale rows are refreshed now, and more by a job."""
    pks = staleness.stale_keys(people)
    if len(pks) > INLINE:
        return Freshness(len(pks), job.unfinished() or job.start())
    _write(pks)
    return Freshness()


def require_current(people: QuerySet[Person]) -> None:
    """Call it outside a transaction, or the refusal takes the job back too."""
    if not bring_up_to_date(people).current:
        raise Refused(_("Plans are being brought up to date after a change. Try again in a moment."))


def refresh(people: QuerySet[Person]) -> None:
    """Here and now, however long it takes."""
    _write(staleness.stale_keys(people))


def summaries(people: QuerySet[Person]) -> QuerySet[PlanSummary]:
    return PlanSummary.objects.filter(person__in=_summarised(people))


def steps(people: QuerySet[Person]) -> QuerySet[SummaryStep]:
    return SummaryStep.objects.filter(person__in=_summarised(people))


def gaps(people: QuerySet[Person]) -> QuerySet[SummaryGap]:
    return SummaryGap.objects.filter(person__in=_summarised(people))


def match_spans(people: QuerySet[Person]) -> QuerySet[MatchSpan]:
    # As a sum, or SQLite would go person by person and sort the rows, where an index has them by month.
    return MatchSpan.objects.alias(whose=F("person") + 0).filter(whose__in=_summarised(people))


def _summarised(people: QuerySet[Person]) -> QuerySet[Person, Any]:
    return staleness.planned(people).filter(summary__profile=F("profile")).values("pk")


def _write(pks: list[int]) -> None:
    for chunk in bulk.batches(pks, job.CHUNK):
        from recommender.summaries.writing import write

        write(list(staleness.stale(Person.objects.filter(pk__in=chunk))))
