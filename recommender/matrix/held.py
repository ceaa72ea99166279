"""Many people's levels as arrays, with one entry for each level held. Importing this loads numpy."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from recommender.matrix.levels import KEYS, LEVELS, Levels, SkillKey
from recommender.paths.links import Ints, ints

NONE = -1


def _unpacked(numbers: Ints) -> tuple[Ints, Ints, Ints]:
    rest, levels = np.divmod(numbers, LEVELS)
    owners, keys = np.divmod(rest, KEYS)
    return owners, keys - KEYS // 2, levels


def _packed(owners: Ints, keys: Ints, levels: Ints | int = 0) -> Ints:
    return (owners * KEYS + keys + KEYS // 2) * LEVELS + levels


def _entries(levels: Mapping[int, Levels]) -> Ints:
    rows = [(owner, key, level) for owner, own in levels.items() for key, level in own.items()]
    return _packed(*np.array(rows, dtype=np.int64).reshape(-1, 3).T)


def _looked_up(wanted: Ints, keys: Ints, values: Ints) -> Ints:
    """The value of each wanted key, or NONE."""
    if not len(keys):
        return np.full(len(wanted), NONE)
    order = keys.argsort(kind="stable")
    at = order[keys.searchsorted(wanted, sorter=order).clip(max=len(keys) - 1)]
    return np.where(keys[at] == wanted, values[at], NONE)


class Held:
    def __init__(self, records: Iterable[tuple[int]], instead: Mapping[int, Levels]) -> None:
        """`records` are packed, with those of one person and skill side by side. The last of them counts."""
        numbers = np.fromiter(chain.from_iterable(records), np.int64)
        latest = np.diff(numbers // LEVELS, append=NONE) != 0
        kept = numbers[latest & ~np.isin(numbers // (KEYS * LEVELS), list(instead))]
        self.people, self.keys, self.levels = _unpacked(np.sort(np.append(kept, _entries(instead))))

    def __getitem__(self, person: int) -> Levels:
        own = slice(*self.people.searchsorted([person, person + 1]))
        return dict(zip(self.keys[own].tolist(), self.levels[own].tolist(), strict=True))

    def skills(self) -> list[SkillKey]:
        return np.unique(self.keys).tolist()

    def column(self, key: SkillKey, people: Sequence[int]) -> list[int | None]:
        own = self.keys == key
        found = _looked_up(ints(people), self.people[own], self.levels[own])
        return [None if level == NONE else level for level in found.tolist()]

    def leaders(self) -> Iterator[tuple[SkillKey, int, int, int]]:
        """Each skill in which one person is ahead of all: the person, their level and the next best."""
        codes, at, counts = np.unique(self.keys * LEVELS + self.levels, return_index=True, return_counts=True)
        steps: dict[SkillKey, list[tuple[int, int, int]]] = {}
        for code, person, count in zip(
            codes.tolist(), self.people[at].tolist(), counts.tolist(), strict=True
        ):
            steps.setdefault(code // LEVELS, [(0, 0, 0)]).append((code % LEVELS, person, count))
        for key, (*_lower, (next_level, _, _), (level, person, count)) in steps.items():
            if level and count == 1:
                yield key, person, level, next_level

    def against(self, roles: Mapping[int, int], asked: Mapping[int, Levels]) -> "Compared":
        """Of these people alone, each with their role."""
        places = _looked_up(self.people, ints(list(roles)), np.arange(len(roles)))
        theirs = places != NONE
        places, keys, asks = places[theirs], self.keys[theirs], _entries(asked)
        questions = _packed(ints(list(roles.values()))[places], keys) // LEVELS
        targets = _looked_up(questions, asks // LEVELS, asks % LEVELS)
        return Compared(len(roles), places, keys, self.levels[theirs], targets.clip(min=0))


@dataclass(frozen=True)
class Compared:
    size: int
    places: Ints  # of the entries' people, in the order given
    keys: Ints
    levels: Ints
    targets: Ints  # 0 where it is not asked for

    def cells(self) -> Counter[tuple[SkillKey, int, int]]:
        """How many people there are with each skill, level and target."""
        codes, counts = np.unique(_packed(self.targets, self.keys, self.levels), return_counts=True)
        targets, keys, levels = (each.tolist() for each in _unpacked(codes))
        return Counter(dict(zip(zip(keys, levels, targets, strict=True), counts.tolist(), strict=True)))

    def gaps(self) -> list[int]:
        return np.bincount(self.places[self.levels < self.targets], minlength=self.size).tolist()

    def assessed(self) -> list[int]:
        """For each person, in how many of the skills asked of them."""
        return np.bincount(self.places[self.targets > 0], minlength=self.size).tolist()
