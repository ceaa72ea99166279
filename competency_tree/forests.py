"""Walking a forest that is given as each node's parent."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from typing import TypeVar

Key = TypeVar("Key", bound=Hashable)


def top_down(parents: Mapping[Key, Key | None]) -> Iterator[tuple[Key, int]]:
    """Each node with its depth, as in an outline. Nodes that no root leads to are left out."""
    children = defaultdict(list)
    for node, parent in parents.items():
        children[parent].append(node)
    waiting = [(root, 0) for root in reversed(children[None])]
    while waiting:
        node, depth = waiting.pop()
        yield node, depth
        waiting += [(child, depth + 1) for child in reversed(children[node])]


def is_forest(parents: Mapping[Key, Key | None]) -> bool:
    """False for a cycle or a missing parent."""
    return sum(1 for _ in top_down(parents)) == len(parents)


def lineage(parents: Mapping[Key, Key | None], node: Key | None) -> Iterator[Key]:
    """The node, its parent, and so on up to its root."""
    while node is not None:
        yield node
        node = parents[node]
