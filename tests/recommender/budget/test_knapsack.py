from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import Bounds, LinearConstraint, milp

from recommender.budget import two_limits
from recommender.budget.knapsack import Ask, Limits, most_within


def sums(asks):
    return sum(ask.cents for ask in asks), sum(ask.minutes for ask in asks)


def check_against_every_set(asks, limits):
    def worth(chosen):
        cents, minutes = sums(chosen)
        return len(chosen), -(minutes if limits.cents is None else cents)

    sets = (each for size in range(len(asks) + 1) for each in combinations(asks, size))
    best = max(worth(each) for each in sets if limits.hold(*sums(each)))
    choice = most_within(asks, limits)
    chosen = [ask for ask in asks if ask.key in choice.keys]
    assert limits.hold(*sums(chosen))
    assert (worth(chosen), choice.proven) == (best, True)


@given(
    st.lists(st.tuples(st.integers(0, 12), st.integers(0, 12)), max_size=9),
    st.none() | st.integers(0, 50),
    st.none() | st.integers(0, 50),
)
def test_no_set_is_better(sizes, cents, minutes):
    check_against_every_set([Ask(key, *size) for key, size in enumerate(sizes)], Limits(cents, minutes))


@pytest.mark.parametrize("first_try", [1, 40])
@pytest.mark.parametrize("scale", [1, 1_000_003])
def test_no_set_is_better_when_the_cheap_plans_are_the_long_ones(first_try, scale, monkeypatch):
    monkeypatch.setattr(two_limits, "FIRST_TRY", first_try)
    random = Random(first_try + scale)
    for _ in range(40):
        lengths = [random.randint(1, 40) for _ in range(9)]
        asks = [Ask(key, (40 - n + random.randint(0, 9)) * scale, n) for key, n in enumerate(lengths)]
        cents, minutes = sums(random.sample(asks, 4))
        check_against_every_set(asks, Limits(cents - random.randint(0, 1), minutes))


def test_neither_cheapest_first_nor_shortest_first_is_enough():
    asks = [Ask(1, 1, 10), Ask(2, 10, 1), Ask(3, 5, 5), Ask(4, 5, 5)]
    assert most_within(asks, Limits(10, 10)).keys == {3, 4}


def test_a_large_company_gets_what_the_whole_program_finds():
    random = Random(1)
    asks = [Ask(key, random.randint(0, 300_000), random.randint(60, 9000)) for key in range(400)]
    limits = Limits(sums(asks)[0] // 5, sums(asks)[1] // 4)
    rows = LinearConstraint([[ask.cents for ask in asks], [ask.minutes for ask in asks]], 0, limits)
    whole = milp([-1] * 400, integrality=1, bounds=Bounds(0, 1), constraints=rows)
    choice = most_within(asks, limits)
    assert (len(choice.keys), choice.proven) == (round(-whole.fun), True)
    assert most_within(asks[::-1], limits) == choice
