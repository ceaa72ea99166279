import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recommender.ranking.ranking import SHORTLIST, rank
from recommender.ranking.taste import Method, Taste
from recommender.ranking.utility import Facts, best_first, criterion_scores, shrunk_quality
from tests.recommender.ranking import paper

NO_SCORES = [None] * 4

marks = st.none() | st.integers(1, 5)
rows = st.tuples(
    marks, marks, marks, marks, marks, st.none() | st.integers(1, 9000), st.none() | st.integers(0, 900)
)
four = st.lists(st.integers(0, 100), min_size=4, max_size=4)
tastes = st.builds(Taste.of, four, four.filter(any))


def facts_of(objects):
    columns = np.array(objects, dtype=float).reshape(-1, 7).T
    return Facts.of(columns[:4], *columns[4:])


def test_the_papers_table_3():
    facts = facts_of([(*row, None, None, None) for row in paper.SUITABILITY])
    ranking = rank(facts, Taste.of(list(paper.SCORES.values())), Method.STYLE)
    assert ranking.utility.round(2).tolist() == paper.UTILITIES
    assert (ranking.order + 1).tolist() == [4, 5, 1, 2, 3]


def test_time_and_price_run_from_best_to_worst_on_a_log_scale():
    facts = facts_of([(*NO_SCORES, None, *pair) for pair in [(10, 99), (100, 9), (1000, 0), (None, None)]])
    scores = criterion_scores(facts, Taste.of(NO_SCORES))
    assert scores == pytest.approx(np.array([[3] * 4, [3] * 4, [5, 3, 1, 3], [1, 3, 5, 3]]))


def test_style_counts_only_with_scores_or_when_nothing_else_does():
    assert Taste.of([1, 0, 0, 0]).criteria == (0.25, 0.4, 0.25, 0.1)
    assert Taste.of(NO_SCORES).criteria == pytest.approx((0, 40 / 75, 25 / 75, 10 / 75))
    assert Taste.of([0] * 4, (9, 0, 0, 0)) == Taste((0.25,) * 4, (1, 0, 0, 0), has_scores=False)


def test_quality_moves_from_the_providers_rating_to_the_colleagues():
    quality = shrunk_quality(np.array([np.nan, 0, 4.5, 5, 5]), [0, 0, 0, 1, 396], [0, 0, 0, 1, 396])
    assert quality == pytest.approx([3, 3, 4.5, 4.2, 1.04])


@given(st.lists(st.integers(100, 500)))
def test_best_first_is_a_stable_sort(hundredths):
    expected = sorted(range(len(hundredths)), key=lambda index: -hundredths[index])
    assert best_first(np.array(hundredths) / 100).tolist() == expected


@given(st.lists(rows, max_size=12), tastes, st.sampled_from(Method))
def test_every_object_is_ranked_once_and_its_parts_add_up(objects, taste, method):
    ranking = rank(facts_of(objects), taste, method)
    assert sorted(ranking.order) == list(range(len(objects)))
    for index, utility in enumerate(ranking.utility):
        assert 1 <= round(utility, 9) <= 5
        assert ranking.contributions(index).sum() == pytest.approx(utility)


@given(st.lists(rows, max_size=10), tastes, st.sampled_from(Method))
def test_an_object_that_is_best_at_everything_comes_first(others, taste, method):
    assert rank(facts_of([(5, 5, 5, 5, 5, 1, 0), *others]), taste, method).order[0] == 0


def test_a_veto_cannot_be_bought_off():
    # Short, free and to the learner's taste, but rated terribly; one that is fair at everything; a poor one.
    facts = facts_of([(5, 5, 5, 5, 1, 30, 0), (4, 4, 4, 4, 4, 90, 5), (3, 3, 3, 3, 3, 9000, 900)])
    taste = Taste.of([1, 1, 1, 1], (35, 15, 30, 20))
    assert rank(facts, taste).order.tolist() == [0, 1, 2]
    assert rank(facts, taste, Method.ELECTRE).order.tolist() == [1, 0, 2]


def test_past_the_shortlist_objects_follow_by_utility():
    facts = facts_of(np.random.default_rng(0).uniform(1, 5, (SHORTLIST + 30, 7)))
    overall, electre = (
        rank(facts, Taste.of([1, 2, 3, 4]), by).order.tolist() for by in ("overall", "electre")
    )
    assert electre[SHORTLIST:] == overall[SHORTLIST:]
    assert electre[:SHORTLIST] != overall[:SHORTLIST]
