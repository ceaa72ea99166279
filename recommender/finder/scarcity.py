"""Competences and tags that would leave with one person."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import QuerySet

from lms.models import Person
from recommender.matrix.cells import Row
from recommender.matrix.grid import build
from recommender.matrix.levels import Skill, SkillKey


class SoleHolder(NamedTuple):
    skill: Skill
    person: Row
    level: int
    next_level: int  # the best that anyone else is confirmed at
    asked_of: int  # people whose target role asks for more than that

    @property
    def as_need(self) -> str:
        """Asks the finder for the level that nobody else reaches."""
        if self.skill.is_tag:
            return f"tags={-self.skill.key}"
        defined = self.skill.defined
        level = max((each for each in defined if each <= self.level), default=defined[0])
        return f"rungs={self.skill.key}:{level}"


def sole_holders(people: QuerySet[Person], *, top_levels: bool = False) -> list[SoleHolder]:
    """Most asked for first. With `top_levels`, also where others hold only lower levels."""
    matrix = build(people)
    skills = {skill.key: skill for skill in matrix.skills}
    leaders = [
        (key, person, level, next_level)
        for key, person, level, next_level in matrix.held.leaders()
        if key in skills and person in matrix.roles and (top_levels or not next_level)
    ]
    rows = {row.pk: row for row in matrix.rows_of([person for _key, person, *_levels in leaders])}
    targets: dict[SkillKey, list[tuple[int, int]]] = defaultdict(list)
    for (key, target), count in matrix.demand().items():
        targets[key].append((target, count))
    found = [
        SoleHolder(skills[key], rows[person], level, next_level, asked_of)
        for key, person, level, next_level in leaders
        if person in rows
        for asked_of in [sum(count for target, count in targets[key] if target > next_level)]
    ]
    return sorted(found, key=lambda each: (-each.asked_of, each.skill.name.casefold()))
