"""A sparse relation between actions and facts, held as two parallel arrays."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]
Floats = NDArray[np.float64]


def ints(values: Sequence[int]) -> Ints:
    return np.array(values, dtype=np.int64)


def mask_of(indices: Ints | list[int], size: int) -> Mask:
    mask = np.zeros(size, dtype=bool)
    mask[indices] = True
    return mask


@dataclass(frozen=True)
class Links:
    action: Ints
    fact: Ints

    def __add__(self, other: "Links") -> "Links":
        return Links(np.concatenate([self.action, other.action]), np.concatenate([self.fact, other.fact]))

    def where(self, keep: Mask) -> "Links":
        kept = np.flatnonzero(keep)
        return Links(self.action[kept], self.fact[kept])

    def of(self, actions: Mask) -> "Links":
        return self.where(actions[self.action])

    def to(self, facts: Mask) -> "Links":
        return self.where(facts[self.fact])

    def by_action(self) -> dict[int, set[int]]:
        grouped: dict[int, set[int]] = {}
        for action, fact in zip(self.action.tolist(), self.fact.tolist(), strict=True):
            grouped.setdefault(action, set()).add(fact)
        return grouped
