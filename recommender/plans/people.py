"""What plans depend on in a person's own record."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass

from lms import levels
from lms.models import STYLES, Person, Progress
from recommender.finding import api as ranking
from recommender.models.plans import StepSwap
from recommender.paths.inputs import Key, Learner, Objective, Rung, Skill, Swap, Target

State = Progress.State


@dataclass(frozen=True)
class Situation:
    person: Person
    holdings: levels.Holdings
    progress: list[tuple[int, str, dt.date]]  # object, state, date
    swaps: list[tuple[int, int, int]]  # profile, replaced, chosen; oldest first

    def inputs(self) -> object:
        """All that `learner` reads, in a fixed order, for a fingerprint."""
        standings = [
            sorted((pk, standing.level, standing.lapsed_on) for pk, standing in group.items())
            for group in (self.holdings.competences, self.holdings.tags)
        ]
        languages = sorted(self.person.unread_languages)
        return standings, sorted(self.progress), self.swaps, languages, self.person.profile_id

    def learner(self, profile: int, target: Target, taught_by: Callable[[Key], tuple[Skill, ...]]) -> Learner:
        asked = {requirement.competence for requirement in target.requirements}

        def has_lapsed(skill: Skill, since: dt.date) -> bool:
            lapsed_on = self._standing(skill).lapsed_on
            return lapsed_on is not None and since <= lapsed_on and not self._holds(skill)

        def is_asked(skill: Skill) -> bool:
            return skill.competence in asked if isinstance(skill, Rung) else skill in target.tags

        def is_done(state: str, date: dt.date, taught: tuple[Skill, ...]) -> bool:
            if state == State.KNOWN:
                # Otherwise it counts through the levels that it raised, which a manager may correct.
                return not taught
            return state == State.COMPLETED and not any(has_lapsed(skill, date) for skill in taught)

        def is_pinned(state: str, taught: tuple[Skill, ...]) -> bool:
            # A role that is only being tried is not charged for steps that have nothing to do with it.
            is_own = profile == self.person.profile_id
            return state == State.STARTED and (is_own or any(map(is_asked, taught)))

        progress = [(pk, state, date, taught_by(pk)) for pk, state, date in self.progress]
        return Learner(
            levels={
                pk: standing.level for pk, standing in self.holdings.competences.items() if standing.level
            },
            tags=frozenset(pk for pk, standing in self.holdings.tags.items() if standing.level),
            completed=frozenset(pk for pk, state, date, taught in progress if is_done(state, date, taught)),
            declined=frozenset(pk for pk, state, _, _ in progress if state == State.DECLINED),
            pinned=frozenset(pk for pk, state, _, taught in progress if is_pinned(state, taught)),
            unread_languages=frozenset(map(main_language, self.person.unread_languages)) - {""},
            swaps=tuple(Swap(replaced, chosen) for role, replaced, chosen in self.swaps if role == profile),
        )

    def _standing(self, skill: Skill) -> levels.Standing:
        if isinstance(skill, Rung):
            return self.holdings.competence(int(skill.competence))
        return self.holdings.tag(int(skill))

    def _holds(self, skill: Skill) -> bool:
        return self._standing(skill).level >= (skill.level if isinstance(skill, Rung) else 1)


def situations(people: Collection[Person]) -> dict[int, Situation]:
    """By primary key, in three queries."""
    pks = [person.pk for person in people]
    holdings = levels.holdings(pks)
    progress: dict[int, list[tuple[int, str, dt.date]]] = defaultdict(list)
    rows = Progress.objects.filter(person__in=pks).values_list("person", "learning_object", "state", "date")
    for person, pk, state, date in rows:
        progress[person].append((pk, state, date))
    swaps: dict[int, list[tuple[int, int, int]]] = defaultdict(list)
    swapped = StepSwap.objects.filter(person__in=pks).order_by("pk")
    for person, profile, replaced, chosen in swapped.values_list("person", "profile", "replaced", "chosen"):
        swaps[person].append((profile, replaced, chosen))
    return {each.pk: Situation(each, holdings[each.pk], progress[each.pk], swaps[each.pk]) for each in people}


def deciding_tastes(people: Collection[Person], objective: Objective) -> dict[int, ranking.Taste]:
    """As much of each taste as the objective reads. People whose taste has no say are left out."""
    if objective == Objective.FIT:
        return ranking.tastes(people)
    if objective != Objective.SHORTEST:
        return {}
    scores = {person.pk: [getattr(person, style) for style in STYLES] for person in people}
    return {pk: ranking.Taste.of(styles) for pk, styles in scores.items() if any(styles)}


def main_language(code: str) -> str:
    """Whoever does not read `pt` does not read `pt-BR` either."""
    return code.partition("-")[0].lower()
