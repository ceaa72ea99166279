import numpy as np
from scipy import special

from recommender.marking.learning import fit


def test_it_recovers_the_chances_that_made_the_labels():
    random = np.random.default_rng(0)
    features = random.normal(size=(4000, 2)).astype(np.float32)
    chances = special.softmax(features @ [[1, -1, 0], [0, 2, -1]], axis=1)
    [weights] = fit([features], random.multinomial(1, chances).astype(bool), penalty=0.01)
    assert np.abs(special.softmax(features @ weights, axis=1) - chances).mean() < 0.02


def test_a_rejection_lowers_only_the_rejected_class():
    all_but_last = np.array([[True, True, False]])
    [weights] = fit([np.ones((1, 1), dtype=np.float32)], all_but_last, penalty=0.1)
    assert weights[0, 0] == weights[0, 1] > 0 > weights[0, 2]
