"""From a profile and what a person holds to the rungs and tags that their plan must deliver."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil

from recommender.paths.catalogue import Catalogue
from recommender.paths.inputs import Learner, Rung, Skill, Target


@dataclass(frozen=True)
class Goal:
    ranks: dict[Rung, int]  # every rung of the profile, most important first
    skills: tuple[Skill, ...]  # what the plan must deliver, most important first
    unreachable: tuple[Skill, ...]  # what it should deliver, and no path can
    essential: frozenset[Skill]  # the profile's tags and mandatory rungs


def set_goal(
    catalogue: Catalogue, target: Target, learner: Learner, reachable: Callable[[Skill], bool]
) -> Goal:
    ranks = _ranked_rungs(catalogue, target)
    missing = [rung for rung in ranks if not learner.holds(rung)]
    mandatory = {
        rung
        for requirement in target.requirements
        if requirement.mandatory
        for rung in catalogue.rungs(requirement.competence)
        if rung.level <= requirement.level
    }
    short_by = ceil(target.threshold * len(ranks)) - (len(ranks) - len(missing))
    wanted: list[Skill] = []
    for rung in missing:
        if short_by > 0 or rung in mandatory:
            wanted.append(rung)
            short_by -= reachable(rung)
    wanted += [tag for tag in dict.fromkeys(target.tags) if not learner.holds(tag)]
    return Goal(
        ranks,
        skills=tuple(skill for skill in wanted if reachable(skill)),
        unreachable=tuple(skill for skill in wanted if not reachable(skill)),
        essential=frozenset([*mandatory, *target.tags]),
    )


def _ranked_rungs(catalogue: Catalogue, target: Target) -> dict[Rung, int]:
    ranks: dict[Rung, int] = {}
    for requirement in sorted(target.requirements, key=lambda requirement: requirement.rank):
        for rung in catalogue.rungs(requirement.competence):
            if rung.level <= requirement.level:
                ranks.setdefault(rung, requirement.rank)
    order = sorted(ranks, key=lambda r: (ranks[r], r.level, catalogue.competences[r.competence].code))
    return {rung: ranks[rung] for rung in order}
