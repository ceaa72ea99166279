"""A ranking in the terms of pages and commands."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import isnan

from lms.models import STYLES
from recommender.finding.offers import Offers
from recommender.ranking.ranking import Ranking, rank
from recommender.ranking.taste import CRITERIA, Method, Taste
from recommender.ranking.utility import Flags, Indices


@dataclass(frozen=True)
class Part:
    name: str  # a criterion, or a style when ranked by style
    score: float
    weight: float
    contribution: float


@dataclass(frozen=True)
class Ranked:
    pk: int
    place: int  # from 1
    utility: float
    parts: list[Part]
    price: float | None  # what it costs the company, in its currency
    ratings: int
    outranked_by: int | None  # only within ELECTRE's shortlist


class Results:
    """Objects, best first. Only those that are iterated over or sliced out are built, so it pages cheaply."""

    def __init__(
        self, offers: Offers, rows: Indices, taste: Taste, method: Method, first: Flags | None = None
    ) -> None:
        self._offers, self._rows, self._first = offers, rows, first
        self._names = STYLES if method == Method.STYLE else CRITERIA
        self._ranking: Ranking = rank(offers.facts.take(rows), taste, method, first)

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Ranked]:
        return map(self.at, range(len(self)))

    def __getitem__(self, places: slice) -> list[Ranked]:
        return [self.at(place) for place in range(len(self))[places]]

    @property
    def pks(self) -> Indices:
        """Best first."""
        return self._offers.pks[self._rows[self._ranking.order]]

    @property
    def put_first(self) -> int:
        """How many stand above the others whatever their scores."""
        return 0 if self._first is None else int(self._first.sum())

    def at(self, place: int) -> Ranked:
        ranking, offers = self._ranking, self._offers
        index = ranking.order[place]
        row = self._rows[index]
        columns = (ranking.scores[:, index], ranking.weights, ranking.contributions(index))
        price, outranked_by = float(offers.price[row]), ranking.outranked_by
        return Ranked(
            pk=int(offers.pks[row]),
            place=place + 1,
            utility=float(ranking.utility[index]),
            parts=list(map(Part, self._names, *(column.tolist() for column in columns))),
            price=None if isnan(price) else price,
            ratings=int(offers.ratings[row]),
            outranked_by=int(outranked_by[place])
            if outranked_by is not None and place < len(outranked_by)
            else None,
        )
