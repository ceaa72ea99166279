"""Who fits a need today, by confirmed levels."""

from dataclasses import dataclass
from functools import cache, cached_property
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

from django.db.models import QuerySet

from lms.levels import Holdings, Standing
from lms.models import Person
from recommender.matrix.cells import Cell, State
from recommender.matrix.levels import SkillKey, confirmed_levels
from recommender.matrix.roles import asked_levels

if TYPE_CHECKING:
    from recommender.summaries.confirmed import Yardstick


@dataclass(frozen=True)
class Fit:
    ready: bool  # the threshold, mandatory levels and tags are all confirmed
    match: float | None  # None is not assessed
    lacking: tuple[tuple[SkillKey, Cell], ...]

    @cached_property
    def order(self) -> tuple[bool, bool, float, int]:
        return not self.ready, self.match is None, -(self.match or 0), len(self.lacking)


class Candidate(NamedTuple):
    pk: int
    name: str
    department: str
    fit: Fit


def candidates(people: QuerySet[Person], yardstick: "Yardstick") -> list[Candidate]:
    """The active ones: those who fit, then the others by match, and last those not assessed."""
    people, asked = people.filter(is_active=True), asked_levels(yardstick)
    levels = confirmed_levels(people, asked)
    standing = cache(lambda level: Standing(confirmed=level))

    @cache
    def fit(held: tuple[int | None, ...]) -> Fit:
        pairs = list(zip(asked, held, strict=True))
        competences = {key: standing(level) for key, level in pairs if key > 0}
        tags = {-key: standing(level) for key, level in pairs if key < 0}
        match = yardstick.measure(Holdings(competences, tags))
        cells = ((key, Cell(level, asked[key])) for key, level in pairs)
        lacking = tuple((key, cell) for key, cell in cells if cell.state != State.MET)
        return Fit(match.ready, match.share, lacking) if match else Fit(False, None, lacking)

    rows = list(people.order_by("name", "pk").values_list("pk", "name", "department"))
    pks = [row[0] for row in rows]
    held = zip(*(levels.column(key, pks) for key in asked), strict=True)
    found = [Candidate(*row, fit(own)) for row, own in zip(rows, held, strict=True)]
    return sorted(found, key=attrgetter("fit.order"))
