"""How far people hold the skills that classes require."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from classes.formation import measures
from classes.models import Class, RequiredSkill
from lms.levels import Holdings, holdings


def level_held(held: Holdings, skill: RequiredSkill) -> int:
    return (
        held.competence(skill.competence_id) if skill.competence_id else held.tag(skill.tag_id or 0)
    ).level


def grade_of(held: Holdings, skills: Sequence[RequiredSkill]) -> float:
    return grade_at([level_held(held, skill) for skill in skills], skills)


def grade_at(levels: Sequence[int], skills: Sequence[RequiredSkill]) -> float:
    """With one level for each skill."""
    return measures.skill(
        {place: skill.weight for place, skill in enumerate(skills)},
        {place: measures.grade(levels[place], skill.level or 1) for place, skill in enumerate(skills)},
    )


def skills_of(class_ids: Iterable[int]) -> defaultdict[int, list[RequiredSkill]]:
    skills = defaultdict(list)
    for skill in RequiredSkill.objects.filter(klass__in=class_ids):
        skills[skill.klass_id].append(skill)
    return skills


def grades(people: Iterable[int], classes: Iterable[Class]) -> dict[tuple[int, int], float]:
    """The grade of each (person id, class id), in two queries. A class without required skills gives 1."""
    people, class_ids = list(people), [klass.pk for klass in classes]
    skills = skills_of(class_ids)
    held = holdings(people if skills else [])
    return {(person, pk): grade_of(held[person], skills[pk]) for person in people for pk in class_ids}


def eligible(people: Iterable[int], klass: Class) -> set[int]:
    """Those of these people who reach the class's minimum grade."""
    return {
        person
        for (person, _), grade in grades(people, [klass]).items()
        if measures.is_eligible(grade, klass.minimum_grade)
    }
