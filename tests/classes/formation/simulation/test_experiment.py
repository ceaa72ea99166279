import numpy as np
import pytest

from classes.formation.measures import Fit
from classes.formation.network import Cohort
from classes.formation.optimiser import form_classes
from classes.formation.rosters import UNPLACED, class_sizes, conveniences, quality
from classes.formation.simulation.baselines import cf_roster
from classes.formation.simulation.experiment import compare
from classes.formation.simulation.gaming import honest_helper, rating_farmer
from classes.formation.simulation.ratings_file import read_ratings
from classes.formation.simulation.worlds import dense_world, rated_world, sparse_world
from tests.needs import shared


@pytest.mark.parametrize(
    ("make", "random", "cf"), [(dense_world, 0.595, 0.678), (sparse_world, 0.535, 0.597)]
)
def test_the_baselines_match_an_independent_implementation(make, random, cf):
    outcomes = compare(make(1000, 0), 50, 0)
    assert outcomes["random"].quality.mac == pytest.approx(random, abs=0.01)
    assert outcomes["cf"].quality.mac == pytest.approx(cf, abs=0.01)
    assert outcomes["cf"].quality.placed == 1


def bitcoin_alpha(_learners, seed):
    found = read_ratings(shared("trust/bitcoin-alpha.csv").read_bytes())
    assert (len(found.ids), len(found.ratings)) == (3783, 24186)
    return rated_world(len(found.ids), found.ratings, seed)


@pytest.mark.parametrize(
    ("make", "classes", "mac", "worst_tenth"),
    [(dense_world, 200, 0.705, 0.665), (sparse_world, 200, 0.607, 0.585), (bitcoin_alpha, 190, 0.56, 0.54)],
)
def test_the_optimiser_lifts_the_mean_and_the_worst_off(make, classes, mac, worst_tenth):
    world = make(4000, 0)
    cohort = Cohort(world.attitudes, world.network)
    result = quality(cohort, form_classes(cohort, [20] * classes))
    assert result.placed == 1
    assert result.mac >= mac
    assert result.worst_tenth >= worst_tenth
    assert result.dac <= 0.02


def test_short_of_seats_cf_shuts_the_unreliable_out_and_the_optimiser_does_not():
    outcomes = compare(dense_world(500, 0), 15, 0)
    assert outcomes["cf"].unreliable_left_out > 0.95
    assert outcomes["best"].unreliable_left_out == pytest.approx(0.4, abs=0.12)


@pytest.mark.parametrize("seed", range(20))
def test_cf_keeps_to_seats_and_minimum_grades(seed):
    rng = np.random.default_rng(seed)
    world, seats = sparse_world(25, seed), rng.integers(1, 9, 5)
    eligible = rng.random((25, 5)) < 0.6
    cohort = Cohort(world.attitudes, world.network, list(Fit)[seed % 2])
    roster = cf_roster(cohort, seats, np.full(25, UNPLACED), rng, eligible)
    placed = roster != UNPLACED
    assert placed.any()
    assert (class_sizes(roster, 5) <= seats).all()
    assert eligible[placed, roster[placed]].all()


def test_dense_trust_is_read_straight_from_the_matrix():
    world = dense_world(12, 0)
    roster = np.array([0, 2, 0, UNPLACED, 2, 2, 0, 0, 2, 0, UNPLACED, 3])
    each = conveniences(Cohort(world.attitudes, world.network), roster)
    trust = world.network.steps / 65535
    assert each.given[1] == pytest.approx(trust[1, [4, 5, 8]].mean())
    assert each.received[1] == pytest.approx(trust[[4, 5, 8], 1].mean())
    assert each.for_class[11] == pytest.approx(0.5 * (1 - abs(world.attitudes[11] - 0.5)))


@pytest.mark.parametrize("trivial_share", [0.5, 0.8, 0.95])
def test_farming_ratings_on_trivial_help_earns_less_trust_than_honest_help(trivial_share):
    rng = np.random.default_rng(0)
    honest = [honest_helper(rng).reputation for _ in range(20)]
    farmers = [rating_farmer(trivial_share, rng).reputation for _ in range(20)]
    assert max(farmers) < min(honest)


def test_a_plain_mean_of_ratings_would_be_fooled():
    rng = np.random.default_rng(0)
    assert rating_farmer(0.9, rng).mean_rating > honest_helper(rng).mean_rating
