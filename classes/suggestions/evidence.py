"""Attitude and trust, as far as they may sway anything that someone sees.

An order or a grouping could give a rating away as surely as a number. So until enough people have rated
someone, that person counts as unrated.
"""

from collections.abc import Collection

from django.db.models import Exists

from classes.formation.applicants import Learner
from classes.formation.measures import NEUTRAL
from classes.models import Attitude, PeerRatings, Reputation, Trust

CROWD = 3  # so many people hide any one of them


def is_crowd(raters: int, *, with_viewer: bool) -> bool:
    return raters - with_viewer >= CROWD


def reputations(people: Collection[int], viewer: int | None) -> dict[int, float]:
    """Of those whom a crowd has rated. The viewer is no part of it, and never learns their own."""
    rated_by_viewer = set(
        Trust.objects.filter(rater=viewer).values_list("rated", flat=True) if viewer else ()
    )
    rows = Reputation.objects.filter(person__in=people, raters__gte=CROWD)
    return {
        person: value
        for person, value, raters in rows.values_list("person", "value", "raters")
        if person != viewer and is_crowd(raters, with_viewer=person in rated_by_viewer)
    }


def learners(people: Collection[int], known: dict[int, float]) -> dict[int, Learner]:
    """`known` are their `reputations`. While peer ratings are off, everyone is neutral."""
    rows = Attitude.objects.filter(Exists(PeerRatings.objects.filter(enabled=True)), person__in=people)
    attitudes = dict(rows.values_list("person", "value"))
    return {pk: Learner(pk, attitudes.get(pk, NEUTRAL), known.get(pk, NEUTRAL)) for pk in people}
