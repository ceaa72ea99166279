"""What marking is told. Plain data, cheap to import."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

SUMMARY_WORDS = 60
SUMMARY_SKILLS = 10
MAX_TITLE = 300  # characters that are read; catalogues stay far below both
MAX_DESCRIPTION = 3000


@dataclass(frozen=True)
class Listing:
    """A learning object as its provider lists it."""

    title: str
    description: str = ""
    skills: tuple[str, ...] = ()
    difficulty: str = ""  # as written: "Beginner", "Intermediate Level", "Expert"
    minutes: int | None = None
    released: date | None = None
    provider: str = ""

    @property
    def texts(self) -> tuple[str, str]:
        """The two texts to embed: the title, and the title with the start of what else is known."""
        title = " ".join(self.title[:MAX_TITLE].split())
        opening = " ".join(self.description[:MAX_DESCRIPTION].split()[:SUMMARY_WORDS])
        skills = ", ".join(list(dict.fromkeys(self.skills))[:SUMMARY_SKILLS])
        return title, ". ".join(part for part in (title, opening, skills) if part)


@dataclass(frozen=True)
class Competence:
    """One that may be proposed. With no `framework` it is e-CF's, and its code is all that is read."""

    code: str  # unique among those in play
    levels: tuple[int, ...]
    statement: str = ""
    framework: str = ""


@dataclass(frozen=True)
class Verdict:
    """A person accepted, or rejected, a competence for an object."""

    listing: Listing
    code: str
    accepted: bool


@dataclass(frozen=True)
class Rules:
    """What an object needs before it awards anything. HR may change each."""

    level_minutes: Mapping[int, int] = field(default_factory=lambda: {1: 90, 2: 120, 3: 180})
    tag_minutes: int = 120
    highest_level: int = 3
    max_age_years: int | None = 5  # behind its provider's newest object
    skip_overviews: bool = True  # and release news, and exam practice
    skip_narrow: bool = True  # and later parts of a series
    english_only: bool = True
