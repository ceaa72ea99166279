"""A plan's steps as plain values: their due days, and how they differ from those approved. No Django."""

import datetime as dt
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import accumulate
from math import ceil
from typing import NamedTuple

SHORTEST_SPAN = dt.timedelta(weeks=1)
LONGEST_SPAN = dt.timedelta(days=3653)


class Step(NamedTuple):
    learning_object_id: int
    minutes: int
    price: Decimal | None


@dataclass(frozen=True)
class Totals:
    steps: int = 0
    minutes: int = 0
    cost: Decimal = Decimal(0)  # in the company's currency, without the `unpriced` steps
    unpriced: int = 0

    @classmethod
    def of(cls, steps: Collection[Step]) -> "Totals":
        prices = [step.price for step in steps if step.price is not None]
        minutes = sum(step.minutes for step in steps)
        return cls(len(steps), minutes, sum(prices, Decimal(0)), len(steps) - len(prices))

    def __add__(self, other: "Totals") -> "Totals":
        return Totals(
            self.steps + other.steps,
            self.minutes + other.minutes,
            self.cost + other.cost,
            self.unpriced + other.unpriced,
        )


@dataclass(frozen=True)
class Difference:
    added: list[Step]
    dropped: list[Step]
    done: list[Step]
    revised: list[tuple[Step, Step]]  # as approved and as now: its length or price has changed
    allowed: Totals  # what was approved, less what is done
    left: Totals  # today's plan

    @property
    def grew(self) -> bool:
        return self.more_minutes > 0 or self.more_cost > 0 or self.left.unpriced > self.allowed.unpriced

    @property
    def changed(self) -> bool:
        return bool(self.added or self.dropped or self.revised)

    @property
    def more_minutes(self) -> int:
        return self.left.minutes - self.allowed.minutes

    @property
    def more_cost(self) -> Decimal:
        return self.left.cost - self.allowed.cost


def difference(approved: Sequence[Step], now: Sequence[Step], completed: Collection[int]) -> Difference:
    before = {step.learning_object_id: step for step in approved}
    after = {step.learning_object_id: step for step in now}
    gone = [step for pk, step in before.items() if pk not in after]
    done = [step for step in gone if step.learning_object_id in completed]
    return Difference(
        added=[step for pk, step in after.items() if pk not in before],
        dropped=[step for step in gone if step not in done],
        done=done,
        revised=[(before[pk], step) for pk, step in after.items() if before.get(pk, step) != step],
        allowed=Totals.of([step for step in approved if step not in done]),
        left=Totals.of(now),
    )


def paced_due(minutes: int, hours_per_week: float, start: dt.date) -> dt.date:
    """The day on which that much study is over, in whole weeks."""
    weeks = min(ceil(minutes / (hours_per_week * 60)), LONGEST_SPAN.days // 7)
    return start + max(dt.timedelta(weeks=weeks), SHORTEST_SPAN)


def due_days(steps: Sequence[Step], start: dt.date, due: dt.date) -> list[dt.date]:
    """Each step gets a share of the days in proportion to its length, and the last ends on `due`."""
    ends = list(accumulate(max(step.minutes, 1) for step in steps))
    return [start + dt.timedelta(-(-(due - start).days * end // ends[-1])) for end in ends]
