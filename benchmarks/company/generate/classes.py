"""Classes that are over, running and still to start, with their members, meetings and help."""

import datetime as dt
from random import Random

from django.utils import timezone

from benchmarks.company import sizes
from benchmarks.company.generate.offering import days_ago
from classes import agents, models
from lms.models import Person, Requirement

WEEKS = 6
SEATS = 24
# The employee is in the teacher's first class, which is running. The second is still to start.
FIRST_STARTS = (-20, 20)


def add_classes(count: int, rng: Random) -> None:
    models.PeerRatings.objects.update_or_create(pk=1, defaults={"enabled": True})
    people = list(Person.objects.filter(ident__regex=r"^p\d").order_by("pk").values_list("pk", flat=True))
    teachers = list(Person.objects.filter(is_teacher=True).order_by("pk"))
    asked = list(
        Requirement.objects.filter(profile__shipped=False).select_related("competence").order_by("pk")
    )
    for number in range(count):
        is_first, topic = number < len(FIRST_STARTS), rng.choice(asked).competence
        start = FIRST_STARTS[number] if is_first else rng.randint(-400, 150)
        klass = models.Class.objects.create(
            title=f"{topic.name}, group {number + 1}",
            competence=topic,
            level=rng.choice(topic.levels[:2]),
            manager=teachers[0] if is_first else rng.choice(teachers),
            starts=days_ago(-start),
            ends=days_ago(-start - 7 * (WEEKS - 1)),
            seats=SEATS,
        )
        members = rng.sample(people, rng.randint(12, SEATS - 1) if start <= 0 else rng.randint(2, 12))
        if number == 0:
            members.append(Person.objects.get(ident=sizes.EMPLOYEE).pk)
        _live_through(klass, members, rng)
    agents.update_attitudes()
    agents.recompute_trust()


def _live_through(klass: models.Class, members: list[int], rng: Random) -> None:
    first = timezone.make_aware(dt.datetime.combine(klass.starts, dt.time(10)))
    sessions = models.Session.objects.bulk_create(
        models.Session(klass=klass, starts_at=first + dt.timedelta(weeks=week)) for week in range(WEEKS)
    )
    held = [session for session in sessions if session.starts_at < timezone.now()]
    models.Membership.objects.bulk_create(
        models.Membership(
            klass=klass,
            person_id=person,
            state="member" if held else rng.choice(["member", "member", "invited", "requested"]),
            since=min(first, timezone.now()) - dt.timedelta(10),
            completed_on=None if klass.is_current else klass.ends,
        )
        for person in members
    )
    models.Attendance.objects.bulk_create(
        models.Attendance(session=session, person_id=person)
        for session in held
        for person in members
        if rng.random() < 0.9
    )
    requests = models.HelpRequest.objects.bulk_create(
        models.HelpRequest(
            klass=klass, asker_id=asker, text="Who can check my exercise?", at=session.starts_at, done=True
        )
        for session in held
        for asker in rng.sample(members, 2)
    )
    offers = models.Offer.objects.bulk_create(
        models.Offer(request=request, helper_id=helper, at=request.at, helped=True)
        for request in requests
        for helper in rng.sample([each for each in members if each != request.asker_id], 2)
    )
    models.Rating.objects.bulk_create(
        models.Rating(
            offer=offer, feedback=rng.randint(1, 4) / 4, relevance=rng.randint(2, 4) / 4, at=offer.at
        )
        for offer in offers
    )
