"""The teacher's moves, which every tree must keep."""

import numpy as np

from competency_tree.forests import lineage
from competency_tree.methods.results import Parents, Pins


def with_pins(parents: Parents, pins: Pins) -> Parents:
    """Makes the pinned moves. A node that would end up under itself rises to its nearest safe ancestor."""
    if not pins:
        return parents
    moved = [pins.get(node) for node in range(len(parents))]
    for node, parent in enumerate(parents):
        if node not in pins:
            moved[node] = next(
                (up for up in lineage(parents, parent) if node not in lineage(moved, up)), None
            )
    return tuple(moved)


def pin_matrix(size: int, pins: Pins) -> np.ndarray:
    """1 for each pinned child and parent, laid out as chances are: a root is its own parent."""
    matrix = np.zeros((size, size), dtype=np.float32)
    for child, parent in pins.items():
        matrix[child, child if parent is None else parent] = 1
    return matrix
