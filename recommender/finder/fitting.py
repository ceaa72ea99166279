"""Who fits a need today, by confirmed levels."""

from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from django.db.models import QuerySet

from lms.levels import Holdings, Standing
from lms.models import Person
from recommender.matrix.grid import Cell, State
from recommender.matrix.levels import SkillKey, confirmed_levels
from recommender.matrix.roles import asked_levels

if TYPE_CHECKING:
    from recommender.summaries.confirmed import Yardstick


class Fit(NamedTuple):
    ready: bool  # the threshold, mandatory levels and tags are all confirmed
    match: float | None  # None is not assessed
    lacking: tuple[tuple[SkillKey, Cell], ...]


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

    rows = people.order_by("name", "pk").values_list("pk", "name", "department")
    found = [Candidate(*row, fit(tuple(map(levels[row[0]].get, asked)))) for row in rows]
    return sorted(found, key=lambda each: _order(each.fit))


def _order(fit: Fit) -> tuple[bool, bool, float, int]:
    return not fit.ready, fit.match is None, -(fit.match or 0), len(fit.lacking)
