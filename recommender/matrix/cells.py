"""One person's confirmed levels beside what their role asks for."""

from enum import StrEnum
from typing import NamedTuple

from recommender.matrix.levels import Levels, SkillKey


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
