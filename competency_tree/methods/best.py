"""The default method: reads the statements, judges what kind of list they make, and offers trees."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np

from competency_tree.methods.arranging import (
    AT_ONCE,
    GROUP,
    Choice,
    arrange_long_outline,
    arrange_long_unordered,
    choose,
    parents_of,
)
from competency_tree.methods.features import Features, Statement, features, statement
from competency_tree.methods.headings import propose_headings
from competency_tree.methods.model import Belief, Model, Reading, load_model
from competency_tree.methods.order import order_signs
from competency_tree.methods.results import Candidate, Parents, Pins, Placement, Progress, Proposal, Verdict
from competency_tree.methods.shapes import lineage, with_pins
from competency_tree.methods.wording import descriptions, is_english, parse, unparsed
from core.errors import Refused
from core.language import ENGLISH, MULTILINGUAL, embed, embed_tokens

CANDIDATES = 3
DIFFERENT = 0.15  # the share of the statements that another candidate must place elsewhere
IN_ORDER = 0.4  # below a half, since most lists that people paste are in order
OUTLINE_FOREST, BLIND_FOREST = 2.25, 0.75  # log odds of several roots above which a forest comes first
ALTERNATIVES, WORTH_OFFERING = 3, 0.02
SECOND_THOUGHTS = 0.45  # taken from each chosen parent's chance, to see which placements give way
LABELS = {
    Reading(in_order=True, one_root=True): "One tree, in the list's order",
    Reading(in_order=True, one_root=False): "Several trees, in the list's order",
    Reading(in_order=False, one_root=True): "One tree, by meaning alone",
    Reading(in_order=False, one_root=False): "Several trees, by meaning alone",
}
Arrangements = Iterator[tuple[str, list[Choice]]]


@dataclass(frozen=True)
class Impression:
    """A short list read both ways, with any number of roots allowed."""

    seen: Features
    blind: Belief
    outline: Belief
    signs: np.ndarray


def propose(texts: Sequence[str], pins: Pins, levels: Mapping[str, int], progress: Progress) -> Proposal:
    english = is_english(texts)
    language, warnings = ENGLISH if english else MULTILINGUAL, []
    if not english:
        try:
            embed(["?"], language)
        except Refused as missing:
            language = ENGLISH
            warnings.append(f"The list does not seem to be in English, so the tree will be rough. {missing}")
    wordings = (parse if english else unparsed)(texts, levels)
    tokens = embed_tokens(texts, language, lambda done, total: progress(0.8 * done / total))
    statements = [statement(*parts) for parts in zip(texts, wordings, tokens, strict=True)]
    found = candidates(statements, load_model(), pins)
    progress(0.95)
    return Proposal(
        tuple(replace(one, headings=propose_headings(statements, one.parents, language)) for one in found),
        descriptions([one.wording for one in statements], levels),
        verdict(found[0]),
        tuple(warnings),
    )


def candidates(statements: Sequence[Statement], model: Model, pins: Pins) -> list[Candidate]:
    if len(statements) == 1:
        return [Candidate("One statement", (Placement(None, 1),))]
    arrangements = _of_short_list if len(statements) <= AT_ONCE else _of_long_list
    enough = max(2, DIFFERENT * len(statements))
    found: list[Candidate] = []
    for label, choices in arrangements(statements, model, pins):
        parents = with_pins(parents_of(choices), pins)
        if all(sum(a != b for a, b in zip(parents, other.parents, strict=True)) >= enough for other in found):
            placements = (_placement(node, choice, parents, pins) for node, choice in enumerate(choices))
            found.append(Candidate(label, tuple(placements)))
        if len(found) == CANDIDATES:
            break
    return found


def impression(statements: Sequence[Statement], model: Model) -> Impression:
    seen = features(statements)
    blind, outline = (
        model.believe(seen, Reading(in_order, one_root=False), {}) for in_order in (False, True)
    )
    texts = [one.text for one in statements]
    return Impression(seen, blind, outline, order_signs(texts, seen.pairs[..., 0], blind, outline))


def _of_short_list(statements: Sequence[Statement], model: Model, pins: Pins) -> Arrangements:
    first = impression(statements, model)
    order = model.chance_of_order(first.signs)
    in_order = order > IN_ORDER
    free, needed = (first.outline, OUTLINE_FOREST) if in_order else (first.blind, BLIND_FOREST)
    pinned_roots = sum(parent is None for parent in pins.values())
    reading = Reading(in_order, one_root=free.forest < needed and pinned_roots < 2)
    nodes = range(len(statements))

    def chances_if(assumed: Reading) -> np.ndarray:
        if assumed == Reading(in_order, one_root=False) and not pins:
            return free.chances
        return model.believe(first.seen, assumed, pins).chances

    def labelled(assumed: Reading, choices: list[Choice]) -> tuple[str, list[Choice]]:
        return LABELS[replace(assumed, one_root=parents_of(choices).count(None) == 1)], choices

    chances = chances_if(reading)
    likeliest = choose(chances, reading, nodes)
    yield labelled(reading, likeliest)

    other_top = replace(reading, one_root=not reading.one_root)
    yield labelled(other_top, choose(chances_if(other_top), other_top, nodes))

    taken = np.eye(len(nodes))[[node if up is None else up for node, up in enumerate(parents_of(likeliest))]]
    yield (
        "The doubtful lines placed differently",
        choose(chances, reading, nodes, -SECOND_THOUGHTS * taken),
    )

    if 0.02 < order < 0.98:
        other_order = replace(reading, in_order=not in_order)
        yield labelled(other_order, choose(chances_if(other_order), other_order, nodes))


def _of_long_list(statements: Sequence[Statement], model: Model, pins: Pins) -> Arrangements:
    starts = np.linspace(0, len(statements) - GROUP, min(7, len(statements) // GROUP + 1), dtype=int)
    order = fmean(
        model.chance_of_order(impression(statements[at : at + GROUP], model).signs) for at in starts
    )

    def outlines() -> Arrangements:
        for one_root in (False, True):
            choices = arrange_long_outline(statements, model, one_root, pins)
            yield LABELS[Reading(True, parents_of(choices).count(None) == 1)], choices

    if order > IN_ORDER:
        yield from outlines()
    if order < 0.9:
        choices = arrange_long_unordered(statements, model, pins)
        yield LABELS[Reading(False, parents_of(choices).count(None) == 1)], choices
    if 0.1 < order <= IN_ORDER:
        yield from outlines()


def _placement(node: int, choice: Choice, parents: Parents, pins: Pins) -> Placement:
    parent = parents[node]
    if node in pins:
        return Placement(parent, 1)
    others = [
        (other, chance)
        for other, chance in choice.chances.items()
        if other != parent and chance >= WORTH_OFFERING and node not in lineage(parents, other)
    ]
    return Placement(parent, choice.chances.get(parent, 0), tuple(others[:ALTERNATIVES]))


def verdict(candidate: Candidate) -> Verdict:
    size, roots = len(candidate.placements), candidate.parents.count(None)
    doubtful = sum(placement.doubtful for placement in candidate.placements)
    if size < 4:
        return Verdict("flat", "The list is too short to need a tree.")
    if roots > 0.6 * size:
        return Verdict("flat", "The statements seem to be of one level. Add headings to make a tree of them.")
    if doubtful > size / 2:
        return Verdict(
            "unclear",
            f"{doubtful:,} of {size:,} placements are doubtful. "
            "It helps to put each general statement just before those that it covers.",
        )
    check = f"Doubtful placements: {doubtful:,} of {size:,}."
    if roots > 1:
        return Verdict("forest", f"No statement covers all the rest, so there are {roots:,} trees. {check}")
    return Verdict("tree", f"The list suits a tree. {check}")
