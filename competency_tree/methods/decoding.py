"""From a score for each child and parent to the best tree. The diagonal scores being a root."""

import numpy as np

from competency_tree.methods.results import Parents

NEVER = -1e9


def best_outline(scores: np.ndarray, one_root: bool) -> Parents:
    """The best forest that reads as an outline: each subtree is a run of lines with its head first."""
    scores = _under_a_top(scores, one_root)
    size = len(scores)
    total = np.zeros((size, size))  # best subtree on the lines first..last
    last_child = np.zeros((size, size), dtype=int)
    for span in range(1, size):
        first = np.arange(size - span)[:, None]
        child = first + np.arange(1, span + 1)
        options = total[first, child - 1] + scores[child, first] + total[child, first + span]
        total[first[:, 0], first[:, 0] + span] = options.max(axis=1)
        last_child[first[:, 0], first[:, 0] + span] = first[:, 0] + 1 + options.argmax(axis=1)
    parents = np.zeros(size, dtype=int)
    runs = [(0, size - 1)]
    while runs:
        head, end = runs.pop()
        if head < end:
            start = last_child[head, end]
            parents[start] = head
            runs += [(head, start - 1), (start, end)]
    return _without_the_top(parents)


def best_arborescence(scores: np.ndarray, one_root: bool) -> Parents:
    """The best forest whatever the order of the lines."""
    return _without_the_top(_chu_liu_edmonds(_under_a_top(scores, one_root)))


def _chu_liu_edmonds(scores: np.ndarray) -> np.ndarray:
    """Each node takes its best parent; a cycle is merged into one node and solved again."""
    parents = scores.argmax(axis=1)
    parents[0] = 0
    ancestors = parents
    for _ in range(len(scores).bit_length()):
        ancestors = ancestors[ancestors]
    if not ancestors.any():
        return parents
    members = [ancestors.max()]
    while parents[members[-1]] != members[0]:
        members.append(parents[members[-1]])
    cycle = np.array(members)
    rest = np.delete(np.arange(len(scores)), cycle)
    leaving = scores[np.ix_(cycle, rest)] - scores[cycle, parents[cycle]][:, None]
    entering = scores[np.ix_(rest, cycle)]
    merged = np.full((len(rest) + 1, len(rest) + 1), -np.inf)
    merged[:-1, :-1] = scores[np.ix_(rest, rest)]
    merged[-1, :-1], merged[:-1, -1] = leaving.max(axis=0), entering.max(axis=1)
    *of_rest, of_cycle = _chu_liu_edmonds(merged)
    for row, parent in enumerate(of_rest):
        parents[rest[row]] = rest[parent] if parent < len(rest) else cycle[entering[row].argmax()]
    parents[cycle[leaving[:, of_cycle].argmax()]] = rest[of_cycle]
    return parents


def _under_a_top(scores: np.ndarray, one_root: bool) -> np.ndarray:
    """Adds node 0 above all roots. A toll on each root leaves only one, unless NEVER forces more."""
    padded = np.pad(scores.astype(float), ((1, 0), (1, 0)))
    padded[1:, 0] = scores.diagonal().astype(float) - (1e4 if one_root else 0)
    np.fill_diagonal(padded, -np.inf)
    return padded


def _without_the_top(parents: np.ndarray) -> Parents:
    return tuple(int(parent) - 1 if parent else None for parent in parents[1:])
