"""What the planner answers."""

from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from recommender.paths.inputs import Key, Objective, Rung, Skill, Swap


class NoPricesError(ValueError):
    """The cheapest plan was asked of a catalogue without a single known price."""


@dataclass(frozen=True)
class Step:
    item: Key
    minutes: int
    price: int | None
    delivers: tuple[Skill, ...]  # the goal's rungs and tags that this step is the first to teach
    opens: tuple[Key, ...]  # later steps that wait for this one
    skipped: tuple[Key, ...]  # the parts of its course just before it that the person knows by then
    pinned: bool
    replaces: Key | None = None  # the step that the person swapped for this one


class Cause(StrEnum):
    UNTAUGHT = "untaught"  # nothing in the catalogue teaches it
    NOT_COUNTED = "not_counted"  # the profile's stack, bans or approvals rule out all that does
    UNAVAILABLE = "unavailable"  # what does is declined, completed, unreadable or of unknown duration
    BLOCKED = "blocked"  # what does comes after a course part that cannot be taken
    LOCKED = "locked"  # what does needs a rung that cannot be reached
    GREEDY = "greedy"  # it can be reached, but the paper's method got stuck


@dataclass(frozen=True)
class Uncovered:
    skill: Skill
    cause: Cause
    blocking_part: Key | None = None
    missing_rung: Rung | None = None
    essential: bool = False  # a tag or a mandatory rung, which no other rung makes up for


class Climb(NamedTuple):
    """One competence of the profile, in defined levels. 0 is none."""

    competence: Key
    now: int
    after: int
    target: int


class TagClimb(NamedTuple):
    tag: Key
    now: bool
    after: bool


@dataclass(frozen=True)
class Path:
    objective: Objective
    steps: tuple[Step, ...]
    proven: bool
    goal: tuple[Skill, ...]
    uncovered: tuple[Uncovered, ...]
    total_rungs: int
    held_now: int
    held_after: int
    threshold: Fraction
    climbs: tuple[Climb, ...]  # most important first
    tags: tuple[TagClimb, ...]
    has_prices: bool  # whether the catalogue allows a cheapest plan
    dropped_pins: tuple[Key, ...]  # pinned objects that no path can take any more
    # What it takes to tell later whether the path still stands.
    passed: tuple[Key, ...] = ()  # course parts that it gets past without taking them
    swaps: tuple[Swap, ...] = ()  # those that applied
    grounds: tuple[str, ...] = field(default=(), compare=False)  # the caller's name for its inputs

    @property
    def minutes(self) -> int:
        return sum(step.minutes for step in self.steps)

    @property
    def match_now(self) -> Fraction:
        return Fraction(self.held_now, self.total_rungs) if self.total_rungs else Fraction(1)

    @property
    def match_after(self) -> Fraction:
        return Fraction(self.held_after, self.total_rungs) if self.total_rungs else Fraction(1)

    @property
    def threshold_met(self) -> bool:
        return self.match_after >= self.threshold

    @property
    def reaches_role(self) -> bool:
        return self.threshold_met and not any(gap.essential for gap in self.uncovered)


@dataclass(frozen=True)
class Effort:
    count: int
    minutes: int


@dataclass(frozen=True)
class Comparison:
    plan: Effort
    greedy: Effort
    greedy_meets_goal: bool  # if not, its hours buy less and must not be compared
    everything: Effort  # every object that teaches some of the goal
