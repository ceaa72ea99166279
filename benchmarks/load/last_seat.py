"""Invited people all accept at the same moment, and the class has one seat."""

import datetime as dt
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from django.utils import timezone

from benchmarks.faults.visitor import Answer, Visitor
from classes.actions import seats
from classes.models import Class
from core.access import SYSTEM
from lms.models import Person, Tag

RACERS = 16


def race(url: str, number: int, answers: list[Answer]) -> Counter[str]:
    """How many racers ended in each state."""
    # A class that has begun seats people directly, and one to come does so through its waiting list.
    starts = timezone.localdate() + dt.timedelta(days=number % 2 * 7)
    topic = Tag.objects.order_by("pk")[number]
    free = Person.objects.active().exclude(memberships__klass__tag=topic)[:RACERS]
    racers = [Visitor(url, person, answers) for person in free]
    klass = Class.objects.create(title=f"Race {number}", tag=topic, starts=starts, ends=starts, seats=1)
    for racer in racers:
        seats.invite(klass, racer.person, by=SYSTEM)
    line = threading.Barrier(len(racers))

    def accept(racer: Visitor) -> None:
        line.wait()
        racer.post(f"/classes/{klass.pk}/join/")

    with ThreadPoolExecutor(len(racers)) as threads:
        list(threads.map(accept, racers))
    return Counter(klass.memberships.values_list("state", flat=True))
