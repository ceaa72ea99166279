"""What roles ask for, as the planner understands it, without indexing the catalogue."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from lms.models import Competence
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
