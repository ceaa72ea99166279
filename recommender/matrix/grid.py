"""The matrix itself. Only confirmed levels count."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain
from typing import TYPE_CHECKING, Any

from django.db.models import IntegerField, QuerySet, Value
from django.db.models.functions import Coalesce

from core import bulk
from lms.models import Person, Profile
from recommender.matrix.cells import Cell, Row, Total
from recommender.matrix.levels import Levels, Skill, SkillKey, confirmed_levels, named
from recommender.matrix.roles import asked_by

if TYPE_CHECKING:
    from recommender.matrix.held import Held

NO_ROLE = 0
NOTHING: Levels = {}


@dataclass(frozen=True)
class Matrix:
    skills: list[Skill]  # those that most people's roles ask for come first
    roles: dict[int, int]  # by person, in the order of the rows
    asked: dict[int, Levels]  # by role
    held: "Held"

    @property
    def rows(self) -> "Rows":
        return Rows(self)

    def demand(self) -> Counter[tuple[SkillKey, int]]:
        """How many people are asked for each skill, at each level."""
        return _demand(self.roles, self.asked)

    def totals(self, keys: Iterable[SkillKey] | None = None) -> dict[SkillKey, Counter[Total]]:
        """Of these columns, or of all."""
        wanted = {skill.key for skill in self.skills} if keys is None else set(keys)
        found: dict[SkillKey, Counter[Total]] = defaultdict(Counter)

        def add(key: SkillKey, cell: Cell, count: int) -> None:
            if key in wanted:
                found[key].update({total: count for total in Total if total.counts(cell)})

        unassessed = self.demand()
        for (key, level, target), count in self.held.against(self.roles, self.asked).cells().items():
            add(key, Cell(level, target or None), count)
            unassessed[key, target] -= count
        for (key, target), count in (+unassessed).items():
            add(key, Cell(None, target), count)
        return found

    def behind(self, key: SkillKey, total: Total) -> "Matrix":
        """Only the people whom one total counts."""
        counts = cache(lambda level, role: total.counts(Cell(level, self.asked[role].get(key))))
        people = zip(self.roles.items(), self.held.column(key, list(self.roles)), strict=True)
        return replace(self, roles={pk: role for (pk, role), level in people if counts(level, role)})

    def by_gaps(self) -> "Matrix":
        compared = self.held.against(self.roles, self.asked)
        people = zip(self.roles.values(), compared.gaps(), compared.assessed(), strict=True)
        return self._ordered([(-gaps, assessed - len(self.asked[role])) for role, gaps, assessed in people])

    def by_level(self, key: SkillKey) -> "Matrix":
        levels = self.held.column(key, list(self.roles))
        return self._ordered([1 if level is None else -level for level in levels])

    def _ordered(self, marks: list[Any]) -> "Matrix":
        people = list(self.roles.items())
        return replace(
            self, roles=dict(people[at] for at in sorted(range(len(people)), key=marks.__getitem__))
        )

    def rows_of(self, people: Sequence[int]) -> list[Row]:
        """Someone who has been erased meanwhile is left out."""
        roles = Profile.objects.filter(pk__in={self.roles[pk] for pk in people})
        names = dict(roles.values_list("pk", "name"))
        words = (
            Person.objects.filter(pk__in=people).order_by().values_list("pk", "ident", "name", "department")
        )
        found = {row[0]: row for row in words}
        return [
            Row(*found[pk], names.get(self.roles[pk], ""), self.held[pk], self.asked[self.roles[pk]])
            for pk in people
            if pk in found
        ]


class Rows:
    """Only those that are iterated over or sliced out are built, so it pages cheaply."""

    def __init__(self, matrix: Matrix) -> None:
        self._matrix = matrix

    def __len__(self) -> int:
        return len(self._matrix.roles)

    def __iter__(self) -> Iterator[Row]:
        return chain.from_iterable(map(self._matrix.rows_of, bulk.batches(self._matrix.roles)))

    def __getitem__(self, places: slice) -> list[Row]:
        return self._matrix.rows_of(list(self._matrix.roles)[places])


def build(people: QuerySet[Person], against: Profile | None = None) -> Matrix:
    """The active ones among these people, by name.

    Each is held against their own target role, beside all else that they were assessed in. With `against`,
    everyone is held against that role, and nothing else is shown.
    """
    people = people.filter(is_active=True)
    role = Value(against.pk) if against else Coalesce("profile", NO_ROLE, output_field=IntegerField())
    roles = dict(people.order_by("name", "pk").values_list("pk", role))
    asked = dict.fromkeys(roles.values(), NOTHING) | asked_by(set(roles.values()) - {NO_ROLE})
    held = confirmed_levels(people, asked.get(against.pk, NOTHING) if against else None)
    demand: Counter[SkillKey] = Counter()
    for (key, _target), count in _demand(roles, asked).items():
        demand[key] += count
    return Matrix(_columns(demand, held.skills()), roles, asked, held)


def _demand(roles: dict[int, int], asked: dict[int, Levels]) -> Counter[tuple[SkillKey, int]]:
    demand: Counter[tuple[SkillKey, int]] = Counter()
    for role, count in Counter(roles.values()).most_common():
        demand.update(dict.fromkeys(asked[role].items(), count))
    return demand


def _columns(demand: Counter[SkillKey], assessed: Iterable[SkillKey]) -> list[Skill]:
    skills = named({*demand, *assessed})
    keys = dict.fromkeys([*(key for key, _count in demand.most_common()), *skills])
    return [skills[key] for key in keys if key in skills]
