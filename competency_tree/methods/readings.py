"""Judges what kind of list this is, and arranges it under the likeliest assumptions first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from competency_tree.methods.arranging import (
    AT_ONCE,
    GROUP,
    Choice,
    arrange_long_outline,
    arrange_long_unordered,
    choices_of,
    decode,
)
from competency_tree.methods.features import Features, Statement, features
from competency_tree.methods.model import Belief, Model, Reading
from competency_tree.methods.order import order_signs
from competency_tree.methods.pinning import pin_matrix
from competency_tree.methods.results import Parents, Pins

# The chance above which the order is trusted. A short list that leaves doubt loses little when read by
# meaning alone; a long one loses much.
IN_ORDER, LONG_IN_ORDER = 0.6, 0.4
UNSURE = 0.1  # a reading of the order with this chance is still worth offering
OUTLINE_FOREST, BLIND_FOREST = 3, 0.75  # log odds of several roots that put a forest first
UNRELATED = 0.18  # mean cosine of statements that share no subject
SECOND_THOUGHTS = 0.45  # taken from each chosen parent's chance, to see which placements give way

ORDERED, BLIND = "in the list's order", "by meaning alone"
Arrangements = Iterator[tuple[str, list[Choice]]]  # each with a few words on how it was made


@dataclass(frozen=True)
class Impression:
    """A short list read both ways, with any number of roots allowed."""

    seen: Features
    blind: Belief
    outline: Belief
    signs: np.ndarray


def impression(statements: Sequence[Statement], model: Model) -> Impression:
    seen = features(statements)
    blind, outline = (
        model.believe(seen, Reading(in_order, one_root=False), {}) for in_order in (False, True)
    )
    texts = [one.text for one in statements]
    return Impression(seen, blind, outline, order_signs(texts, seen.pairs[..., 0], blind, outline))


def arrangements(statements: Sequence[Statement], model: Model, pins: Pins) -> Arrangements:
    return (_of_short_list if len(statements) <= AT_ONCE else _of_long_list)(statements, model, pins)


def _of_short_list(statements: Sequence[Statement], model: Model, pins: Pins) -> Arrangements:
    first, nodes = impression(statements, model), range(len(statements))
    order = model.chance_of_order(first.signs)

    def read(in_order: bool) -> Arrangements:
        free, single = Reading(in_order, one_root=False), Reading(in_order, one_root=True)
        belief = model.believe(first.seen, free, pins) if pins else first.outline if in_order else first.blind
        chances = {free: belief.chances, single: model.believe(first.seen, single, pins).chances}
        trees = {reading: decode(chances[reading], reading, pins) for reading in chances}
        if in_order:
            forest = belief.forest > (0 if _opens_with_a_peer(trees[single], trees[free]) else OUTLINE_FOREST)
        else:
            forest = belief.forest > BLIND_FOREST
        likelier, other = (free, single) if forest or _unrelated(statements) else (single, free)
        taken = pin_matrix(len(nodes), dict(enumerate(trees[likelier])))
        rethought = decode(chances[likelier] - SECOND_THOUGHTS * taken, likelier, pins)
        # Confidence always comes from the free belief, which counts the doubt about the root.
        for parents in (trees[likelier], trees[other]):
            yield ORDERED if in_order else BLIND, choices_of(parents, belief.chances, nodes)
        yield "with the doubtful lines placed differently", choices_of(rethought, belief.chances, nodes)

    yield from read(order > IN_ORDER)
    if UNSURE < order < 1 - UNSURE:
        yield next(read(order <= IN_ORDER))


def _opens_with_a_peer(tree: Parents, forest: Parents) -> bool:
    """Is the first line just one heading of several? Then a leaf follows it, and the others have children."""
    roots = [node for node, parent in enumerate(forest) if parent is None]
    return len(roots) > 1 and 1 not in tree and fmean(root in forest for root in roots) > 0.6


def _unrelated(statements: Sequence[Statement]) -> bool:
    vectors = np.array([one.vector for one in statements])
    return (vectors @ vectors.T)[np.triu_indices(len(vectors), 1)].mean() < UNRELATED


def _of_long_list(statements: Sequence[Statement], model: Model, pins: Pins) -> Arrangements:
    starts = np.linspace(0, len(statements) - GROUP, min(7, len(statements) // GROUP + 1), dtype=int)
    order = fmean(
        model.chance_of_order(impression(statements[at : at + GROUP], model).signs) for at in starts
    )

    def read(in_order: bool) -> Arrangements:
        if in_order:
            for one_root in (False, True):
                yield ORDERED, arrange_long_outline(statements, model, one_root, pins)
        else:
            yield BLIND, arrange_long_unordered(statements, model, pins)

    yield from read(order > LONG_IN_ORDER)
    if 2 * UNSURE < order < 1 - 3 * UNSURE:  # a mean over several stretches is seldom extreme
        yield next(read(order <= LONG_IN_ORDER))
