import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recommender.ranking.electre import Thresholds, credibility, distillations, outranked_by
from recommender.ranking.ranking import THRESHOLDS

tables = st.lists(st.lists(st.integers(10, 50), min_size=4, max_size=4), min_size=2, max_size=9)
weights = st.lists(st.integers(0, 9), min_size=4, max_size=4).filter(any)


def test_credibility_in_the_example_of_pydecision():
    """The inputs of the ELECTRE III example in https://github.com/Valdecy/pyDecision."""
    scores = [
        [8.84, 8.79, 6.43, 6.95],
        [8.57, 8.51, 5.47, 6.91],
        [7.76, 7.75, 5.34, 8.76],
        [7.97, 9.12, 5.93, 8.09],
        [9.03, 8.97, 8.19, 8.10],
        [7.41, 7.87, 6.77, 7.23],
    ]
    expected = np.eye(6)
    expected[0, [1, 5]] = 1, 0.96227129
    expected[3, [1, 2]] = 0.71608833, 0.41073113
    expected[4] = 1, 1, 0.54764151, 1, 1, 1
    found = credibility(np.array(scores).T, [9.00, 8.24, 5.98, 8.48], Thresholds(0.3, 0.5, 0.7))
    assert found == pytest.approx(expected, abs=1e-6)


def test_distillation_in_the_example_of_electre_methods():
    """Italy, Belgium, Germany, Austria and France, in https://github.com/PatrykHub/ELECTRE-Methods.

    The notebook is examples/modules/m16-19 distillation examples.ipynb.
    """
    credible = np.array(
        [
            [1, 0.6, 0.3, 0.7, 0.55],
            [0, 1, 0.2, 0, 0],
            [0.58, 0.6, 1, 0.85, 0],
            [0.3, 0, 0.6, 1, 0.58],
            [0.6, 0, 0.6, 0.7, 1],
        ]
    )
    down, up = distillations(credible)
    assert down.tolist() == [1, 2, 0, 2, 2]
    assert up.tolist() == [2, 3, 1, 4, 0]
    assert outranked_by(credible).tolist() == [1, 3, 0, 4, 0]


@given(tables, weights, st.randoms(use_true_random=False))
def test_the_order_of_the_input_does_not_matter(table, weights, random):
    scores = np.array(table).T / 10
    shuffled = random.sample(range(len(table)), len(table))
    before, after = (outranked_by(credibility(s, weights, THRESHOLDS)) for s in (scores, scores[:, shuffled]))
    assert after.tolist() == before[shuffled].tolist()


@given(tables, weights)
def test_dominance_is_fully_credible_and_a_veto_is_absolute(table, weights):
    scores = np.array(table) / 10
    credible = credibility(scores.T, weights, THRESHOLDS)
    for (a, b), value in np.ndenumerate(credible):
        behind = (scores[b] - scores[a])[np.array(weights) > 0].max()
        assert value == 1 if behind <= 0 else value == 0 if behind > THRESHOLDS.veto else 0 <= value <= 1
