"""The way to a class's minimum grade. Importing this loads numpy and HiGHS."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from classes.formation import measures
from classes.grades import grade_at, grade_of, level_held
from classes.models import Class, RequiredSkill
from classes.models.classes import rung_in_words
from core import stamps
from lms.models import CATALOGUE, LearningObject, Person
from recommender.api import chosen_plans
from recommender.paths import planner
from recommender.paths.inputs import Requirement, Target
from recommender.paths.results import Path
from recommender.plans import loading
from recommender.plans.people import situations
from recommender.plans.plan import Names

NO_PROFILE = 0

Goal = tuple[RequiredSkill, int]  # a skill, and the level to reach in it


class Option(NamedTuple):
    minutes: int
    gain: float  # in grade
    goals: tuple[Goal, ...]


@dataclass(frozen=True)
class CatchUp:
    steps: list[LearningObject]
    minutes: int
    reaches_minimum: bool
    gains: tuple[str, ...] = ()  # the skills that the steps teach, in words
    in_plan: bool = False


def way_in(person: Person, klass: Class) -> CatchUp:
    """Prices each missing level alone, picks the quickest set that is enough, and plans that as a whole."""
    catalogue = loading.catalogue_at(stamps.read().get(CATALOGUE, ""))
    situation = situations([person])[person.pk]
    skills = list(klass.skills.select_related("competence"))
    total = sum(skill.weight for skill in skills)

    stack = frozenset(pk for pk in (klass.tag_id, *(skill.tag_id for skill in skills)) if pk)

    def plan(goals: Sequence[Goal], tags: frozenset[int] = stack) -> Path:
        """In the class's own technologies if it can be: a Java class is not reached through JavaScript."""
        target = _target(goals, tags)
        path = planner.plan(catalogue, target, situation.learner(NO_PROFILE, target, catalogue.taught_by))
        return plan(goals, frozenset()) if tags and path.uncovered else path

    options = [Option(0, 0, ())]
    for skill in skills:
        held, required = level_held(situation.holdings, skill), skill.level or 1
        climbs = [Option(0, 0, ())]
        for level in skill.competence.levels if skill.competence else [1]:
            if held < level <= required and not (path := plan([(skill, level)])).uncovered:
                climbs.append(
                    Option(path.minutes, skill.weight / total * (level - held) / required, ((skill, level),))
                )
        options = _worth_it(
            [
                Option(a.minutes + b.minutes, a.gain + b.gain, a.goals + b.goals)
                for a in options
                for b in climbs
            ]
        )
    now = grade_of(situation.holdings, skills)
    enough = [option for option in options if measures.is_eligible(now + option.gain, klass.minimum_grade)]
    goals = (enough[0] if enough else options[-1]).goals
    if not goals:
        return CatchUp([], 0, bool(enough))
    path = plan(goals)
    objects = Names([path]).objects
    gains = tuple(
        rung_in_words(skill.competence, level) if skill.competence else skill.name for skill, level in goals
    )
    return CatchUp([objects[step.item] for step in path.steps], path.minutes, bool(enough), gains)


def way_by_plan(person: Person, klass: Class) -> CatchUp | None:
    """The first steps of the person's own plan that are enough, which cost them no extra study."""
    if person.profile is None or person.profile.retired:
        return None
    plan = next(chosen_plans([person]))
    skills = list(klass.skills.select_related("tag"))
    levels = [level_held(plan.holdings, skill) for skill in skills]
    useful, gains = set(), []
    for step in plan.steps:
        if measures.is_eligible(grade_at(levels, skills), klass.minimum_grade):
            break
        for taught, (place, skill) in product(step.delivers, enumerate(skills)):
            same = (
                skill.competence_id == taught.competence.pk if taught.competence else skill.tag == taught.tag
            )
            if same and levels[place] < min(taught.level or 1, skill.level or 1):
                levels[place] = taught.level or 1
                useful.add(step.learning_object)
                gains.append(taught.name)
    if not useful or not measures.is_eligible(grade_at(levels, skills), klass.minimum_grade):
        return None
    for step in reversed(plan.steps):
        if useful.intersection(step.opens):
            useful.add(step.learning_object)
    steps = [step for step in plan.steps if step.learning_object in useful]
    minutes = sum(step.minutes for step in steps)
    return CatchUp([step.learning_object for step in steps], minutes, True, tuple(gains), in_plan=True)


def _worth_it(options: list[Option]) -> list[Option]:
    """Quickest first, without those that take longer than another and gain no more."""
    kept: list[Option] = []
    for option in sorted(options, key=lambda option: (option.minutes, -option.gain)):
        if not kept or option.gain > kept[-1].gain:
            kept.append(option)
    return kept


def _target(goals: Sequence[Goal], stack: frozenset[int]) -> Target:
    return Target(
        tuple(
            Requirement(skill.competence_id, level, mandatory=True, stack=stack)
            for skill, level in goals
            if skill.competence_id
        ),
        tuple(skill.tag_id for skill, _level in goals if skill.tag_id),
        threshold=Fraction(1),
    )
