from statistics import mean

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classes.formation.applicants import Learner, appraise
from classes.formation.measures import Fit, attitude_after_week, grade, is_eligible, skill
from classes.formation.network import Cohort, SparseNetwork
from classes.formation.rosters import conveniences
from classes.formation.trust import Opinion, standing

seeded = settings(max_examples=100, derandomize=True, deadline=None)
shares = st.floats(0, 1)
opinions = st.builds(Opinion, shares, st.integers(1, 12), shares)
pairs = st.tuples(st.integers(0, 5), st.integers(0, 5)).filter(lambda pair: pair[0] != pair[1])


def test_a_grade_is_capped_at_one():
    assert [grade(held, 4) for held in (0, 1, 4, 5)] == [0, 0.25, 1, 1]


def test_weights_are_relative_and_a_missing_grade_is_zero():
    assert skill({"a": 3, "b": 1}, {"a": 1}) == 0.75
    assert skill({}, {}) == 1


def test_rounding_does_not_bar_someone_exactly_at_the_minimum():
    assert is_eligible(skill({"a": 0.1, "b": 0.7, "c": 0.2}, {"a": 1, "b": 1}), 0.8)
    assert not is_eligible(0.799, 0.8)


def test_an_idle_week_changes_nothing():
    assert attitude_after_week(0.9, 0, 0) == 0.9


def test_feedback_off_the_scale_is_an_error():
    with pytest.raises(ValueError, match="between 0 and 1"):
        Opinion().after(1, 5)


def test_nobody_rates_themselves():
    with pytest.raises(ValueError, match="themselves"):
        Cohort.of([Learner("a")], {("a", "a"): 1})


@seeded
@given(opinions, shares, shares)
def test_reliability_moves_towards_the_feedback(opinion, relevance, feedback):
    low, high = sorted([opinion.reliability, feedback])
    assert low <= opinion.after(relevance, feedback).reliability <= high


def plain_trust(own, others):
    if not others:
        return own.reliability
    disagreement = mean(abs(own.latest - other.reliability) for other in others)
    weight = max(min(own.ratings / 10, 1), 1 - disagreement)
    return weight * own.reliability + (1 - weight) * mean(other.reliability for other in others)


@seeded
@given(st.dictionaries(pairs, opinions))
def test_trust_of_one_person_and_of_everyone_follow_the_plain_formula(rows):
    network = SparseNetwork.from_opinions(6, rows)
    for rated in range(6):
        about = {rater: opinion for (rater, other), opinion in rows.items() if other == rated}
        expected = [plain_trust(about[rater], [about[q] for q in about if q != rater]) for rater in about]
        assert standing(list(about.values())).trust == pytest.approx(expected)
        assert network.received(rated, np.array(list(about), int)) == pytest.approx(expected)


@seeded
@given(
    st.lists(st.tuples(shares, shares, st.integers(0, 2)), min_size=6, max_size=6),
    st.dictionaries(pairs, shares),
    st.sampled_from(Fit),
)
def test_one_learner_and_a_whole_roster_are_scored_alike(people, trust, fit):
    learners = [Learner(number, *person[:2]) for number, person in enumerate(people)]
    roster = np.array([person[2] for person in people])
    each = conveniences(Cohort.of(learners, trust, fit), roster)
    for learner in learners:
        members = [other for other in learners if roster[other.id] == roster[learner.id]]
        one = appraise(learner, members, trust, fit).convenience
        assert one.for_learner == pytest.approx(each.for_learner[learner.id], abs=1e-9)
        assert one.for_class == pytest.approx(each.for_class[learner.id], abs=1e-9)
