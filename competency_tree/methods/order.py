"""Does the order of the lines follow the tree, or is it shuffled, alphabetical or level by level?"""

from collections.abc import Sequence

import numpy as np

from competency_tree.methods.decoding import best_outline


def order_signs(
    texts: Sequence[str], cosine: np.ndarray, blind: np.ndarray, outline: np.ndarray
) -> np.ndarray:
    """Evidence for a logistic regression.

    `blind` and `outline` are the chances of each parent with the positions hidden and with them trusted.
    """
    size = len(texts)
    parent = blind - np.diag(blind.diagonal())
    heading = 1 - np.exp(-parent.sum(axis=0))
    lean = np.tril(parent) - np.triu(parent).T
    fitted = [node if up is None else up for node, up in enumerate(best_outline(blind, one_root=False))]
    keys = [text.casefold() for text in texts]
    signs = [
        *(_neighbours_stand_out(matrix) for matrix in (cosine, parent @ parent.T, parent + parent.T)),
        np.log(blind[0, 0] / blind.diagonal().mean() + 0.05),
        lean.sum() / np.sqrt((lean.sum(axis=0) ** 2).sum() + 0.1),  # parents come before their children
        blind[range(size), fitted].sum() / blind.max(axis=1).sum() * 4,
        (blind * outline)[1:].sum() / (blind * blind)[1:].sum() * 4,
        outline[1:].max(axis=1).mean() * 4,
        heading[-1] - heading.mean(),
        (heading[1:-1] * heading[2:]).sum() / (heading[1:].sum() + 0.5) * 4,  # headings follow one another
        2 * np.log(size) * (keys == sorted(keys)),
        np.log(size),
    ]
    return np.array(signs)


def _neighbours_stand_out(matrix: np.ndarray) -> float:
    """By how many standard errors neighbouring lines score above any two lines."""
    pairs = matrix[np.triu_indices(len(matrix), 1)]
    return (matrix.diagonal(1).mean() - pairs.mean()) / (pairs.std() + 1e-3) * np.sqrt(len(matrix) - 1)
