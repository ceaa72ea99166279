"""The catalogue in indexed form: built once, then shared by every plan."""

from collections.abc import Iterable, Mapping
from statistics import median

import numpy as np

from recommender.paths.foreign import ProposedMarks
from recommender.paths.inputs import Competence, Item, Key, Rung, Skill
from recommender.paths.links import Ints, Links, Mask, ints, mask_of

NONE = -1
# Dearer prices compare as equal, so that one mistyped amount cannot overflow the solver.
DEAREST = 10**11


class Catalogue:
    """Objects are numbered in the order given, which is also the last tie-break between them.

    Skills are numbered too: first the rungs, each competence's side by side and rising, then the tags.
    """

    def __init__(
        self,
        competences: Iterable[Competence],
        items: Iterable[Item],
        tag_names: Mapping[Key, str] | None = None,
    ) -> None:
        """A tag that `tag_names` lacks is named by its key."""
        self.competences = {competence.key: competence for competence in competences}
        self.items, self.tag_names = list(items), tag_names or {}
        self.size = len(self.items)
        self.index = {item.key: number for number, item in enumerate(self.items)}
        self._index_skills()
        self._index_marks()
        self.proposed = ProposedMarks(self, self.tag_names)
        self._index_courses()
        self._index_prices()
        self.minutes = ints([item.minutes or 0 for item in self.items])
        self.timed = np.array([item.minutes is not None for item in self.items], dtype=bool)
        self.retired = np.array([item.retired for item in self.items], dtype=bool)
        self.language = np.array([item.language for item in self.items], dtype=str)

    def rungs(self, competence: Key) -> list[Rung]:
        return [Rung(competence, level) for level in sorted(self.competences[competence].levels)]

    def taught_by(self, key: Key) -> tuple[Skill, ...]:
        return self.items[self.index[key]].teaches if key in self.index else ()

    def item_mask(self, keys: Iterable[Key]) -> Mask:
        return mask_of([self.index[key] for key in keys if key in self.index], self.size)

    def skill_mask(self, skills: Iterable[Skill]) -> Mask:
        numbers = [self.skill_index[skill] for skill in skills if skill in self.skill_index]
        return mask_of(numbers, len(self.skills))

    def _index_skills(self) -> None:
        rungs = [rung for key in self.competences for rung in self.rungs(key)]
        mentioned = (skill for item in self.items for skill in item.teaches + item.uses)
        tags = dict.fromkeys(skill for skill in mentioned if not isinstance(skill, Rung))
        self.skills: list[Skill] = [*rungs, *tags]
        self.skill_index = {skill: number for number, skill in enumerate(self.skills)}
        # For each skill, the lowest rung of its competence. A tag is a ladder of one rung.
        self.ladder = np.arange(len(self.skills))
        for number in range(1, len(rungs)):
            if rungs[number].competence == rungs[number - 1].competence:
                self.ladder[number] = self.ladder[number - 1]

    def _index_marks(self) -> None:
        self.uses = self._links(item.uses for item in self.items)
        given = self._links(item.teaches for item in self.items)
        # An object marked with levels 1 and 3 teaches level 2 as well.
        span = np.ones(len(given.fact), dtype=np.int64)
        span[:-1] = np.where(self.same_ladder(given)[1:], np.diff(given.fact), 1)
        offset = np.arange(span.sum()) - np.repeat(np.cumsum(span) - span, span)
        self.marks = Links(np.repeat(given.action, span), np.repeat(given.fact, span) + offset)
        proposed = self._links(item.proposed for item in self.items)
        self.began_as_proposal = np.repeat(np.isin(self._codes(given), self._codes(proposed)), span)

    def same_ladder(self, marks: Links) -> Mask:
        """Which of the sorted marks are of the same object and competence as the one before."""
        same = np.zeros(len(marks.fact), dtype=bool)
        same[1:] = (np.diff(marks.action) == 0) & (np.diff(self.ladder[marks.fact]) == 0)
        return same

    def _links(self, skills_by_item: Iterable[tuple[Skill, ...]]) -> Links:
        """Sorted by object, then skill. A level that its competence does not define is ignored."""
        index, width = self.skill_index, max(len(self.skills), 1)
        codes = [
            number * width + index[skill]
            for number, skills in enumerate(skills_by_item)
            for skill in skills
            if skill in index
        ]
        return Links(*np.divmod(np.unique(ints(codes)), width))

    def _codes(self, links: Links) -> Ints:
        return links.action * len(self.skills) + links.fact

    def _index_courses(self) -> None:
        self.previous_part = np.full(self.size, NONE)
        last: dict[Key, int] = {}
        parts = [
            (item.position, number, item.course)
            for number, item in enumerate(self.items)
            if item.course is not None
        ]
        for _, number, course in sorted(parts):
            self.previous_part[number] = last.get(course, NONE)
            last[course] = number

    def _index_prices(self) -> None:
        offered = [item for item in self.items if not item.retired]
        known = [item.price for item in offered if item.price is not None and not item.subscribed]
        self.has_prices = bool(known) or any(item.subscribed for item in offered)
        # With subscriptions alone known, an unknown price must still lose to a free one.
        typical = round(median(known)) if known else int(self.has_prices)
        prices = (price_of(item) for item in self.items)
        self.price = ints([min(typical if price is None else price, DEAREST) for price in prices])


def price_of(item: Item) -> int | None:
    return 0 if item.subscribed else item.price
