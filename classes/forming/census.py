"""Reading everyone's plan, which is too much for a request, into rows that pages can list."""

from collections import defaultdict
from collections.abc import Callable

from django.db import transaction
from django.utils import timezone

from classes.forming.models import Census, Degree, Demand, Need
from classes.forming.topics import Topic, wants
from core import bulk
from lms.frameworks.leaves import Leaves
from lms.models import Competence, Person, Requirement
from recommender.api import chosen_plans

BATCH = 500


def take_census(report: Callable[[int, int], None] = lambda done, total: None) -> None:
    people = list(Person.objects.active().filter(profile__retired=False))
    mandatory = _mandatory()
    names: dict[Topic, str] = {}
    degrees: dict[Topic, dict[int, Degree]] = defaultdict(dict)
    for done, plan in enumerate(chosen_plans(people)):
        for topic, want in wants(plan).items():
            essential = topic.tag_id or (plan.profile.pk, topic.competence_id) in mandatory
            names[topic] = want.name
            degrees[topic][plan.person.pk] = (
                Degree.LATER if want.later else Degree.ESSENTIAL if essential else Degree.NEXT
            )
        report(done, len(people))
    _store(names, degrees)


def _mandatory() -> set[tuple[int, int]]:
    """Pairs of role and competence."""
    rows = Requirement.objects.filter(mandatory=True)
    leaves = Leaves(Competence.objects.filter(framework__in=rows.values("competence__framework")))
    return {
        (profile, leaf)
        for profile, competence in rows.values_list("profile", "competence")
        for leaf in leaves.of(competence)
    }


@transaction.atomic
def _store(names: dict[Topic, str], degrees: dict[Topic, dict[int, Degree]]) -> None:
    """A need that lasts keeps its row, and with it the day on which the wait began."""
    Census.objects.update_or_create(pk=1, defaults={"at": timezone.now()})  # also a lock
    Demand.objects.update(people=0)
    Demand.objects.bulk_create(
        [
            Demand(key=topic.key, name=name, people=len(degrees[topic]), **topic._asdict())
            for topic, name in names.items()
        ],
        BATCH,
        update_conflicts=True,
        unique_fields=["key"],
        update_fields=["name", "people"],
    )
    demands = dict(Demand.objects.values_list("key", "pk"))
    unstored = {
        (demands[topic.key], person): degree for topic in names for person, degree in degrees[topic].items()
    }
    met = []
    for pk, demand, person, degree in Need.objects.values_list("pk", "demand", "person", "degree"):
        if (demand, person) not in unstored:
            met.append(pk)
        elif unstored[demand, person] == degree:
            del unstored[demand, person]
    bulk.delete(Need, met)
    Need.objects.bulk_create(
        [Need(demand_id=demand, person_id=pk, degree=degree) for (demand, pk), degree in unstored.items()],
        BATCH,
        update_conflicts=True,
        unique_fields=["demand", "person"],
        update_fields=["degree"],
    )
