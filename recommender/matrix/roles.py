"""What roles ask for, as the planner understands it, without indexing the catalogue."""

from collections.abc import Collection
from functools import lru_cache
from typing import TYPE_CHECKING

from core import stamps
from lms.models import CATALOGUE, PROFILES, Competence
from recommender.matrix.levels import Levels
from recommender.paths import inputs

if TYPE_CHECKING:
    from recommender.paths.catalogue import Catalogue
    from recommender.summaries.confirmed import Yardstick


def ladders() -> "Catalogue":
    """A catalogue that knows every competence's levels, and holds no objects."""
    from recommender.paths.catalogue import Catalogue

    rows = Competence.objects.order_by("pk").values_list("pk", "code", "levels")
    return Catalogue([inputs.Competence(pk, code, tuple(levels)) for pk, code, levels in rows], [])


def yardsticks(profiles: Collection[int]) -> dict[int, "Yardstick"]:
    from recommender.plans.loading import targets
    from recommender.summaries.confirmed import Yardstick

    known = ladders()
    return {pk: Yardstick.of(target, known) for pk, target in targets(profiles, known).items()}


def asked_levels(yardstick: "Yardstick") -> Levels:
    """Most important first, then the tags."""
    top = {rung.competence: rung.level for rung in sorted(yardstick.rungs)}
    ranked = sorted(yardstick.target.requirements, key=lambda requirement: requirement.rank)
    asked = {int(each.competence): top[each.competence] for each in ranked if each.competence in top}
    return asked | {-int(tag): 1 for tag in yardstick.target.tags}


def asked_by(profiles: Collection[int]) -> dict[int, Levels]:
    """`asked_levels` by role, worked out once a process and again when a stamp has changed."""
    now = stamps.read()
    known = _asked_at(now.get(CATALOGUE), now.get(PROFILES))
    if new := [pk for pk in profiles if pk not in known]:
        known.update({pk: asked_levels(yardstick) for pk, yardstick in yardsticks(new).items()})
    return {pk: known[pk] for pk in profiles if pk in known}


@lru_cache(maxsize=1)
def _asked_at(*stamped: str | None) -> dict[int, Levels]:
    return {}
