"""How far a proposed tree is from its reference, by the paper's three measures."""

from competency_tree.forests import lineage
from competency_tree.methods.results import Parents


def accuracy(found: Parents, reference: Parents) -> float:
    """The share of the statements, the root included, that have the right parent."""
    return sum(a == b for a, b in zip(found, reference, strict=True)) / len(reference)


def robinson_foulds(found: Parents, reference: Parents) -> float:
    """The share of the two trees' branches, each taken as a set of statements, that only one of them has."""
    ours, theirs = _branches(found), _branches(reference)
    return len(ours ^ theirs) / max(len(ours) + len(theirs), 1)


def moves(found: Parents, reference: Parents) -> int:
    """Moves of one level (to the grandparent, or under a sibling) that turn one tree into the other.

    Statements are put right from the top down, and a subtree travels with its head. This is an upper
    bound on the fewest moves.
    """
    parents, count = list(found), 0
    for node in sorted(range(len(reference)), key=lambda node: len(list(lineage(reference, node)))):
        count += len(set(lineage(parents, parents[node])) ^ set(lineage(parents, reference[node])))
        parents[node] = reference[node]
    return count


def _branches(parents: Parents) -> set[frozenset[int]]:
    below: list[set[int]] = [set() for _ in parents]
    for node in range(len(parents)):
        for above in lineage(parents, node):
            below[above].add(node)
    return {frozenset(nodes) for nodes in below if 1 < len(nodes) < len(parents)}
