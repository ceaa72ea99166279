"""The most plans that fit a sum of money, of time, or both. Pure: it imports no Django.

Under one limit, taking the smallest plans first is optimal. Under both it is a knapsack: see `two_limits`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Ask(NamedTuple):
    """One person's plan."""

    key: int
    cents: int
    minutes: int


class Limits(NamedTuple):
    cents: int | None = None
    minutes: int | None = None

    def hold(self, cents: int, minutes: int) -> bool:
        within_money = self.cents is None or cents <= self.cents
        return within_money and (self.minutes is None or minutes <= self.minutes)


@dataclass(frozen=True)
class Choice:
    keys: frozenset[int]
    proven: bool = True  # that no larger set fits


def most_within(asks: Iterable[Ask], limits: Limits) -> Choice:
    """Of equally large sets it takes the cheapest, or the shortest when only time is limited."""
    asks = sorted(ask for ask in asks if limits.hold(ask.cents, ask.minutes))
    shortest = sorted(asks, key=lambda ask: (ask.minutes, ask.cents))
    by_time = _first_that_fit(shortest, Limits(minutes=limits.minutes))
    if limits.cents is None:
        return Choice(frozenset(ask.key for ask in by_time))
    cheapest = sorted(asks, key=lambda ask: (ask.cents, ask.minutes))
    by_money = _first_that_fit(cheapest, Limits(cents=limits.cents))
    if limits.minutes is None or sum(ask.minutes for ask in by_money) <= limits.minutes:
        return Choice(frozenset(ask.key for ask in by_money))

    from recommender.budget.two_limits import Knapsack

    sizes = [ask.cents for ask in asks], [ask.minutes for ask in asks]
    taken, proven = Knapsack(*sizes, limits.cents, limits.minutes).most(min(len(by_time), len(by_money)))
    return Choice(frozenset(asks[place].key for place in taken), proven)


def _first_that_fit(ordered: Sequence[Ask], limits: Limits) -> Sequence[Ask]:
    cents = minutes = 0
    for count, ask in enumerate(ordered):
        cents, minutes = cents + ask.cents, minutes + ask.minutes
        if not limits.hold(cents, minutes):
            return ordered[:count]
    return ordered
