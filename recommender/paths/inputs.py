"""What the planner is told: the catalogue's contents, a profile and a person."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

# Competences, tags and objects are known by whatever keys the caller has for them.
Key = int | str


class Objective(StrEnum):
    SHORTEST = "shortest"
    CHEAPEST = "cheapest"
    FIT = "fit"
    PAPER = "paper"


class Rung(NamedTuple):
    """A competence at one of the levels that it defines."""

    competence: Key
    level: int


# A rung, or the key of a tag.
Skill = Rung | Key


class Competence(NamedTuple):
    key: Key
    code: str
    levels: tuple[int, ...]


class Item(NamedTuple):
    """A learning object. A tuple, because catalogues hold tens of thousands."""

    key: Key
    minutes: int | None
    teaches: tuple[Skill, ...] = ()
    uses: tuple[Key, ...] = ()
    price: int | None = None  # in hundredths of the company's currency
    subscribed: bool = False
    language: str = ""
    retired: bool = False
    course: Key | None = None
    position: int = 0
    proposed: tuple[Skill, ...] = ()  # those of `teaches` that began as proposals


@dataclass(frozen=True)
class Requirement:
    competence: Key
    level: int
    rank: int = 1
    mandatory: bool = False
    stack: frozenset[Key] = frozenset()


@dataclass(frozen=True)
class Target:
    """A profile."""

    requirements: tuple[Requirement, ...] = ()
    tags: tuple[Key, ...] = ()
    threshold: Fraction = Fraction(4, 5)
    banned: frozenset[Key] = frozenset()
    approved: Mapping[Skill, frozenset[Key]] = field(default_factory=dict)
    own_technologies_only: bool = True  # for marks that began as proposals


class Swap(NamedTuple):
    replaced: Key
    chosen: Key


@dataclass(frozen=True)
class Learner:
    levels: Mapping[Key, int] = field(default_factory=dict)
    tags: frozenset[Key] = frozenset()
    completed: frozenset[Key] = frozenset()
    declined: frozenset[Key] = frozenset()
    pinned: frozenset[Key] = frozenset()  # started, so they stay in the plan
    unread_languages: frozenset[str] = frozenset()
    swaps: tuple[Swap, ...] = ()  # oldest first

    def swapped(self) -> tuple[dict[Key, Key], set[Key]]:
        """Each object that is swapped in with the one that it replaces, and all that are swapped out."""
        swapped_in: dict[Key, Key] = {}
        for replaced, chosen in self.swaps:
            swapped_in.pop(replaced, None)
            swapped_in[chosen] = replaced
        return swapped_in, {swap.replaced for swap in self.swaps} - swapped_in.keys()

    def holds(self, skill: Skill) -> bool:
        if isinstance(skill, Rung):
            return skill.competence in self.levels and self.levels[skill.competence] >= skill.level
        return skill in self.tags

    def __hash__(self) -> int:
        return hash((frozenset(self.levels.items()), self.tags, self.completed, self.declined, self.pinned))
