"""What somebody is wanted for: a role, or a set of rungs and tags."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from core.errors import Refused
from lms.frameworks.leaves import Leaves
from lms.models import Competence
from recommender.matrix.roles import ladders, yardsticks
from recommender.models import MarkingRules
from recommender.paths.inputs import Requirement, Target

if TYPE_CHECKING:
    from recommender.summaries.confirmed import Yardstick


@dataclass(frozen=True)
class Need:
    """Plain values, so that a job can store them. Every rung and tag is a must, on top of the role."""

    profile: int | None = None
    rungs: tuple[tuple[int, int], ...] = ()
    tags: tuple[int, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.profile or self.rungs or self.tags)

    def yardstick(self) -> "Yardstick":
        from recommender.summaries.confirmed import Yardstick

        if not self.profile:
            target = Target(
                threshold=Fraction(1), own_technologies_only=MarkingRules.current().own_technologies_only
            )
        elif found := yardsticks([self.profile]).get(self.profile):
            if not (self.rungs or self.tags):
                return found
            target = found.target
        else:
            raise Refused(_("This role no longer exists."))
        leaves = Leaves(Competence.objects.all())
        added = [Requirement(*leaf, mandatory=True) for rung in self.rungs for leaf in leaves.at(*rung)]
        tags = tuple(dict.fromkeys((*target.tags, *self.tags)))
        return Yardstick.of(
            replace(target, requirements=(*target.requirements, *added), tags=tags), ladders()
        )
