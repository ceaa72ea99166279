"""What plans depend on in a person's own record."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass

from lms import levels
from lms.models import Person, Progress
from recommender.paths.inputs import Key, Learner, Rung, Skill, Target

State = Progress.State


@dataclass(frozen=True)
class Situation:
    person: Person
    holdings: levels.Holdings
    progress: list[tuple[int, str, dt.date]]  # object, state, date

    def inputs(self) -> object:
        """All that `learner` reads, in a fixed order, for a fingerprint."""
        standings = [
            sorted((pk, standing.level, standing.lapsed_on) for pk, standing in group.items())
            for group in (self.holdings.competences, self.holdings.tags)
        ]
        return standings, sorted(self.progress), sorted(self.person.unread_languages), self.person.profile_id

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
        )

    def _standing(self, skill: Skill) -> levels.Standing:
        if isinstance(skill, Rung):
            return self.holdings.competence(int(skill.competence))
        return self.holdings.tag(int(skill))

    def _holds(self, skill: Skill) -> bool:
        return self._standing(skill).level >= (skill.level if isinstance(skill, Rung) else 1)


def situations(people: Collection[Person]) -> dict[int, Situation]:
    """By primary key, in two queries."""
    pks = [person.pk for person in people]
    holdings = levels.holdings(pks)
    progress: dict[int, list[tuple[int, str, dt.date]]] = defaultdict(list)
    rows = Progress.objects.filter(person__in=pks).values_list("person", "learning_object", "state", "date")
    for person, pk, state, date in rows:
        progress[person].append((pk, state, date))
    return {person.pk: Situation(person, holdings[person.pk], progress[person.pk]) for person in people}


def main_language(code: str) -> str:
    """Whoever does not read `pt` does not read `pt-BR` either."""
    return code.partition("-")[0].lower()
