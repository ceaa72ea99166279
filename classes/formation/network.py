"""Many learners at once, as arrays. Learners are numbered from 0."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

import numpy as np
from scipy.sparse import csr_array

from classes.formation.applicants import Learner
from classes.formation.arrays import Floats, Indices
from classes.formation.measures import Fit
from classes.formation.trust import Opinion, standings


class Links(Protocol):
    """How far raters' trust differs from the reputation of the rated, within some groups of learners."""

    def outward(self, weights: Floats) -> Floats:
        """For each learner, the sum of their links to others, each times the other's weight."""

    def inward(self, weights: Floats) -> Floats:
        """For each learner, the sum of others' links to them, each times the other's weight."""

    def between(self, raters: Indices, rated: Indices) -> Floats:
        """A rater-by-rated block for each row. Neither table repeats a learner; negatives are padding."""


class Network(Protocol):
    """Who trusts whom. Trust is the trusted person's reputation, plus a link where the pair has one."""

    @property
    def reputations(self) -> Floats: ...

    def links_within(self, groups: Indices) -> Links:
        """The links between learners of the same group. A negative group is none."""

    def given(self, learner: int, others: Indices) -> Floats:
        """The learner's trust in each of the others."""

    def received(self, learner: int, others: Indices) -> Floats:
        """Each of the others' trust in the learner."""


@dataclass(frozen=True)
class SparseLinks:
    people: int
    raters: Indices
    rated: Indices
    values: Floats

    def outward(self, weights: Floats) -> Floats:
        return np.bincount(self.raters, self.values * weights.take(self.rated), self.people).astype(float)

    def inward(self, weights: Floats) -> Floats:
        return np.bincount(self.rated, self.values * weights.take(self.raters), self.people).astype(float)

    def between(self, raters: Indices, rated: Indices) -> Floats:
        rows, width = raters.shape
        row, rater_place = np.divmod(self._places(raters).take(self.raters), width)
        rated_row, rated_place = np.divmod(self._places(rated).take(self.rated), width)
        kept = (row == rated_row) & (row >= 0)
        blocks = np.zeros((rows, width, width), np.float32)
        blocks[row[kept], rater_place[kept], rated_place[kept]] = self.values[kept]
        return blocks

    def _places(self, table: Indices) -> Indices:
        places = np.full(self.people + 1, -1)  # the extra entry takes the padding
        places[table.ravel()] = np.arange(table.size)
        return places


@dataclass(frozen=True)
class SparseNetwork:
    reputations: Floats
    raters: Indices
    rated: Indices
    links: Floats

    @classmethod
    def from_opinions(cls, people: int, opinions: Mapping[tuple[int, int], Opinion]) -> "SparseNetwork":
        """`opinions` are keyed by (rater, rated)."""
        raters, rated = _columns(list(opinions))
        reputations, trust = standings(people, rated, list(opinions.values()))
        return cls(reputations, raters, rated, trust - reputations[rated])

    def links_within(self, groups: Indices) -> Links:
        of_rater = groups.take(self.raters)
        kept = np.flatnonzero((of_rater == groups.take(self.rated)) & (of_rater >= 0))
        return SparseLinks(len(groups), self.raters[kept], self.rated[kept], self.links[kept])

    def given(self, learner: int, others: Indices) -> Floats:
        return self.reputations.take(others) + _row(self._by_rater, learner).take(others)

    def received(self, learner: int, others: Indices) -> Floats:
        return self.reputations[learner] + _row(self._by_rated, learner).take(others)

    @cached_property
    def _by_rater(self) -> csr_array:
        return csr_array((self.links, (self.raters, self.rated)), shape=(len(self.reputations),) * 2)

    @cached_property
    def _by_rated(self) -> csr_array:
        return self._by_rater.T.tocsr()


@dataclass(frozen=True)
class Cohort:
    """The learners of one topic."""

    attitudes: Floats
    network: Network
    fit: Fit = Fit.ALIKE

    @classmethod
    def of(
        cls, learners: Sequence[Learner], trust: Mapping[tuple[Any, Any], float], fit: Fit = Fit.ALIKE
    ) -> "Cohort":
        """From stored rows, as `appraise` takes them. Pairs that involve anyone else are passed over."""
        number = {learner.id: index for index, learner in enumerate(learners)}
        among = {
            (number[rater], number[rated]): value
            for (rater, rated), value in trust.items()
            if rater in number and rated in number
        }
        pairs = sorted(among)  # the order of the rows must not sway the result
        raters, rated = _columns(pairs)
        reputations = np.array([learner.reputation for learner in learners], float)
        links = np.array([among[pair] for pair in pairs], float) - reputations[rated]
        attitudes = np.array([learner.attitude for learner in learners], float)
        return cls(attitudes, SparseNetwork(reputations, raters, rated, links), fit)

    def __len__(self) -> int:
        return len(self.attitudes)


def _columns(pairs: list[tuple[int, int]]) -> tuple[Indices, Indices]:
    raters, rated = np.array(pairs, np.intp).reshape(-1, 2).T.copy()
    if (raters == rated).any():
        raise ValueError("Nobody rates themselves.")
    return raters, rated


def _row(matrix: csr_array, index: int) -> Floats:
    # SciPy's own indexing takes ten times as long.
    start, end = matrix.indptr[index], matrix.indptr[index + 1]
    row = np.zeros(matrix.shape[1])
    row[matrix.indices[start:end]] = matrix.data[start:end]
    return row
