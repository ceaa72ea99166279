"""A few people who have arrived in their target role."""

from random import Random

from lms.models import Competence, LevelRecord, Person, Profile, Tag
from nextrung.demo.history import confirmed, days_ago

# With how many days ago their manager confirmed the last of what their target role asks.
ARRIVED = {"dmytro": 45, "imani": 20, "joon-ho": 8}


def seed(random: Random) -> None:
    for person in Person.objects.filter(ident__in=ARRIVED).select_related("profile"):
        if person.profile:
            day = days_ago(ARRIVED[person.ident])
            records = confirmed(person, _asked_by(person.profile), day, "Review for the role")
            LevelRecord.objects.bulk_create(records)


def _asked_by(profile: Profile) -> dict[Competence | Tag, int]:
    levels: dict[Competence | Tag, int] = dict.fromkeys(profile.tags.all(), 1)
    levels.update((each.competence, each.level) for each in profile.requirements.select_related("competence"))
    return levels
