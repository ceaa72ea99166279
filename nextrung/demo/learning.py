"""The year since the review: people work through the first steps of their own plans."""

from random import Random

from lms.actions.progress import set_progress
from lms.models import Competence, LearningObject, LevelRecord, Person, Progress, Tag
from nextrung.demo import cast
from nextrung.demo.assessments import NEVER_ASSESSED, SELF_RATED_ONLY
from nextrung.demo.history import confirmed, days_ago
from recommender.api import PlanStep, plans_for

State = Progress.State

# Managers have not yet got round to anything more recent.
CONFIRMED_WITHIN_DAYS = 50

# Ids in data/catalog.csv, with how many days ago the showcase employee completed them.
SHOWCASE_COMPLETIONS = {"java-20": 160, "docs-03": 12}

REASONS_TO_DECLINE = ("The dates clash with a release.", "I tried it and the format does not suit me.")


def seed(random: Random) -> None:
    showcase = Person.objects.get(ident=cast.EMPLOYEE)
    for ident, days in SHOWCASE_COMPLETIONS.items():
        _complete(showcase, LearningObject.objects.get(ident=ident), days, random)

    learners = Person.objects.exclude(ident__in=(cast.EMPLOYEE, *NEVER_ASSESSED, *SELF_RATED_ONLY))
    for plan in list(plans_for(learners.order_by("ident"))):
        _follow(plan.person, plan.steps, random)


def _follow(person: Person, steps: list[PlanStep], random: Random) -> None:
    done = min(random.randint(1, 5), len(steps) // 2)
    ages = sorted((int(random.triangular(2, 310, 2)) for _ in range(done)), reverse=True)
    for step, days in zip(steps, ages, strict=False):
        _complete(person, step.learning_object, days, random)
    if done == len(steps):
        return
    following = steps[done].learning_object
    day = days_ago(random.randint(0, min([30, *ages])))
    chance = random.random()
    if chance < 0.5:
        set_progress(person, following, State.STARTED, by=person, date=day)
    elif chance < 0.65 and following.course_id is None:
        note = random.choice(REASONS_TO_DECLINE)
        set_progress(person, following, State.DECLINED, by=person, date=day, note=note)


def _complete(person: Person, taken: LearningObject, days: int, random: Random) -> None:
    set_progress(person, taken, State.COMPLETED, by=person, date=days_ago(days))
    if days > CONFIRMED_WITHIN_DAYS:
        day = days_ago(days - random.randint(0, 2))
        evidence = f"Talked through the work done in “{taken.title}”"
        LevelRecord.objects.bulk_create(confirmed(person, _taught_by(taken), day, evidence))


def _taught_by(taken: LearningObject) -> dict[Competence | Tag, int]:
    marks = taken.marks.select_related("competence").order_by("level", "competence__code")
    levels: dict[Competence | Tag, int] = {mark.competence: mark.level for mark in marks}
    for tag_mark in taken.tag_marks.filter(taught=True).select_related("tag").order_by("tag__key"):
        levels[tag_mark.tag] = 1
    return levels
