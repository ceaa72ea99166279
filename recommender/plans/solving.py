"""Hands people and profiles to the planner. Importing this loads numpy and HiGHS."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from core.errors import Refused
from lms.models import Profile
from recommender.paths import planner
from recommender.paths.batch import Question, plan_many
from recommender.paths.catalogue import Catalogue
from recommender.paths.inputs import Learner, Objective, Target
from recommender.paths.results import Comparison, Effort, NoPricesError, Path
from recommender.plans import loading
from recommender.plans.people import Situation


def solve(
    stamp: str, wanted: Sequence[tuple[Situation, Profile]], objective: Objective, processes: int
) -> Iterator[tuple[Path, float]]:
    """Each path and its seconds, in order. People whose inputs are the same share one solution."""
    catalogue = loading.catalogue_at(stamp)
    targets = loading.targets({profile.pk for _situation, profile in wanted}, catalogue)
    keys = [
        (profile.pk, _learner(catalogue, situation, profile, targets[profile.pk]))
        for situation, profile in wanted
    ]
    questions = [Question(targets[profile], learner, objective) for profile, learner in dict.fromkeys(keys)]
    answers = plan_many(catalogue, questions, processes)
    solved: dict[tuple[int, Learner], tuple[Path, float]] = {}
    try:
        for key in keys:
            if key not in solved:
                solved[key] = next(answers)
            yield solved[key]
    except NoPricesError as error:
        raise Refused(
            _("There is no cheapest plan, because no marked learning object has a known price.")
        ) from error


def compare(stamp: str, situation: Situation, profile: Profile, path: Path) -> Comparison:
    catalogue = loading.catalogue_at(stamp)
    target = loading.targets([profile.pk], catalogue)[profile.pk]
    learner = _learner(catalogue, situation, profile, target)
    return planner.compare(catalogue, target, learner, Effort(len(path.steps), path.minutes))


def _learner(catalogue: Catalogue, situation: Situation, profile: Profile, target: Target) -> Learner:
    return situation.learner(profile.pk, target, catalogue.taught_by)
