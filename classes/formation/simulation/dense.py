"""A network in which everyone has a view of everyone. Only a simulation can afford one."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from classes.formation.arrays import Floats, Indices
from classes.formation.network import Links
from classes.formation.rosters import UNPLACED, member_table

STEPS = 2**16 - 1  # trust is held in two bytes a pair


@dataclass(frozen=True)
class DenseNetwork:
    steps: NDArray[np.uint16]
    reputations: Floats

    def links_within(self, groups: Indices) -> Links:
        return DenseLinks(self, groups)

    def given(self, learner: int, others: Indices) -> Floats:
        return self.steps[learner].take(others) / STEPS

    def received(self, learner: int, others: Indices) -> Floats:
        return self.steps[others, learner] / STEPS


class DenseLinks:
    """One square block of links for each group."""

    def __init__(self, network: DenseNetwork, groups: Indices) -> None:
        self.network = network
        grouped = np.flatnonzero(groups != UNPLACED)
        sizes = np.bincount(groups[grouped], minlength=1)
        self.members = member_table(groups, grouped, len(sizes), sizes.max())[sizes > 0]
        self.blocks = self.between(self.members, self.members)
        diagonal = np.arange(sizes.max())
        self.blocks[:, diagonal, diagonal] = 0

    def outward(self, weights: Floats) -> Floats:
        return self._sums(self.blocks, weights)

    def inward(self, weights: Floats) -> Floats:
        return self._sums(self.blocks.swapaxes(1, 2), weights)

    def between(self, raters: Indices, rated: Indices) -> Floats:
        steps, reputations = self.network.steps, self.network.reputations
        trust = steps.take(raters[:, :, None] * len(steps) + rated[:, None, :], mode="clip") / np.float32(
            STEPS
        )
        return trust - reputations.astype(np.float32)[rated][:, None, :]

    def _sums(self, blocks: Floats, weights: Floats) -> Floats:
        padded = np.append(weights, 0).astype(np.float32)  # the extra entry takes the padding
        sums = np.zeros(len(padded))
        sums[self.members] = (blocks @ padded[self.members][:, :, None])[:, :, 0]
        return sums[:-1]
