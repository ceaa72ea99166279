"""What plans, pages and commands ask of the ranking. Objects are named by primary key.

A utility depends on a person's `Taste` and on the stamps CATALOGUE and RANKING, and on nothing else. `now` is
the caller's `core.stamps.read()`, which saves a query. NumPy is imported on first use, and never for tastes.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.db.models import Q

from core import stamps
from lms.models import CATALOGUE, STYLES, Person
from recommender.models.preferences import RANKING, CriterionWeights
from recommender.ranking.taste import CRITERIA, DEFAULT_WEIGHTS, Method, Taste

if TYPE_CHECKING:
    from recommender.finding.offers import Ids, Offers
    from recommender.finding.results import Results
    from recommender.ranking.utility import Facts, Floats

__all__ = [
    "RANKING",
    "Method",
    "Selection",
    "Taste",
    "offers",
    "overall_utility",
    "rank_objects",
    "style_fit",
    "taste_of",
    "tastes",
]

Stamps = Mapping[str, str] | None


@dataclass(frozen=True)
class Selection:
    """Objects to rank. Those among `first` stand above the others, whatever their scores."""

    pks: "Ids"
    first: "Ids" = ()


def tastes(people: Collection[Person]) -> dict[int, Taste]:
    """By primary key, in one query. A taste is hashable, and its repr suits a fingerprint."""
    rows = CriterionWeights.objects.filter(Q(person__in=[p.pk for p in people]) | Q(person=None))
    weights = {row[0]: row[1:] for row in rows.values_list("person", *CRITERIA)}
    company = weights.get(None, DEFAULT_WEIGHTS)
    return {
        person.pk: Taste.of([getattr(person, style) for style in STYLES], weights.get(person.pk, company))
        for person in people
    }


def taste_of(person: Person) -> Taste:
    return tastes([person])[person.pk]


def style_fit(taste: Taste, pks: "Ids", now: Stamps = None) -> "Floats":
    """From 1 to 5, in the order of `pks`."""
    from recommender.ranking.utility import style_utility

    return _for_each(pks, offers(now), lambda facts: style_utility(facts, taste))


def overall_utility(taste: Taste, pks: "Ids", now: Stamps = None) -> "Floats":
    """From 1 to 5, in the order of `pks`.

    Time and price are scaled over all current offers, so a value does not depend on what else is asked for.
    """
    from recommender.ranking import utility

    known = offers(now)
    current = known.facts.take(known.current.nonzero()[0])
    return _for_each(pks, known, lambda facts: utility.overall_utility(facts, taste, among=current))


def rank_objects(
    taste: Taste, pks: "Ids | Selection | None" = None, method: Method = Method.OVERALL, now: Stamps = None
) -> "Results":
    """These objects, or else all current offers, compared with each other. Iterate over it or slice it."""
    from recommender.finding.results import Results

    known = offers(now)
    pks, first = (pks.pks, pks.first) if isinstance(pks, Selection) else (pks, ())
    rows = (known.current if pks is None else known.mask(pks)).nonzero()[0]
    return Results(known, rows, taste, method, known.mask(first)[rows] if len(first) else None)


def offers(now: Stamps = None) -> "Offers":
    from recommender.finding.offers import offers_at

    now = stamps.read() if now is None else now
    return offers_at(now.get(CATALOGUE, ""), now.get(RANKING, ""))


def _for_each(pks: "Ids", known: "Offers", measure: "Callable[[Facts], Floats]") -> "Floats":
    import numpy as np

    from recommender.ranking.utility import NEUTRAL

    rows, found = known.locate(pks)
    values = np.full(len(found), NEUTRAL)
    values[found] = measure(known.facts.take(rows))
    return values
