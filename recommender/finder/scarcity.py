"""Competences and tags that would leave with one person."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import QuerySet

from lms.models import Person
from recommender.matrix.grid import Row, build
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
    held: dict[SkillKey, list[int]] = defaultdict(list)
    holders: dict[SkillKey, list[Row]] = defaultdict(list)
    targets: dict[SkillKey, list[int]] = defaultdict(list)
    for row in matrix.rows:
        for key, level in row.levels.items():
            held[key].append(level)
            holders[key].append(row)
        for key, target in row.asked.items():
            targets[key].append(target)
    found = []
    for skill in matrix.skills:
        level, next_level, *_rest = [*sorted(held[skill.key], reverse=True)[:2], 0, 0]
        if level > next_level and (top_levels or not next_level):
            asked_of = sum(target > next_level for target in targets[skill.key])
            holder = holders[skill.key][held[skill.key].index(level)]
            found.append(SoleHolder(skill, holder, level, next_level, asked_of))
    return sorted(found, key=lambda each: (-each.asked_of, each.skill.name.casefold()))
