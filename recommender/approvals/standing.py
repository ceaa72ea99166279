"""Where each plan stands with its approvers. All of it reads summaries: bring them up to date first."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache
from hashlib import blake2b
from typing import Any

from django.db.models import (
    Case,
    Exists,
    OuterRef,
    QuerySet,
    Subquery,
    TextChoices,
    Value,
    When,
)
from django.utils.translation import gettext_lazy as _

from core.access import Actor, Role
from lms.models import Person
from recommender.approvals.models import PlanApproval, SentBack
from recommender.approvals.snapshots import Step
from recommender.summaries import api as summaries
from recommender.summaries.models import PlanSummary, SummaryStep


class Status(TextChoices):
    NEW = "new", _("Not yet approved")
    GROWN = "grown", _("Grew since approval")
    SENT_BACK = "sent_back", _("Sent back")
    APPROVED = "approved", _("Approved")
    FINISHED = "finished", _("No steps left")


WAITING = (Status.NEW, Status.GROWN)
APPROVABLE = (*WAITING, Status.SENT_BACK, Status.APPROVED)  # an approved one again, for a new date


def decided_by(user: Actor) -> QuerySet[Person]:
    """HR decides on everybody's plan and a manager on those below them; nobody on their own."""
    people = Person.objects.active()
    return (people if user.has_role(Role.HR) else people.below(user)).exclude(pk=user.pk)


def standings(people: QuerySet[Person]) -> QuerySet[Any]:
    """Summaries, each with its `status` and the `due` date of the approval in force."""
    return _all_standings() & summaries.summaries(people)


@cache
def _all_standings() -> QuerySet[Any]:
    """Never evaluated, only narrowed. Django takes longer to build it than the database to answer it."""
    own = {"person": OuterRef("person"), "profile": OuterRef("profile")}
    approval = PlanApproval.objects.filter(**own, state=PlanApproval.State.APPROVED).order_by()
    return PlanSummary.objects.annotate(
        due=Subquery(approval.values("due")),
        status=Case(
            When(step_count=0, then=Value(Status.FINISHED.value)),
            When(Exists(approval.filter(outgrown=False)), then=Value(Status.APPROVED.value)),
            When(Exists(SentBack.objects.filter(**own)), then=Value(Status.SENT_BACK.value)),
            When(Exists(approval), then=Value(Status.GROWN.value)),
            default=Value(Status.NEW.value),
        ),
    )


def waiting(people: QuerySet[Person]) -> QuerySet[Any]:
    return standings(people).filter(status__in=WAITING)


def waiting_count(user: Actor) -> int:
    """The size of the user's inbox, in one query."""
    return waiting(decided_by(user)).count()


@dataclass(frozen=True)
class Version:
    """A plan as it is now, with the decisions made on it so far."""

    person_id: int
    profile_id: int
    status: Status
    steps: list[Step]
    approval_id: int | None  # in force, or left over from an earlier role
    sent_back_id: int | None

    @property
    def digest(self) -> str:
        """A decision names it, and so holds only for what its maker saw."""
        facts = (self.profile_id, list(map(tuple, self.steps)), self.approval_id, self.sent_back_id)
        return blake2b(repr(facts).encode(), digest_size=6).hexdigest()

    @property
    def token(self) -> str:
        return f"{self.person_id}:{self.digest}"


def versions(pks: Collection[int]) -> dict[int, Version]:
    """By person, in two queries."""
    steps: dict[int, list[Step]] = defaultdict(list)
    rows = SummaryStep.objects.filter(person__in=pks).order_by("person_id", "number")
    for person, taken, minutes, price in rows.values_list("person", "learning_object", "minutes", "price"):
        steps[person].append(Step(taken, minutes, price))
    approval = PlanApproval.objects.filter(person=OuterRef("person"), state=PlanApproval.State.APPROVED)
    plans = standings(Person.objects.filter(pk__in=pks)).values_list(
        "person", "profile", "status", Subquery(approval.values("pk")[:1]), "person__sent_back"
    )
    return {
        person: Version(person, profile, Status(status), steps[person], approved, sent_back)
        for person, profile, status, approved, sent_back in plans
    }


def tokens(pks: Collection[int]) -> str:
    """What a form carries to say which plans were on the page."""
    return " ".join(version.token for version in versions(pks).values())


def seen_in(texts: Iterable[str]) -> dict[int, str]:
    """Digests by person. Whatever is not a token is left out."""
    pairs = (token.partition(":")[::2] for text in texts for token in text.split())
    return {int(pk): digest[:32] for pk, digest in pairs if pk.isdecimal() and len(pk) < 10}
