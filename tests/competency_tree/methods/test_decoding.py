from itertools import product

import numpy as np
import pytest

from benchmarks.trees.corpus import Tree
from competency_tree.methods.decoding import best_arborescence, best_outline
from tests.competency_tree.methods.lists import is_forest


@pytest.mark.parametrize("size", [1, 2, 3, 5])
@pytest.mark.parametrize("one_root", [True, False])
@pytest.mark.parametrize("decode", [best_outline, best_arborescence])
def test_decoders_agree_with_trying_every_forest(decode, one_root, size):
    allowed = [
        parents
        for parents in product([None, *range(size)], repeat=size)
        if is_forest(parents)
        and (parents.count(None) == 1 or not one_root)
        and (decode is best_arborescence or Tree(("",) * size, parents).is_outline())
    ]
    columns = [[node if up is None else up for node, up in enumerate(parents)] for parents in allowed]
    for seed in range(40):
        scores = np.random.default_rng(seed).random((size, size))
        assert decode(scores, one_root) == allowed[scores[range(size), columns].sum(axis=1).argmax()]
