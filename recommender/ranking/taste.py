"""Everything personal that a ranking depends on."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

CRITERIA = ("style", "quality", "time", "price")
DEFAULT_WEIGHTS = (25, 40, 25, 10)


class Method(StrEnum):
    OVERALL = "overall"
    STYLE = "style"
    ELECTRE = "electre"


@dataclass(frozen=True, slots=True)
class Taste:
    """Two sets of four weights that each add up to 1. People with equal tastes get equal rankings."""

    styles: tuple[float, ...]  # activist, reflector, theorist, pragmatist
    criteria: tuple[float, ...]  # in the order of CRITERIA
    has_scores: bool

    @classmethod
    def of(cls, scores: Sequence[float | None], weights: Sequence[float] = DEFAULT_WEIGHTS) -> "Taste":
        """Without style scores the styles weigh the same, and style counts only if nothing else does."""
        has_scores = any(scores)
        if not has_scores and any(weights[1:]):
            weights = [0, *weights[1:]]
        return cls(shares([score or 0 for score in scores]), shares(weights), has_scores)


def shares(values: Sequence[float]) -> tuple[float, ...]:
    total = sum(values)
    return tuple(value / total if total else 1 / len(values) for value in values)
