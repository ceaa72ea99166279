"""Classes past, running and to come, with the help that their members have given each other."""

import datetime as dt
from random import Random
from typing import Any, NamedTuple

from django.utils import timezone

from classes import agents
from classes.actions.classes import create_class
from classes.forming.census import take_census
from classes.models import (
    Attendance,
    Class,
    HelpRequest,
    Membership,
    Offer,
    PeerRatings,
    Rating,
    RequiredSkill,
    Session,
)
from classes.models.help import share_of
from lms.models import ECF, Competence, Person, Tag
from nextrung.demo import cast
from nextrung.demo.history import days_ago

State = Membership.State


class Outline(NamedTuple):
    """Skills are written as in the table files, and people by their ids in data/people.csv."""

    title: str
    description: str
    topic: str
    manager: str
    starts_in_days: int
    weeks: int
    seats: int
    people: dict[str, str]
    requires: tuple[str, ...] = ()
    questions: tuple[str, ...] = ()


TESTING = "Design test cases from requirements, automate them, and read what a failing build tells you."
PROJECTS = "Scope, schedule and risk, practised on a project that you are running now."

OUTLINES = (
    Outline(
        "First steps in testing",
        "Run a test plan, and report a defect so that it gets fixed.",
        "B.3:1",
        cast.TEACHER,
        starts_in_days=-120,
        weeks=8,
        seats=12,
        people={State.MEMBER: "maya yusuf chloe kenji mateus idris noa mei-ling anders farah"},
        questions=(
            "How do I pick boundary values for a date field?",
            "My test passes alone and fails in the suite. Where do I look?",
            "Could someone read my defect report before I send it?",
            "When is a stub better than a real database?",
            "How do I get test data for the booking form?",
            "What belongs in a smoke test?",
        ),
    ),
    Outline(
        "Documentation that people read",
        "Bring a page that you own. We rewrite it together, a section a week.",
        "B.5:2",
        cast.TEACHER,
        starts_in_days=-23,
        weeks=7,
        seats=8,
        people={State.MEMBER: "maya yusuf mateus luca joon-ho"},
        questions=(
            "Should the release notes be one page, or one for each service?",
            "Who could try my set-up guide on a clean laptop?",
            "How do you keep screenshots from going stale?",
            "Is there a good example of an API reference in our wiki?",
        ),
    ),
    Outline(
        "Terraform for the platform team",
        "Modules, state and reviews, on a copy of our staging network.",
        "Terraform",
        "viktor",
        starts_in_days=-16,
        weeks=6,
        seats=4,
        people={State.MEMBER: "bogdan sipho aino arjun", State.WAITING: "sam"},
        questions=(
            "How do I import a bucket that already exists?",
            "Why does my plan want to replace the whole cluster?",
            "Where should shared variables live?",
        ),
    ),
    Outline(
        "Test design, group 1",
        TESTING,
        "B.3:2",
        cast.TEACHER,
        starts_in_days=15,
        weeks=6,
        seats=8,
        people={State.MEMBER: "yusuf chloe anders", State.REQUESTED: "noa farah"},
        requires=("B.3:1",),
    ),
    Outline(
        "Test design, group 2",
        TESTING,
        "B.3:2",
        "viktor",
        starts_in_days=17,
        weeks=6,
        seats=8,
        people={State.MEMBER: "kenji idris"},
        requires=("B.3:1",),
    ),
    Outline(
        "Spring study group",
        "Build one small service from an empty folder to a deployed container.",
        "Spring Framework",
        cast.TEACHER,
        starts_in_days=9,
        weeks=5,
        seats=6,
        people={State.MEMBER: "mateus", State.INVITED: "amara"},
    ),
    Outline(
        "Designing larger Java applications",
        "For those who already ship features on their own.",
        "B.1:3",
        "viktor",
        starts_in_days=44,
        weeks=8,
        seats=10,
        people={},
        requires=("B.1:2", "Java"),
    ),
    # Left empty for HR to form.
    Outline("Leading projects, group 1", PROJECTS, "E.2:3", "joon-ho", 29, 6, 5, {}),
    Outline("Leading projects, group 2", PROJECTS, "E.2:3", "joon-ho", 31, 6, 5, {}),
)

MINIMUM_GRADE = 0.8
# The mark that someone's help usually earns.
USUAL_MARK = 4
MARKS = {"chloe": 5, "yusuf": 5, "anders": 5, "farah": 5, "kenji": 2, "noa": 3}


def seed(random: Random) -> None:
    people = Person.objects.in_bulk(field_name="ident")
    PeerRatings.objects.update_or_create(pk=1, defaults={"enabled": True})
    for outline in OUTLINES:
        klass = _create(outline, people[outline.manager])
        since = min(timezone.now(), _at(klass.starts)) - dt.timedelta(6)
        completed = None if klass.is_current else klass.ends
        Membership.objects.bulk_create(
            Membership(klass=klass, person=people[ident], state=state, since=since, completed_on=completed)
            for state, idents in outline.people.items()
            for ident in idents.split()
        )
        if klass.has_started:
            members = [people[ident] for ident in outline.people[State.MEMBER].split()]
            _live_through(klass, members, outline.questions, random)
    agents.update_attitudes()
    agents.recompute_trust()
    take_census()


def _create(outline: Outline, manager: Person) -> Class:
    days = [days_ago(-outline.starts_in_days - 7 * week) for week in range(outline.weeks)]
    # Nobody meets at the weekend.
    days = [day - dt.timedelta(max(0, day.weekday() - 4)) for day in days]
    return create_class(
        by=manager,
        title=outline.title,
        description=outline.description,
        manager=manager,
        starts=days[0],
        ends=days[-1],
        seats=outline.seats,
        minimum_grade=MINIMUM_GRADE if outline.requires else 0,
        skills=[RequiredSkill(**_skill(text)) for text in outline.requires],
        sessions=[Session(starts_at=_at(day), place="Harbour room") for day in days],
        **_skill(outline.topic),
    )


def _skill(text: str) -> dict[str, Any]:
    code, _, level = text.partition(":")
    if not level:
        return {"tag": Tag.objects.get(name=text)}
    return {"competence": Competence.objects.get(framework__slug=ECF, code=code), "level": int(level)}


def _at(day: dt.date) -> dt.datetime:
    return timezone.make_aware(dt.datetime.combine(day, dt.time(10)))


def _live_through(klass: Class, members: list[Person], questions: tuple[str, ...], random: Random) -> None:
    """A running class keeps its last question open."""
    held = list(klass.sessions.filter(starts_at__lt=timezone.now() - dt.timedelta(1)))
    Attendance.objects.bulk_create(
        Attendance(session=session, person=person)
        for session in held
        for person in members
        if random.random() < 0.9
    )
    if klass.is_current:
        HelpRequest.objects.create(klass=klass, asker=members[-1], text=questions[-1])
        answered = questions[:-1]
    else:
        # Enough for most members to have been rated by several others.
        answered = questions * 3
    for number, text in enumerate(answered):
        asker = members[number % len(members)]
        at = held[number % len(held)].starts_at + dt.timedelta(hours=2, minutes=7 * number)
        request = HelpRequest.objects.create(klass=klass, asker=asker, text=text, at=at, done=True)
        others = [member for member in members if member != asker]
        for helper in random.sample(others, min(3, len(others) - 1)):
            offer = Offer.objects.create(request=request, helper=helper, at=at, helped=True)
            mark = MARKS.get(helper.ident, USUAL_MARK)
            Rating.objects.create(
                offer=offer, feedback=share_of(mark), relevance=share_of(random.randint(4, 5)), at=at
            )
