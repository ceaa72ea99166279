"""What piles up in a company that has used the product for a while."""

import datetime as dt
from random import Random

from django.utils import timezone

from benchmarks.company import sizes
from benchmarks.company.generate.offering import days_ago, ecf
from classes.forming.census import take_census
from competency_tree import drafts, publishing
from competency_tree.lists import read_text
from core import bulk
from core.access import SYSTEM
from core.models import AuditEntry, Job, Notice
from lms.assessments import rounds
from lms.models import Assessment, LearningObject, Person, Provider
from lms.offers.actions import save_offer
from nextrung.demo.trees import DATABASES
from recommender.approvals import actions, standing
from recommender.marking.results import Mark, Proposal
from recommender.proposals import gaps
from recommender.proposals.content import listing_of, new_proposal

NOTICES_EACH = 5
AUDIT_ENTRIES_EACH = 10
SUBMISSIONS = 30


def add_round(rng: Random) -> None:
    """Open for everyone: half have rated themselves, and half of those have been rated."""
    opened = rounds.open_round("Yearly review", "", days_ago(-30), by=SYSTEM)
    changes = {}
    others = opened.assessments.exclude(person__ident=sizes.EMPLOYEE).order_by("person")
    for pk, manager in others.values_list("pk", "person__manager"):
        if rng.random() < 0.5:
            review = {"reviewed_on": days_ago(0), "reviewed_by_id": manager} if rng.random() < 0.5 else {}
            changes[pk] = {"self_rated_on": days_ago(0), **review}
    bulk.update(Assessment, changes)


def add_approvals(rng: Random) -> None:
    waiting = standing.waiting(Person.objects.active()).order_by("pk").values_list("pk", flat=True)
    chosen, hr = [pk for pk in waiting if rng.random() < 0.5], Person.objects.get(ident=sizes.HR)
    for start in range(0, len(chosen), actions.BATCH):
        plans = standing.versions(chosen[start : start + actions.BATCH])
        actions.approve({pk: plan.digest for pk, plan in plans.items()}, by=hr)


def add_notices_and_audit_entries(rng: Random) -> None:
    people, now = list(Person.objects.employees().order_by("pk")), timezone.now()
    notices, entries = [], []
    for person in people:
        for number in range(NOTICES_EACH):
            at = now - dt.timedelta(rng.uniform(0, 60))
            notice = {"key": f"level-{number}", "text": "A level of yours was confirmed.", "url": "/plan/"}
            read_at = at if rng.random() < 0.8 else None
            notices.append(notice | {"recipient_id": person.pk, "created_at": at, "read_at": read_at})
    for minutes in range(len(people) * AUDIT_ENTRIES_EACH, 0, -1):
        person = rng.choice(people)
        entries.append(
            {
                "at": now - dt.timedelta(minutes=5 * minutes),
                "actor_id": person.manager_id,
                "verb": rng.choice(["changed", "confirmed levels of", "invited"]),
                "target_type": "lms.person",
                "target_id": str(person.pk),
                "label": person.name,
                "subject_id": person.pk,
            }
        )
    bulk.insert(Notice, notices)
    bulk.insert(AuditEntry, entries)


def add_queues(rng: Random) -> None:
    """Proposed marks and a provider's offers for HR to review, and a teacher's tree."""
    competences = ecf()
    for unmarked in LearningObject.objects.filter(marks=None, retired=False).order_by("pk"):
        competence = rng.choice(competences)
        content = Proposal((Mark(competence.code, rng.uniform(0.3, 1), (competence.levels[0],)),))
        new_proposal(unmarked.pk, listing_of(unmarked), content).save()
    account = Provider.named("Academy 1").accounts.get()
    for number in range(SUBMISSIONS):
        competence = rng.choice(competences)
        offer = {"title": f"New: {competence.name}", "minutes": 120, "kind": "video", "language": "en"}
        save_offer(f"new-{number}", offer | {"rungs": [(competence.pk, competence.levels[0])]}, by=account)


def add_tree(rng: Random) -> None:
    teacher = Person.objects.get(ident=sizes.TEACHER)
    outline = "\n".join(line.partition(" | ")[0] for line in DATABASES.splitlines())
    draft = drafts.create("Working with databases", drafts.nodes_from(read_text(outline)), by=teacher)
    publishing.publish(draft.pk, by=teacher)


def settle() -> None:
    """What scheduled work derives from the plans."""
    gaps.refresh()
    take_census()
    Job.objects.unfinished().update(state=Job.State.DONE, finished_at=timezone.now())
