"""A provider's new, unmarked courses in HR's queue. The proposals are written out, so no model is needed."""

from random import Random

from lms.models import LearningObject, Provider
from nextrung.demo.company import SUBSCRIPTION
from recommender.marking.results import Mark, Proposal, Withheld
from recommender.proposals import gaps
from recommender.proposals.content import listing_of, new_proposal

# Title, minutes, description, and what is proposed.
COURSES = [
    (
        "Kotlin from the ground up",
        310,
        "Types, functions, classes and null safety, with an exercise after each chapter.",
        Proposal((Mark("B.1", 0.96, (1, 2)),), teaches=("Kotlin",)),
    ),
    (
        "Unit testing Java services",
        205,
        "Write fast, readable tests and replace slow collaborators with test doubles.",
        Proposal((Mark("B.3", 0.93, (1, 2)), Mark("B.1", 0.31, (2,))), uses=("Java",)),
    ),
    (
        "Writing manuals that get read",
        240,
        "Plan a documentation set, write for each kind of reader and keep it current.",
        Proposal((Mark("B.5", 0.88, (2, 3)),)),
    ),
    (
        "Finding the root cause",
        190,
        "Go from a recurring incident to a lasting fix, on six worked cases.",
        Proposal((Mark("C.4", 0.71, (2, 3)), Mark("C.1", 0.22, (2,)))),
    ),
    (
        "Dashboards for the warehouse floor",
        150,
        "Choose a few figures that a shift can act on, and show them clearly.",
        Proposal((Mark("D.7", 0.58, (2,)),), uses=("SQL",)),
    ),
    (
        "Kubernetes: the big picture",
        55,
        "What a cluster is for, in under an hour.",
        Proposal((Mark("B.4", 0.84, withheld=Withheld.OVERVIEW),), uses=("Kubernetes",)),
    ),
]


def seed(random: Random) -> None:
    provider = Provider.named(SUBSCRIPTION)
    for number, (title, minutes, description, content) in enumerate(COURSES, start=1):
        course = LearningObject.objects.create(
            provider=provider,
            ident=f"new-{number:02}",
            title=title,
            kind=LearningObject.Kind.ONLINE,
            minutes=minutes,
            language="en",
            description=description,
        )
        new_proposal(course.pk, listing_of(course), content).save()
    gaps.refresh()
