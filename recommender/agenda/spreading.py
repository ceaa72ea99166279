"""Steps laid out over the weeks, in their order."""

import datetime as dt
from collections.abc import Collection, Iterator, Sequence
from itertools import count
from typing import NamedTuple

HORIZON = dt.timedelta(weeks=260)


class Sitting(NamedTuple):
    step: int  # its index
    start: dt.datetime  # on the learner's own clock, in no time zone
    minutes: int


def spread(
    steps: Sequence[int], minutes_a_week: int, days: Collection[int], at: dt.time, first_day: dt.date
) -> Iterator[Sitting]:
    """`steps` are minutes, and `days` count from 0 for Monday. It stops at the horizon."""
    share, rest = divmod(minutes_a_week, len(days))
    allowance = {day: share + (place < rest) for place, day in enumerate(sorted(days))}
    study_days = (
        day for offset in count() if allowance.get((day := first_day + dt.timedelta(offset)).weekday())
    )
    free = 0
    for index, left in enumerate(steps):
        while left:
            if not free:
                day = next(study_days)
                if day >= first_day + HORIZON:
                    return
                start, free = dt.datetime.combine(day, at), allowance[day.weekday()]
            minutes = min(left, free)
            yield Sitting(index, start, minutes)
            start, free, left = start + dt.timedelta(minutes=minutes), free - minutes, left - minutes
