"""Headings for a list in which no statement covers the rest."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from sklearn.preprocessing import normalize

from competency_tree.forests import lineage
from competency_tree.methods.arranging import similar_groups
from competency_tree.methods.features import Statement
from competency_tree.methods.results import Heading, Parents
from competency_tree.methods.wording import STOP_WORDS, words_of
from core.language import EmbeddingModel, embed

UNDER_A_HEADING = 7  # at most
PHRASES = 4  # tried from each member, and from the group as a whole
FITS = 0.35  # cosine of a phrase with a member that it can stand for


def propose_headings(
    statements: Sequence[Statement], parents: Parents, model: EmbeddingModel
) -> tuple[Heading, ...]:
    """Groups similar roots, and names each group with phrases from its statements."""
    below: dict[int, list[Statement]] = {node: [] for node, parent in enumerate(parents) if parent is None}
    if len(below) < 2:
        return ()
    for node, statement in enumerate(statements):
        *_, root = lineage(parents, node)
        below[root].append(statement)
    roots = list(below)
    centres = np.array([np.mean([member.vector for member in below[root]], axis=0) for root in roots])
    headings = []
    taken = {" ".join(words_of(statements[root].text)) for root in roots}
    for group in similar_groups(centres, UNDER_A_HEADING):
        counts = [
            Counter(phrase for member in below[roots[at]] for phrase in _phrases(member)) for at in group
        ]
        own = [phrase for count in counts for phrase, _ in count.most_common(PHRASES)]
        phrases = list(
            dict.fromkeys([*own, *(phrase for phrase, _ in sum(counts, Counter()).most_common(PHRASES))])
        )
        if len(group) > 1 and phrases:
            name = _name(phrases, embed(phrases, model) @ normalize(centres[group]).T, taken)
            taken.add(name)
            headings.append(Heading(name.capitalize(), tuple(roots[at] for at in group)))
    return tuple(headings)


def _name(phrases: list[str], fit: np.ndarray, taken: set[str]) -> str:
    """One phrase that fits every member if there is one, else up to three that do so together."""
    best = (fit.min(axis=1) + fit.mean(axis=1) - [phrase in taken for phrase in phrases]).argmax()
    if fit[best].min() >= FITS and phrases[best] not in taken:
        return phrases[best]
    chosen = [fit.mean(axis=1).argmax()]
    while len(chosen) < 3:
        covered = fit[chosen].max(axis=0)
        gains = np.maximum(fit - covered, 0)[:, covered < FITS].sum(axis=1)
        if not gains.any():
            break
        chosen.append(gains.argmax())
    return ", ".join(phrases[at] for at in sorted(chosen))


def _phrases(statement: Statement) -> list[str]:
    """Its nouns, alone and with the word that qualifies them. Without a parse, its longer words."""
    words, wording = words_of(statement.text), statement.wording
    if not wording.tags:
        return [word[:40] for word in dict.fromkeys(words) if len(word) > 4 or not word.isascii()]
    phrases = []
    for before, word in zip(["", *words], words, strict=False):
        if word not in STOP_WORDS and {word, word[:-1], word[:-2], word[:-3] + "y"} & set(wording.nouns):
            phrases.append(word)
            if before in wording.nouns or before in wording.modifiers:
                phrases.append(f"{before} {word}")
    return list(dict.fromkeys(phrases))
