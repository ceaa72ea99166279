"""The matrix itself. Only confirmed levels count."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import chain
from typing import NamedTuple

from django.db.models import QuerySet

from lms.models import Person, Profile
from recommender.matrix.levels import Levels, Skill, SkillKey, confirmed_levels, named
from recommender.matrix.roles import asked_by


class State(StrEnum):
    MET = "met"
    NEAR = "near"  # one level short
    FAR = "far"  # more, or none of it held
    UNKNOWN = "unknown"  # asked for, and not assessed
    EXTRA = "extra"  # assessed, and not asked for
    BLANK = "blank"


class Cell(NamedTuple):
    level: int | None  # None is not assessed
    target: int | None  # None is not asked for

    @property
    def state(self) -> State:
        if self.target is None:
            return State.BLANK if self.level is None else State.EXTRA
        if self.level is None:
            return State.UNKNOWN
        if self.level >= self.target:
            return State.MET
        return State.NEAR if self.level and self.level + 1 == self.target else State.FAR


class Total(StrEnum):
    MET = "met"
    SHORT = "short"
    UNKNOWN = "unknown"
    HELD = "held"  # at any level, asked for or not

    def counts(self, cell: Cell) -> bool:
        if self == Total.HELD:
            return bool(cell.level)
        return cell.state in ((State.NEAR, State.FAR) if self == Total.SHORT else (State(self.value),))


class Row(NamedTuple):
    pk: int
    ident: str
    name: str
    department: str
    role: str
    levels: Levels
    asked: Levels

    def cell(self, key: SkillKey) -> Cell:
        return Cell(self.levels.get(key), self.asked.get(key))

    @property
    def gaps(self) -> int:
        return sum(self.levels.get(key, target) < target for key, target in self.asked.items())

    @property
    def unknown(self) -> int:
        return len(self.asked.keys() - self.levels.keys())


@dataclass(frozen=True)
class Matrix:
    skills: list[Skill]  # those that most people's roles ask for come first
    rows: list[Row]

    def totals(self, keys: Iterable[SkillKey] | None = None) -> dict[SkillKey, Counter[Total]]:
        """Of these columns, or of all."""
        wanted = {skill.key for skill in self.skills} if keys is None else set(keys)
        alike: dict[str, list[Row]] = defaultdict(list)
        for row in self.rows:
            alike[row.role].append(row)
        # Counted a role at a time, so that each kind of cell is looked at once.
        cells: Counter[tuple[SkillKey, int | None, int | None]] = Counter()
        for rows in alike.values():
            asked = rows[0].asked
            unassessed = dict.fromkeys(wanted & asked.keys(), len(rows))
            for (key, held), count in Counter(
                chain.from_iterable(row.levels.items() for row in rows)
            ).items():
                if key in wanted:
                    cells[key, held, asked.get(key)] += count
                    if key in unassessed:
                        unassessed[key] -= count
            for key, count in unassessed.items():
                cells[key, None, asked[key]] += count
        found: dict[SkillKey, Counter[Total]] = defaultdict(Counter)
        for (key, level, target), count in cells.items():
            found[key].update({total: count for total in Total if total.counts(Cell(level, target))})
        return found

    def behind(self, key: SkillKey, total: Total) -> "Matrix":
        """Only the people whom one total counts."""
        return replace(self, rows=[row for row in self.rows if total.counts(row.cell(key))])

    def by_gaps(self) -> "Matrix":
        return replace(self, rows=sorted(self.rows, key=lambda row: (-row.gaps, -row.unknown)))

    def by_level(self, key: SkillKey) -> "Matrix":
        return replace(self, rows=sorted(self.rows, key=lambda row: -row.levels.get(key, -1)))


def build(people: QuerySet[Person], against: Profile | None = None) -> Matrix:
    """The active ones among these people, by name.

    Each is held against their own target role, beside all else that they were assessed in. With `against`,
    everyone is held against that role, and nothing else is shown.
    """
    people = people.filter(is_active=True)
    found = list(people.order_by("name", "pk").values_list("pk", "ident", "name", "department", "profile"))
    roles = Counter(against.pk if against else profile for *_, profile in found if against or profile)
    asked = asked_by(roles)
    names = dict(Profile.objects.filter(pk__in=roles).values_list("pk", "name"))
    levels = confirmed_levels(people, asked.get(against.pk, {}) if against else None)
    rows = [
        Row(pk, ident, name, department, names.get(role, ""), levels[pk], asked.get(role, {}))
        for pk, ident, name, department, profile in found
        for role in [against.pk if against else profile]
    ]
    demand: Counter[SkillKey] = Counter()
    for role, count in roles.most_common():
        demand.update(dict.fromkeys(asked.get(role, ()), count))
    return Matrix(_columns(demand, set().union(*levels.values())), rows)


def _columns(demand: Counter[SkillKey], assessed: Iterable[SkillKey]) -> list[Skill]:
    skills = named({*demand, *assessed})
    keys = dict.fromkeys([*(key for key, _count in demand.most_common()), *skills])
    return [skills[key] for key in keys if key in skills]
