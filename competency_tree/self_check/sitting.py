"""One person's self-check of one framework. Its answers wait in their session until they are saved."""

from dataclasses import dataclass

from django.contrib.sessions.backends.base import SessionBase
from django.utils.translation import gettext as _

from competency_tree.self_check.questions import Questionnaire, Topic
from lms.actions.levels import rate_self
from lms.levels import COMPLETION, SELF, holdings_of
from lms.models import Competence, Framework, Person, Tag

MAX_AREAS = 40


@dataclass(frozen=True)
class Area:
    """A branch of the tree, by how many of its leaves the person holds in full."""

    name: str
    held: int
    total: int
    unrated: int
    to_learn: list[str]


class Sitting:
    def __init__(self, person: Person, framework: Framework, session: SessionBase) -> None:
        self.person, self.framework, self.session = person, framework, session
        self.held = holdings_of(person)
        in_use = framework.competences.filter(retired=False).order_by("position", "pk")
        rows = list(in_use.values_list("pk", "parent_id", "levels", "name"))
        self.names = {row[0]: row[3] for row in rows}
        confirmed = {pk for pk, standing in self.held.competences.items() if standing.confirmed is not None}
        self.tree = Questionnaire(
            Topic(pk, parent, tuple(levels), pk in confirmed) for pk, parent, levels, _name in rows
        )
        self._session_key = session_key(framework)
        self.answers = {int(key): answer for key, answer in session.get(self._session_key, {}).items()}
        self.outcome = self.tree.outcome(self.answers)

    def answer(self, key: int, answer: str) -> None:
        self.answers[key] = answer
        self.session[self._session_key] = {str(key): answer for key, answer in self.answers.items()}
        self.outcome = self.tree.outcome(self.answers)

    def discard(self) -> None:
        self.session.pop(self._session_key, None)

    def save(self) -> None:
        """Records the leaves, since those are what plans ask for, and only where the answer is news."""
        ratings = {pk: level for pk, level in self.outcome.ratings.items() if self._is_news(pk, level)}
        competences = self.framework.competences.only("code", "levels", "framework__slug").in_bulk(ratings)
        levels: dict[Competence | Tag, int] = {each: ratings[pk] for pk, each in competences.items()}
        rate_self(self.person, levels, by=self.person, evidence=_("Self-check"))
        self.discard()

    def _is_news(self, pk: int, level: int) -> bool:
        standing = self.held.competence(pk)
        return level != standing.self_rated or (standing.basis == SELF and level != standing.level)

    def areas(self, ratings: dict[int, int]) -> list[Area]:
        """The top branches, as they would stand with these ratings."""
        tops = self.tree.parts[None]
        while len(tops) == 1 and any(self.tree.parts[part] for part in self.tree.parts[tops[0]]):
            tops = self.tree.parts[tops[0]]
        groups = [(self.names[key], self.tree.leaves(key)) for key in tops]
        if len(groups) > MAX_AREAS or not any(self.tree.parts[key] for key in tops):
            groups = [(self.framework.name, [leaf for _name, leaves in groups for leaf in leaves])]
        areas = []
        for name, leaves in groups:
            levels = {leaf: level for leaf in leaves if (level := self._level(leaf, ratings)) is not None}
            short = [self.names[leaf] for leaf in levels if levels[leaf] < self.tree.topics[leaf].levels[-1]]
            areas.append(Area(name, len(levels) - len(short), len(leaves), len(leaves) - len(levels), short))
        return areas

    def _level(self, leaf: int, ratings: dict[int, int]) -> int | None:
        standing = self.held.competence(leaf)
        if leaf in ratings:
            return max(ratings[leaf], standing.level if standing.basis == COMPLETION else 0)
        return standing.level if standing.basis else None


def session_key(framework: Framework) -> str:
    return f"self-check-{framework.pk}"
