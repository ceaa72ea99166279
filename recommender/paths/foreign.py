"""Marks that began as proposals, on objects set in a technology that is foreign to a profile."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np

from recommender.marking.stack import Stack
from recommender.paths.inputs import Key, Rung, Target
from recommender.paths.links import Mask, ints, mask_of

if TYPE_CHECKING:
    from recommender.paths.catalogue import Catalogue


class ProposedMarks:
    """Marks of one competence on objects with the same tags are one case, judged once a profile."""

    def __init__(self, catalogue: "Catalogue", tag_names: Mapping[Key, str]) -> None:
        self._tag_names, self._size = tag_names, len(catalogue.marks.fact)
        self._codes = {key: competence.code for key, competence in catalogue.competences.items()}
        self._marks = np.flatnonzero(catalogue.began_as_proposal)
        proposed = catalogue.marks.where(catalogue.began_as_proposal)
        tags = {}
        for number in np.unique(proposed.action).tolist():
            item = catalogue.items[number]
            tags[number] = frozenset(tag for tag in item.teaches + item.uses if not isinstance(tag, Rung))
        codes = [self._codes[each.competence] if isinstance(each, Rung) else "" for each in catalogue.skills]
        cases: dict[tuple[frozenset[Key], str], int] = {}
        pairs = zip(proposed.action.tolist(), proposed.fact.tolist(), strict=True)
        self._case = ints([cases.setdefault((tags[item], codes[skill]), len(cases)) for item, skill in pairs])
        self._cases = [(tuple(map(self._name, keys)), code) for keys, code in cases]
        self._verdicts: dict[tuple[frozenset[str], frozenset[str]], Mask] = {}

    def foreign_to(self, target: Target) -> Mask:
        """One entry for each of the catalogue's marks."""
        if not self._cases or not target.own_technologies_only:
            return np.zeros(self._size, dtype=bool)
        codes = frozenset(self._codes[requirement.competence] for requirement in target.requirements)
        profile = (frozenset(map(self._name, target.tags)), codes)
        if profile not in self._verdicts:
            stack = Stack(*profile)
            self._verdicts[profile] = np.array([not stack.counts(*case) for case in self._cases])
        return mask_of(self._marks[self._verdicts[profile][self._case]], self._size)

    def _name(self, tag: Key) -> str:
        return self._tag_names.get(tag, str(tag))
