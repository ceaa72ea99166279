"""What marking answers. Plain data, cheap to import."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

DEFAULT_CONFIDENCE = 0.8  # for "accept all above"


class Withheld(StrEnum):
    """Why an object that is about a competence awards no level of it."""

    OTHER_LANGUAGE = "other_language"
    OUTDATED = "outdated"
    OVERVIEW = "overview"  # or release news, or exam practice
    NARROW = "narrow"  # one feature, one niche product, or a later part of a series
    TOO_SHORT = "too_short"  # or of unknown length
    ABOVE_COURSES = "above_courses"  # the competence starts above the highest level that is proposed


@dataclass(frozen=True)
class Mark:
    code: str
    confidence: float  # that the object is about this competence
    levels: tuple[int, ...] = ()  # every rung taught: a long first course takes a newcomer through two
    withheld: Withheld | None = None

    @property
    def level(self) -> int | None:
        return max(self.levels, default=None)


class Style(NamedTuple):
    """Suitability from 1 to 5."""

    activist: int
    reflector: int
    theorist: int
    pragmatist: int


@dataclass(frozen=True)
class Proposal:
    marks: tuple[Mark, ...] = ()  # surest first
    teaches: tuple[str, ...] = ()
    uses: tuple[str, ...] = ()  # must be stored with any accepted mark: `Stack.counts` reads them
    style: Style | None = None
