"""The default method: reads the statements, and offers the trees that really differ, with their doubts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from threadpoolctl import threadpool_limits

from competency_tree.forests import lineage
from competency_tree.methods.arranging import Choice, parents_of
from competency_tree.methods.features import Statement, statement
from competency_tree.methods.headings import propose_headings
from competency_tree.methods.model import Model, load_model
from competency_tree.methods.pinning import with_pins
from competency_tree.methods.repeats import arrangements_with_repeats, without_nested_repeats
from competency_tree.methods.results import Candidate, Parents, Pins, Placement, Progress, Proposal, Verdict
from competency_tree.methods.wording import descriptions, is_english, parse, unparsed
from core.errors import Refused
from core.language import ENGLISH, MULTILINGUAL, embed, embed_tokens

CANDIDATES = 3
DIFFERENT = 0.15  # the share of the statements that another candidate must place elsewhere
ALTERNATIVES, WORTH_OFFERING = 3, 0.02


# The matrices are small, so further threads only spin.
@threadpool_limits.wrap(1, "blas")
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
    enough = max(2, DIFFERENT * len(statements))

    def differ(one: Parents, other: Parents) -> bool:
        only_one_is_a_forest = (one.count(None) == 1) != (other.count(None) == 1)
        return only_one_is_a_forest or sum(a != b for a, b in zip(one, other, strict=True)) >= enough

    found: list[Candidate] = []
    for how, choices in arrangements_with_repeats(statements, model, pins):
        parents = without_nested_repeats(with_pins(parents_of(choices), pins), statements, pins)
        if all(differ(parents, other.parents) for other in found):
            label = f"{'One tree' if parents.count(None) == 1 else 'Several trees'}, {how}"
            placements = (_placement(node, choice, parents, pins) for node, choice in enumerate(choices))
            found.append(Candidate(label, tuple(placements)))
        if len(found) == CANDIDATES:
            break
    return found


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
            "It helps to add any missing headings, each just before the statements that it covers.",
        )
    check = f"Doubtful placements: {doubtful:,} of {size:,}."
    if roots > 1:
        return Verdict("forest", f"No statement covers all the rest, so there are {roots:,} trees. {check}")
    return Verdict("tree", f"The list suits a tree. {check}")
