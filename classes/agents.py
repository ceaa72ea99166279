"""Attitude, reliability, reputation and trust, from the stored interactions.

Each is replayed in time order and never added to, so a run can be missed or repeated without harm.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection

from django.db import transaction
from django.db.models import Count, QuerySet
from django.db.models.functions import TruncWeek
from django.utils import timezone

from classes.formation.measures import NEUTRAL, attitude_after_week
from classes.models import Attitude, HelpRequest, Offer, PeerRatings, Rating, Reputation, Trust

BATCH = 500


def locked_switch() -> PeerRatings:
    """Its lock makes the agents take turns, with each other and with HR's switching."""
    return PeerRatings.objects.select_for_update().get_or_create(pk=1)[0]


@transaction.atomic
def update_attitudes() -> None:
    """Counts every week that has ended. Weeks start on Monday."""
    locked_switch()
    today = timezone.localdate()
    monday = timezone.make_aware(dt.datetime.combine(today - dt.timedelta(today.weekday()), dt.time.min))
    asked = _by_week(HelpRequest.objects.filter(at__lt=monday), "asker")
    offered = _by_week(Offer.objects.filter(at__lt=monday), "helper")
    values: dict[int, float] = {}
    for key in sorted(asked.keys() | offered.keys()):
        person, _week = key
        values[person] = attitude_after_week(
            values.get(person, NEUTRAL), asked.get(key, 0), offered.get(key, 0)
        )
    if values != dict(Attitude.objects.values_list("person", "value")):
        Attitude.objects.all().delete()
        Attitude.objects.bulk_create(
            [Attitude(person_id=pk, value=value) for pk, value in values.items()], BATCH
        )


def _by_week(rows: QuerySet, person: str) -> dict[tuple[int, dt.datetime], int]:
    counts = rows.order_by().annotate(week=TruncWeek("at")).values_list(person, "week").annotate(Count("pk"))
    return {(pk, week): count for pk, week, count in counts}


def count_new_ratings() -> None:
    """A rating changes only the rows about the person rated."""
    _update_in_batches(set(Rating.objects.filter(counted=False).values_list("offer__helper", flat=True)))


def recompute_trust() -> None:
    """Also drops what came from ratings that are gone, such as those of an erased person."""
    rated = set(Rating.objects.values_list("offer__helper", flat=True).distinct())
    _update_in_batches(rated | set(Reputation.objects.values_list("person", flat=True)))


def forget_trust() -> None:
    Trust.objects.all().delete()
    Reputation.objects.all().delete()
    Rating.objects.update(counted=False)


def _update_in_batches(people: Collection[int]) -> None:
    ordered = sorted(people)
    for start in range(0, len(ordered), BATCH):
        with transaction.atomic():
            if not locked_switch().enabled:
                return
            _update_trust_in(ordered[start : start + BATCH])


def _update_trust_in(people: list[int]) -> None:
    from classes.formation.trust import Opinion, standing  # loads NumPy

    ratings = Rating.objects.filter(offer__helper__in=people)
    # Marked before they are read: one that arrives in between is then counted again, and not never.
    ratings.filter(counted=False).update(counted=True)
    opinions: dict[int, dict[int, Opinion]] = defaultdict(lambda: defaultdict(Opinion))
    for rated, rater, relevance, feedback in ratings.order_by("at", "pk").values_list(
        "offer__helper", "offer__request__asker", "relevance", "feedback"
    ):
        opinions[rated][rater] = opinions[rated][rater].after(relevance, feedback)
    reputations, pairs = [], []
    for rated, by_rater in opinions.items():
        result = standing(list(by_rater.values()))
        reputations.append(Reputation(person_id=rated, value=result.reputation, raters=len(by_rater)))
        pairs += [
            Trust(
                rater_id=rater, rated_id=rated, reliability=own.reliability, ratings=own.ratings, value=value
            )
            for (rater, own), value in zip(by_rater.items(), result.trust, strict=True)
        ]
    Trust.objects.filter(rated__in=people).delete()
    Reputation.objects.filter(person__in=people).delete()
    Trust.objects.bulk_create(pairs, BATCH)
    Reputation.objects.bulk_create(reputations, BATCH)
