"""The catalogue as arrays, read once a process and again when a stamp has changed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from threading import Lock

import numpy as np
from django.db.models import Count, FloatField, Sum
from django.db.models.functions import Cast
from numpy.typing import NDArray

from lms.models import STYLES, Company, LearningObject, Provider
from recommender.models.preferences import Rating
from recommender.plans.people import main_language
from recommender.ranking.utility import Facts, Floats, Indices, shrunk_quality

Ids = Sequence[int] | Indices

_loading = Lock()


@dataclass(frozen=True)
class Offers:
    """Every object, retired ones too, in the order of their ids as people know them. That breaks ties."""

    pks: Indices
    row_of: Indices  # by primary key; -1 where there is no such object, and in the last place
    current: NDArray[np.bool_]
    minutes: Floats
    price: Floats  # in the company's currency; 0 from a subscribed provider
    languages: list[str]
    language: Indices  # into `languages`
    provider_rating: Floats
    ratings: Indices  # how many colleagues gave one
    facts: Facts

    def locate(self, pks: Ids) -> tuple[Indices, NDArray[np.bool_]]:
        """The rows of these objects, and which of them have one: an object may be newer than the arrays."""
        rows = self.row_of.take(np.asarray(pks, dtype=np.int64), mode="clip")
        found = rows >= 0
        return rows[found], found

    def mask(self, pks: Ids) -> NDArray[np.bool_]:
        chosen = np.zeros(len(self.pks), dtype=bool)
        chosen[self.locate(pks)[0]] = True
        return chosen


def offers_at(catalogue_stamp: str, ranking_stamp: str) -> Offers:
    # After a change, requests wait for one thread to load it, in place of each doing so.
    with _loading:
        return _rated(catalogue_stamp, ranking_stamp)


@lru_cache(maxsize=1)
def _rated(catalogue_stamp: str, ranking_stamp: str) -> Offers:
    offers = _unrated(catalogue_stamp)
    sums = (
        Rating.objects.counted().values_list("progress__learning_object").annotate(Count("pk"), Sum("stars"))
    )
    pks, counts, totals = np.array(list(sums), dtype=np.int64).reshape(-1, 3).T
    rows, found = offers.locate(pks)
    count, total = np.zeros((2, len(offers.pks)), dtype=np.int64)
    count[rows], total[rows] = counts[found], totals[found]
    quality = shrunk_quality(offers.provider_rating, count, total)
    return replace(offers, ratings=count, facts=replace(offers.facts, quality=quality))


@lru_cache(maxsize=1)
def _unrated(stamp: str) -> Offers:
    columns = ("pk", "provider_id", "retired", "minutes", "amount", "rating", *STYLES)
    objects = LearningObject.objects.order_by().annotate(amount=Cast("price", FloatField()))
    # Sorted here, since the order must not depend on the database's collation.
    rows = sorted(objects.values_list("ident", *columns, "currency", "language"))
    numbers = np.array([row[1:-2] for row in rows], dtype=float).reshape(-1, len(columns))
    pks, provider, retired, minutes, amount, rating, *suitability = np.ascontiguousarray(numbers.T)

    def from_providers(**which: bool) -> NDArray[np.bool_]:
        return np.isin(provider, list(Provider.objects.filter(**which).values_list("pk", flat=True)))

    rates = Company.current().rates()
    price = amount * np.array([rates.get(row[-2]) for row in rows], dtype=float)
    # Nothing is nothing in any currency, with or without a rate.
    price[(amount == 0) | from_providers(subscribed=True)] = 0
    languages, language = np.unique([main_language(row[-1]) for row in rows], return_inverse=True)
    keys = pks.astype(np.int64)
    row_of = np.full(keys.max(initial=0) + 2, -1)
    row_of[keys] = np.arange(len(keys))
    return Offers(
        pks=keys,
        row_of=row_of,
        current=(retired == 0) & from_providers(retired=False),
        minutes=minutes,
        price=price,
        languages=languages.tolist(),
        language=language,
        provider_rating=rating,
        ratings=np.zeros(len(rows), dtype=np.int64),
        facts=Facts.of(suitability, shrunk_quality(rating, 0, 0), minutes, price),
    )
