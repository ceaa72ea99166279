"""The picture of levels held against the target: a ladder of rungs for each competence."""

from dataclasses import dataclass
from enum import Enum

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from lms.levels import SELF, Standing
from lms.models import Competence, Tag
from recommender.api import Plan


class RungState(Enum):
    """Each has an icon and words of its own, so that colour is never the only sign."""

    CONFIRMED = "confirmed", "check-check", _("Confirmed")
    RATED = "unconfirmed", "user", _("Self-rated")
    COMPLETED = "unconfirmed", "check", _("Completed, not yet confirmed")
    PLANNED = "planned", "arrow-up", _("In this plan")
    GAP = "gap", "x", _("The catalogue cannot teach it")
    SPARE = "spare", "minus", _("Not needed to be ready")

    def __init__(self, look: str, icon: str, label: StrOrPromise) -> None:
        self.look, self.icon, self.label = look, icon, label


@dataclass(frozen=True)
class Ladders:
    competences: list[tuple[Competence, list[tuple[int, RungState]]]]
    tags: list[tuple[Tag, RungState]]
    legend: list[RungState]


def ladders_of(plan: Plan) -> Ladders:
    gaps = {gap.skill for gap in plan.path.uncovered}
    competences = [
        (
            row.competence,
            [
                (level, _state(level, row.standing, row.after, (row.competence.pk, level) in gaps))
                for level in row.competence.levels
                if level <= row.target
            ],
        )
        for row in plan.levels
    ]
    tags = [(row.tag, _state(1, row.standing, row.after, row.tag.pk in gaps)) for row in plan.tags]
    used = {state for _, rungs in competences for _, state in rungs} | {state for _, state in tags}
    return Ladders(competences, tags, [state for state in RungState if state in used])


def _state(level: int, standing: Standing, after: int, uncovered: bool) -> RungState:
    if level <= (standing.confirmed or 0):
        return RungState.CONFIRMED
    if level <= standing.level:
        rated = standing.basis == SELF or (standing.confirmed is None and level <= (standing.self_rated or 0))
        return RungState.RATED if rated else RungState.COMPLETED
    if level <= after:
        return RungState.PLANNED
    return RungState.GAP if uncovered else RungState.SPARE
