"""Where everyone stood at last year's review: a self-rating, then their manager's word."""

import datetime as dt
from random import Random

from django.db.models import Q

from lms.models import Competence, LevelRecord, Person, Profile, Requirement, Tag
from nextrung.demo import cast
from nextrung.demo.history import confirmed, days_ago, rated

NEVER_ASSESSED = ("ingrid", "thanh", "emilio", "tevita", "rina")
SELF_RATED_ONLY = ("amara", "anders", "sam", "ximena", "pavel")

# People who already do all that a profile asks, whatever they aim at next.
MASTERED = {
    "Middle Java developer": ("daniel", "oksana", "priya", "lukas", "viktor"),
    "Front-end developer": ("siobhan",),
    "Platform engineer": ("leila",),
    "Data analyst": ("nikhil",),
    "UX designer": ("yuna",),
    "Senior support specialist": ("marek",),
    "Key account manager": ("gustav",),
    "Team lead": ("rafael", "helena", "beatriz"),
}

# Security, risk and change levels are valid for a year, so they are running out about now.
RENEWED_YEARLY = ("E.8", "E.3", "C.2")

SHOWCASE_LEVELS = {"B.1": 1}


def seed(random: Random) -> None:
    mastered = {
        ident: Profile.objects.get(name=name) for name, idents in MASTERED.items() for ident in idents
    }
    records = []
    for person in (
        Person.objects.exclude(ident__in=NEVER_ASSESSED).select_related("profile").order_by("ident")
    ):
        levels = _part_way(person, person.profile, random) if person.profile else {}
        if person.ident in mastered:
            for item, level in _all_of(mastered[person.ident]).items():
                levels[item] = max(level, levels.get(item, 0))
        records += _review(person, levels, random)
    LevelRecord.objects.bulk_create(records)


def _review(person: Person, levels: dict[Competence | Tag, int], random: Random) -> list[LevelRecord]:
    if person.ident in SELF_RATED_ONLY:
        return rated(person, levels, days_ago(random.randint(10, 60)))
    day = days_ago(random.randint(325, 368))
    own_view = {item: _own_view(item, level, random) for item, level in levels.items()}
    agreed = confirmed(person, levels, day, "Yearly review")
    for record in agreed:
        if record.level and record.competence and record.competence.code in RENEWED_YEARLY:
            record.expires = day + dt.timedelta(365)
    return rated(person, own_view, day - dt.timedelta(random.randint(2, 9))) + agreed


def _own_view(item: Competence | Tag, level: int, random: Random) -> int:
    """Now and then people think more of themselves than their manager does."""
    if isinstance(item, Competence) and random.random() < 0.2:
        return next((higher for higher in item.levels if higher > level), level)
    return level


def _part_way(person: Person, profile: Profile, random: Random) -> dict[Competence | Tag, int]:
    is_showcase = person.ident == cast.EMPLOYEE
    experience = random.uniform(0.0, 0.5)
    levels: dict[Competence | Tag, int] = {
        tag: int(not is_showcase and random.random() < experience / 2) for tag in profile.tags.all()
    }
    for requirement in profile.requirements.select_related("competence"):
        competence = requirement.competence
        ladder = [0, *(level for level in competence.levels if level <= requirement.level)]
        if is_showcase:
            level = SHOWCASE_LEVELS.get(competence.code, 0)
        else:
            level = ladder[min(int((experience + random.uniform(-0.1, 0.3)) * len(ladder)), len(ladder) - 1)]
        if requirement.rank == 1 and len(ladder) > 2:
            # Nobody aims at a role without a foot in its main competence.
            level = max(level, ladder[1])
        levels[competence] = level
        levels |= dict.fromkeys(_tags_learned_on_the_way(requirement, level), 1)
    return levels


def _tags_learned_on_the_way(requirement: Requirement, level: int) -> list[Tag]:
    """What the courses up to that level teach: nobody develops in Java without knowing Java."""
    teaching = Q(
        marks__taught=True,
        marks__learning_object__course__isnull=False,
        marks__learning_object__marks__competence=requirement.competence,
        marks__learning_object__marks__level__lte=level,
    )
    if stack := list(requirement.stack.all()):
        teaching &= Q(marks__learning_object__tag_marks__tag__in=stack)
    return list(Tag.objects.filter(teaching).distinct())


def _all_of(profile: Profile) -> dict[Competence | Tag, int]:
    levels: dict[Competence | Tag, int] = dict.fromkeys(profile.tags.all(), 1)
    for requirement in profile.requirements.select_related("competence"):
        levels[requirement.competence] = requirement.level
        levels |= dict.fromkeys(_tags_learned_on_the_way(requirement, requirement.level), 1)
    return levels
