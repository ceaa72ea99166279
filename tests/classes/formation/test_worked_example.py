"""Four people and six ratings, with every figure worked out beforehand."""

from collections import defaultdict

import numpy as np
import pytest

from classes.formation.applicants import Learner, appraise
from classes.formation.measures import Fit, attitude_after_week, is_eligible, skill
from classes.formation.network import Cohort
from classes.formation.rosters import conveniences, quality
from classes.formation.trust import Opinion, credit, standing

# rater, rated, relevance, feedback, then the filter and the reliability that they give
RATINGS = [
    ("Ann", "Bo", 0.8, 0.9, 0.952, 0.690),
    ("Ann", "Bo", 1, 0.4, 0.000, 0.545),
    ("Cy", "Bo", 0.6, 0.6, 1.000, 0.550),
    ("Bo", "Ann", 0.9, 0.8, 0.939, 0.641),
    ("Bo", "Cy", 0.1, 1, 0.039, 0.510),
    ("Ann", "Cy", 0.9, 0.2, 0.000, 0.350),
]
ASKED_AND_OFFERED = {"Ann": (3, 2), "Bo": (1, 4), "Cy": (4, 1), "Di": (0, 0)}
ROSTER = np.array([0, 0, 0, 1])


def near(expected):
    return pytest.approx(expected, abs=0.001)


@pytest.fixture
def stored():
    """The rows as the product keeps them: updated after each rating, for the rated person alone."""
    opinions, trust = defaultdict(dict), {}
    reputations = dict.fromkeys(ASKED_AND_OFFERED, standing([]).reputation)
    for rater, rated, relevance, feedback, _, _ in RATINGS:
        about = opinions[rated]
        about[rater] = about.get(rater, Opinion()).after(relevance, feedback)
        result = standing(list(about.values()))
        reputations[rated] = result.reputation
        trust.update({(each, rated): value for each, value in zip(about, result.trust, strict=True)})
    learners = [
        Learner(name, attitude_after_week(0.5, *week), reputations[name])
        for name, week in ASKED_AND_OFFERED.items()
    ]
    return learners, trust


def test_filter_and_reliability():
    opinions = defaultdict(Opinion)
    for rater, rated, relevance, feedback, filtered, reliability in RATINGS:
        opinions[rater, rated] = opinions[rater, rated].after(relevance, feedback)
        assert credit(relevance, feedback) == near(filtered)
        assert opinions[rater, rated].reliability == near(reliability)


def test_trust_reputation_and_attitude(stored):
    learners, trust = stored
    assert trust == near(
        {
            ("Ann", "Bo"): 0.546,
            ("Cy", "Bo"): 0.550,
            ("Bo", "Ann"): 0.641,
            ("Bo", "Cy"): 0.406,
            ("Ann", "Cy"): 0.4,
        }
    )
    assert [learner.reputation for learner in learners] == near([0.641, 0.548, 0.430, 0.5])
    assert [learner.attitude for learner in learners] == near([0.45, 0.65, 0.35, 0.5])


def test_convenience_of_each_member(stored):
    each = conveniences(Cohort.of(*stored), ROSTER)
    assert each.behaviour == near([0.5, 0.4, 0.55, 0.5])
    assert each.fit == near([0.95, 0.75, 0.8, 1])
    assert each.given == near([0.473, 0.523, 0.595, 0.5])
    assert each.received == near([0.641, 0.548, 0.403, 0.5])
    assert each.for_learner == near([0.449, 0.393, 0.476, 0.5])
    assert each.for_class == near([0.609, 0.411, 0.322, 0.5])


def test_quality_of_the_roster(stored):
    result = quality(Cohort.of(*stored), ROSTER)
    assert result.averages == near({0: 0.447, 1: 0.5})
    assert (result.mac, result.dac, result.worst_tenth, result.placed) == near((0.474, 0.026, 0.393, 1))


def test_complementary_fit(stored):
    cohort = Cohort.of(*stored, Fit.COMPLEMENTARY)
    assert conveniences(cohort, ROSTER).fit == near([0.95, 0.95, 0.9, 1])
    assert quality(cohort, ROSTER).mac == near(0.499)


def test_di_applies_to_the_first_class(stored):
    (*members, di), trust = stored
    grade = skill({"SQL": 0.6, "Testing": 0.4}, {"SQL": 0.5, "Testing": 0.75})
    assert grade == near(0.6)
    assert is_eligible(grade, 0.5)
    parts = appraise(di, members, trust).convenience
    assert (parts.behaviour, parts.fit, parts.given, parts.received) == near((0.483, 0.983, 0.539, 0.5))
    assert (parts.for_learner, parts.for_class) == near((0.530, 0.492))


def test_an_appraisal_counts_what_it_rests_on(stored):
    (ann, bo, cy, _), trust = stored
    result = appraise(bo, [ann, bo, cy], trust)
    assert (result.peers, result.rated, result.trusted, result.rated_by) == (2, 2, 1, 2)
