"""Last year's review as a closed round, and one for Engineering that is half-way through."""

from random import Random

from django.db.models import Max

from core.access import SYSTEM
from lms.actions.levels import Item
from lms.assessments import reminders, rounds
from lms.assessments.forms import Line, lines_of
from lms.models import Assessment, Competence, LevelRecord, Person, Round
from nextrung.demo.history import days_ago

ASSESSED = ("yusuf", "mateus", "lukas", "zeynep", "idris", "noa")
SELF_RATED = ("tomasz", "chloe", "kenji", "farah", "mei-ling", "oksana")

EVIDENCE = (
    "Did this on my own for the tracking release in the autumn.",
    "Took this over while a colleague was on leave, for two months.",
    "Showed two new colleagues how we do this.",
    "Wrote the team's checklist for it after the customs outage.",
)
NOT_YET = "Good progress. I would like to see it on one more project first."


def seed(random: Random) -> None:
    _last_year()
    round = rounds.open_round("Engineering check-in", "Engineering", days_ago(-10), by=SYSTEM)
    Round.objects.filter(pk=round.pk).update(opened_on=days_ago(4))
    taking_part = round.assessments.filter(person__ident__in=ASSESSED + SELF_RATED)
    for assessment in taking_part.select_related("person__manager").order_by("person__ident"):
        _fill_in(assessment, random)
    reminders.announce_expiries()


def _last_year() -> None:
    round = Round.objects.create(
        name="Yearly review", opened_on=days_ago(380), due=days_ago(325), closed_on=days_ago(320)
    )
    records = LevelRecord.objects.filter(date__lte=round.due, learning_object=None)
    days = {
        (person, source): day
        for person, source, day in records.values_list("person", "source").annotate(Max("date"))
    }
    assessments = Assessment.objects.bulk_create(
        Assessment(
            round=round,
            person=person,
            self_rated_on=days.get((person.pk, "self")),
            reviewed_on=days.get((person.pk, "confirmed")),
            reviewed_by_id=person.manager_id,
        )
        for person in Person.objects.filter(pk__in=records.values("person")).order_by("ident")
    )
    of = {assessment.person_id: assessment for assessment in assessments}
    link = Assessment.records.through
    link.objects.bulk_create(
        link(assessment=of[person], levelrecord_id=pk) for pk, person in records.values_list("pk", "person")
    )


def _fill_in(assessment: Assessment, random: Random) -> None:
    person, lines = assessment.person, lines_of(assessment)
    now = {line.held.item: line.held.standing for line in lines}
    own = {line.held.item: _own_view(line, random) for line in lines}
    risen: list[Item] = [
        item for item in own if isinstance(item, Competence) and own[item] > (now[item].confirmed or 0)
    ]
    evidence = dict(zip(risen, random.sample(EVIDENCE, len(EVIDENCE)), strict=False))
    rounds.submit_self_rating(assessment, own, evidence, by=person)
    if person.ident in ASSESSED and person.manager:
        given = {item: now[item].level for item in own}
        comments = {item: NOT_YET for item in own if given[item] < own[item]}
        expires = {item: days_ago(-365) for item in own if now[item].expires}
        rounds.submit_review(assessment, given, comments, expires, by=person.manager)


def _own_view(line: Line, random: Random) -> int:
    item, level = line.held.item, line.held.standing.level
    if isinstance(item, Competence) and random.random() < 0.3:
        return next((higher for higher in item.levels if higher > level), level)
    return level
