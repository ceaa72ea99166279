"""Skill, attitude, fit and convenience. Every measure lies between 0 and 1."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Any, Generic, TypeVar

if TYPE_CHECKING:  # models and views import this module, and must not load NumPy
    from classes.formation.arrays import Floats

Measure = TypeVar("Measure", float, "Floats")  # of one person, or of many at once
Skill = TypeVar("Skill", bound=Hashable)

NEUTRAL = 0.5  # what is assumed where nothing is known
ATTITUDE_MEMORY = 0.5
ROUNDING = 1e-9


def grade(held: float, required: float) -> float:
    """A level as a share of the level required. A tag is held 0 or 1 of 1."""
    return 1.0 if held >= required else held / required


def skill(weights: Mapping[Skill, float], grades: Mapping[Skill, float]) -> float:
    """The weighted mean grade. Everyone has all that a class without required skills asks for."""
    total = sum(weights.values())
    return sum(weight * grades.get(name, 0) for name, weight in weights.items()) / total if total else 1.0


def is_eligible(skill: float, minimum: float) -> bool:
    return skill >= minimum - ROUNDING


def attitude_after_week(attitude: float, asked: int, offered: int) -> float:
    """0 is someone who only asks for help, 1 someone who only offers it."""
    if not asked + offered:
        return attitude
    return ATTITUDE_MEMORY * attitude + (1 - ATTITUDE_MEMORY) * offered / (asked + offered)


class Fit(StrEnum):
    ALIKE = "alike"  # helpers with helpers, askers with askers
    COMPLEMENTARY = "complementary"  # askers with helpers

    def ideal(self, attitude: Measure) -> Measure:
        """The class behaviour that suits this attitude best."""
        return attitude if self is Fit.ALIKE else 1 - attitude

    def between(self, attitude: Measure, behaviour: Measure) -> Measure:
        return 1 - abs(self.ideal(attitude) - behaviour)


@dataclass(frozen=True, slots=True)
class Convenience(Generic[Measure]):
    """How a learner and their peers, the class without them, suit each other."""

    behaviour: Measure  # the peers' mean attitude
    fit: Measure
    given: Measure  # the learner's mean trust in the peers
    received: Measure  # the peers' mean trust in the learner

    @property
    def for_learner(self) -> Measure:
        return self.fit * self.given

    @property
    def for_class(self) -> Measure:
        return self.fit * self.received


def convenience(
    fit: Fit, attitude: Measure, *, peers: Any, attitudes: Measure, given: Measure, received: Measure
) -> Convenience[Measure]:
    """From the number of peers and three sums over them, which callers can keep up to date cheaply."""
    behaviour = peer_mean(attitudes, peers)
    return Convenience(
        behaviour, fit.between(attitude, behaviour), peer_mean(given, peers), peer_mean(received, peers)
    )


def peer_mean(total: Measure, peers: Any) -> Measure:
    if peers if isinstance(peers, int) else peers.all():
        return total / peers
    alone = peers == 0
    return (total + NEUTRAL * alone) / (peers + alone)
