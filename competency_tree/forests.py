"""Walking a forest that is given as each node's parent."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Protocol, TypeVar

Key = TypeVar("Key", bound=Hashable)


class HasParents(Protocol[Key]):
    """A mapping, or a sequence where nodes are named by their positions."""

    def __getitem__(self, node: Key, /) -> Key | None: ...


def top_down(parents: Mapping[Key, Key | None]) -> Iterator[tuple[Key, int]]:
    """Each node with its depth, as in an outline. Nodes that no root leads to are left out."""
    children: dict[Key | None, list[Key]] = defaultdict(list)
    for node, parent in parents.items():
        children[parent].append(node)
    return descend(children, children[None])


def descend(children: Mapping[Key | None, Sequence[Key]], tops: Sequence[Key]) -> Iterator[tuple[Key, int]]:
    """These nodes and all below them, with their depths, in reading order."""
    waiting = [(top, 0) for top in reversed(tops)]
    while waiting:
        node, depth = waiting.pop()
        yield node, depth
        waiting += [(child, depth + 1) for child in reversed(children.get(node, ()))]


def is_forest(parents: Mapping[Key, Key | None]) -> bool:
    """False for a cycle or a missing parent."""
    return sum(1 for _ in top_down(parents)) == len(parents)


def lineage(parents: HasParents[Key], node: Key | None) -> Iterator[Key]:
    """The node, its parent, and so on up to its root."""
    while node is not None:
        yield node
        node = parents[node]
