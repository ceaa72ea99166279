"""Does the order of the lines follow the tree, or is it shuffled, alphabetical or level by level?"""

from collections.abc import Sequence

import numpy as np

from competency_tree.methods.decoding import best_outline
from competency_tree.methods.model import Belief


def order_signs(texts: Sequence[str], cosine: np.ndarray, blind: Belief, outline: Belief) -> np.ndarray:
    """Evidence for a logistic regression, from beliefs with the positions hidden and with them trusted."""
    size, chances = len(texts), blind.chances
    heading = 1 - np.exp(chances.diagonal() - chances.sum(axis=0))
    fitted = [node if up is None else up for node, up in enumerate(best_outline(chances, one_root=False))]
    keys = [text.casefold() for text in texts]
    any_two = cosine[np.triu_indices(size, 1)]
    signs = {
        "the networks' own view": outline.in_order,
        "alphabetical": np.log(size) * (keys == sorted(keys)),
        "the first line is a root": np.log(chances[0, 0] / chances.diagonal().mean() + 0.05),
        "neighbours are alike": (cosine.diagonal(1).mean() - any_two.mean())
        / (any_two.std() + 1e-3)
        * (size - 1) ** 0.5,
        "an outline loses little": 4 * chances[range(size), fitted].sum() / chances.max(axis=1).sum(),
        "the beliefs agree": 4 * (chances * outline.chances)[1:].sum() / (chances * chances)[1:].sum(),
        "the last line is a heading": heading[-1] - heading.mean(),
        "headings follow one another": 4 * (heading[1:-1] @ heading[2:]) / (heading[1:].sum() + 0.5),
    }
    return np.array(list(signs.values()))
