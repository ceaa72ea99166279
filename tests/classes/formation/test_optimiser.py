import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.sparse.csgraph import maximum_bipartite_matching

from classes.formation import swaps
from classes.formation.applicants import Learner
from classes.formation.measures import Fit
from classes.formation.network import Cohort
from classes.formation.optimiser import form_classes
from classes.formation.rosters import UNPLACED, class_sizes, quality
from classes.formation.simulation.worlds import sparse_world


def strangers(count):
    return Cohort.of([Learner(number) for number in range(count)], {})


def with_history(count, seed=0, fit=Fit.ALIKE):
    world = sparse_world(count, seed)
    return Cohort(world.attitudes, world.network, fit)


def most_that_fit(eligible, free_seats):
    """SciPy's matching of learners to single seats, which shares nothing with the optimiser."""
    graph = csr_array(np.repeat(eligible, free_seats, axis=1))
    return int((maximum_bipartite_matching(graph, perm_type="column") >= 0).sum())


@pytest.mark.parametrize("batch", range(6))
def test_limits_hold_and_as_many_are_placed_as_can_be_in_order_of_need(batch, monkeypatch):
    monkeypatch.setattr(swaps, "ROUNDS", 8)
    for seed in range(batch * 50, batch * 50 + 50):
        rng = np.random.default_rng(seed)
        count, classes = rng.integers(1, 40), rng.integers(1, 9)
        seats = rng.integers(0, rng.integers(2, 12), classes)
        eligible = rng.random((count, classes)) < rng.uniform(0.05, 1, classes)
        seated = np.where(rng.random(count) < rng.choice([0, 0.2]), rng.integers(0, classes, count), UNPLACED)
        need = rng.permutation(count)
        cohort = with_history(count, seed, list(Fit)[seed % 2])

        roster = form_classes(cohort, seats, eligible=eligible, seated=seated, need=need, seed=seed)

        new, before = seated == UNPLACED, class_sizes(seated, classes)
        admitted = new & (roster != UNPLACED)
        assert (roster[~new] == seated[~new]).all(), seed
        assert (class_sizes(roster, classes) <= np.maximum(seats, before)).all(), seed
        assert eligible[admitted, roster[admitted]].all(), seed
        # Of everyone, and also of the neediest one, two, three and so on, no more could have had a seat.
        for least in range(count):
            neediest = new & (need >= least)
            most = most_that_fit(eligible[neediest], np.maximum(seats - before, 0))
            assert (admitted & neediest).sum() == most, seed


def test_time_waited_settles_equal_need():
    roster = form_classes(strangers(4), [2], need=[1, 1, 2, 1], waited=[3, 9, 0, 5])
    assert roster.tolist() == [UNPLACED, 0, 0, UNPLACED]


def test_history_has_no_say_in_who_gets_a_seat():
    first, second = (form_classes(with_history(100, seed), [10, 20, 15], seed=7) for seed in (1, 2))
    assert (first == UNPLACED).sum() == 55
    assert ((first == UNPLACED) == (second == UNPLACED)).all()


@pytest.mark.parametrize(
    ("count", "seats", "sizes"),
    [
        (45, [20, 20, 20], [15, 15, 15]),
        (35, [10, 20, 40], [5, 10, 20]),
        (7, [20], [7]),
        (5, [20] * 8, [0] * 6 + [2, 3]),
        (1, [20, 20], [0, 1]),
        (3, [1, 1, 1], [1, 1, 1]),
        (0, [20], [0]),
        (3, [], []),
    ],
)
def test_spare_seats_are_spread_and_nobody_is_needlessly_alone(count, seats, sizes):
    assert sorted(class_sizes(form_classes(strangers(count), seats), len(seats))) == sizes


def test_spare_seats_are_spread_when_some_have_no_choice():
    eligible = [[True, True]] * 10 + [[True, False]] * 10
    roster = form_classes(strangers(20), [20, 20], eligible=eligible, need=range(20, 0, -1))
    assert roster.tolist() == [1] * 10 + [0] * 10


def test_newcomers_join_the_members_whom_they_resemble():
    cohort = Cohort.of([Learner(number, attitude) for number, attitude in enumerate([0.9, 0.1] * 4)], {})
    assert form_classes(cohort, [4, 4], seated=[0, 1] + [UNPLACED] * 6).tolist() == [0, 1] * 4


def test_a_complementary_fit_mixes_askers_with_helpers():
    attitudes = [0.1, 0.9, 0.3, 0.7] * 3
    cohort = Cohort.of([Learner(*each) for each in enumerate(attitudes)], {}, Fit.COMPLEMENTARY)
    roster = form_classes(cohort, [2] * 6)
    assert np.bincount(roster, attitudes) == pytest.approx([1] * 6)


def test_people_who_distrust_each_other_are_kept_apart():
    trust = {(rater, rater ^ 1): 0.0 for rater in range(8)}
    roster = form_classes(Cohort.of([Learner(number) for number in range(8)], trust), [4, 4])
    assert (roster[::2] != roster[1::2]).all()


@pytest.mark.parametrize("fit", Fit)
def test_unequal_classes_with_minimum_grades_beat_a_deal_that_knows_nobody(fit):
    rng = np.random.default_rng(0)
    cohort, seats = with_history(300, fit=fit), [8, 12, 20, 25, 60] * 3
    eligible = rng.random((300, 1)) >= rng.choice([0, 0, 0.3, 0.6], len(seats))
    best, blind = (
        quality(cohort, form_classes(known, seats, eligible=eligible)) for known in (cohort, strangers(300))
    )
    assert best.mac > blind.mac + 0.005
    assert best.worst_tenth > blind.worst_tenth + 0.03


def test_the_seed_alone_decides():
    cohort = with_history(60)
    first, again, other = (form_classes(cohort, [20] * 3, seed=seed).tolist() for seed in (1, 1, 2))
    assert first == again != other


def test_a_member_of_an_unknown_class_is_an_error():
    with pytest.raises(ValueError, match="class number"):
        form_classes(strangers(2), [5], seated=[0, 1])
