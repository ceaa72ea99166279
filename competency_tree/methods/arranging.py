"""Gives each statement a parent. The network sees a few dozen at a time, so a long list goes in parts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.cluster import ward_tree

from competency_tree.forests import lineage
from competency_tree.methods.decoding import best_arborescence, best_outline
from competency_tree.methods.features import Features, Statement, features
from competency_tree.methods.model import Model, Reading
from competency_tree.methods.pinning import pin_matrix
from competency_tree.methods.results import Parents, Pins

AT_ONCE = 48  # the longest list that is arranged whole
STEP, AHEAD, BEHIND = 18, 10, 6  # lines of a long outline: settled in one go, and shown after and before them
GROUP = 36  # lines of a long unordered list that are arranged together
OPTIONS = 6


@dataclass(frozen=True)
class Choice:
    parent: int | None
    chances: dict[int | None, float]  # of that parent and of the likeliest others


def decode(scores: np.ndarray, reading: Reading, pins: Pins) -> Parents:
    """Given chances, the tree with the most placements expected to be right."""
    pinned = pin_matrix(len(scores), pins)
    if reading.in_order:
        # Pins are applied afterwards, so no other line should be sacrificed to fit one into the outline.
        return best_outline(scores * (1 - 0.7 * pinned), reading.one_root)
    return best_arborescence(scores + len(scores) * pinned, reading.one_root)


def choices_of(parents: Parents, chances: np.ndarray, nodes: Sequence[int]) -> list[Choice]:
    """Row k of `parents` and `chances` is the statement nodes[k]."""
    choices = []
    for row, parent in enumerate(parents):
        columns = [*np.argsort(-chances[row])[:OPTIONS], row if parent is None else parent]
        options = {
            None if column == row else nodes[column]: float(chances[row, column]) for column in columns
        }
        choices.append(Choice(None if parent is None else nodes[parent], options))
    return choices


def parents_of(choices: Sequence[Choice]) -> Parents:
    return tuple(choice.parent for choice in choices)


def arrange_long_outline(
    statements: Sequence[Statement], model: Model, one_root: bool, pins: Pins
) -> list[Choice]:
    """Reads on through the list, keeping in view the last lines and the headings that are still open."""
    reading = Reading(in_order=True, one_root=one_root)
    choices: list[Choice] = []
    for start in range(0, len(statements), STEP):
        parents = parents_of(choices)
        behind = sorted(
            {up for node in range(max(start - BEHIND, 0), start) for up in lineage(parents, node)}
        )
        del behind[BEHIND : -2 * BEHIND]  # only a freakishly deep tree has so many open headings
        nodes = [*behind, *range(start, min(start + STEP + AHEAD, len(statements)))]
        settled = _within(nodes, {node: parents[node] for node in behind})
        pinned = _within(nodes, pins)
        chances = model.believe(_features(statements, nodes), reading, pinned | settled).chances
        found = decode(chances + 4 * len(nodes) * pin_matrix(len(nodes), settled), reading, pinned)
        choices += choices_of(found, chances, nodes)[len(behind) :][:STEP]
    return choices


def arrange_long_unordered(statements: Sequence[Statement], model: Model, pins: Pins) -> list[Choice]:
    """Arranges each group of similar statements, then their roots in the same way while that finds much."""
    reading = Reading(in_order=False, one_root=False)
    choices: dict[int, Choice] = {}
    roots = list(range(len(statements)))
    while True:
        for group in similar_groups(np.array([statements[node].vector for node in roots]), GROUP):
            nodes = [roots[member] for member in group]
            pinned = _within(nodes, pins)
            chances = model.believe(_features(statements, nodes), reading, pinned).chances
            choices.update(
                zip(nodes, choices_of(decode(chances, reading, pinned), chances, nodes), strict=True)
            )
        before, roots = len(roots), [node for node in roots if choices[node].parent is None]
        if len(roots) == 1 or len(roots) > before / 2:
            return [choices[node] for node in range(len(statements))]


def similar_groups(vectors: np.ndarray, largest: int) -> list[list[int]]:
    """The biggest branches of Ward's dendrogram that have no more than `largest` members."""
    size = len(vectors)
    if size <= largest:
        return [list(range(size))]
    open_groups = {member: [member] for member in range(size)}
    groups = []
    for cluster, pair in enumerate(ward_tree(vectors)[0].tolist(), size):
        parts = [open_groups.pop(part) for part in pair if part in open_groups]
        if len(parts) == 2 and len(parts[0]) + len(parts[1]) <= largest:
            open_groups[cluster] = sorted(parts[0] + parts[1])
        else:
            groups += parts
    return sorted(groups)


def _features(statements: Sequence[Statement], nodes: Sequence[int]) -> Features:
    return features([statements[node] for node in nodes])


def _within(nodes: Sequence[int], pins: Pins) -> dict[int, int | None]:
    """The pins among these nodes, by their places among them."""
    place: dict[int | None, int | None] = {None: None} | {node: at for at, node in enumerate(nodes)}
    return {at: place[pins[node]] for at, node in enumerate(nodes) if node in pins and pins[node] in place}
