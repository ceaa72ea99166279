"""What the methods return. Statements are named by their position in the list."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

Method = Literal["best", "paper"]
Parents = tuple[int | None, ...]  # None marks a statement at the top
Pins = Mapping[int, int | None]  # child -> parent
Progress = Callable[[float], None]  # told the share of the work that is done, from 0 to 1

DOUBTFUL = 0.6  # a placement less sure than this deserves a look


@dataclass(frozen=True)
class Description:
    bloom_level: int | None  # 1 to 6, named in BLOOM_LEVELS
    key_nouns: tuple[str, ...]


@dataclass(frozen=True)
class Placement:
    parent: int | None
    confidence: float | None  # from 0 to 1; the paper's method has none
    alternatives: tuple[tuple[int | None, float], ...] = ()  # next best parents; none makes a cycle

    @property
    def doubtful(self) -> bool:
        return self.confidence is not None and self.confidence < DOUBTFUL


@dataclass(frozen=True)
class Heading:
    """A heading that the list lacks, proposed for some of the statements at the top."""

    text: str
    children: tuple[int, ...]


@dataclass(frozen=True)
class Candidate:
    label: str
    placements: tuple[Placement, ...]
    headings: tuple[Heading, ...] = ()

    @property
    def parents(self) -> Parents:
        return tuple(placement.parent for placement in self.placements)


@dataclass(frozen=True)
class Verdict:
    kind: Literal["tree", "forest", "unclear", "flat"]
    reason: str

    @property
    def suits_a_tree(self) -> bool:
        return self.kind in ("tree", "forest")


@dataclass(frozen=True)
class Proposal:
    candidates: tuple[Candidate, ...]  # one to three, the likeliest first
    descriptions: tuple[Description, ...]
    verdict: Verdict
    warnings: tuple[str, ...] = ()
