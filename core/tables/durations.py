"""Study time, as providers and people write it."""

import datetime as dt
import re
from collections.abc import Collection
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from statistics import median
from typing import NamedTuple

import isodate

from core.tables.cells import Numeric, Unreadable
from core.tables.columns import key, words
from core.tables.numbers import NUMBER, NUMBERS, plain, read_number

UNIT_NAMES = {
    "milliseconds": "ms millis millisecond",
    "seconds": "s sec secs second sek sekunden сек",
    "minutes": "m min mins minute mn minuten minutos мин минут минуты хв",
    "hours": "h hr hrs hour std stunde stunden heure heures hora horas ч час часа часов год",
    "days": "d day tag tage jour jours día días день дня дней",
    "weeks": "w wk wks week woche wochen semaine semaines semana semanas неделя недели недель",
    "months": "mo mos month monat monate mois mes meses месяц месяца месяцев",
    "years": "yr yrs year",
}
UNITS = {name: unit for unit, names in UNIT_NAMES.items() for name in (unit, *names.split())}
SECONDS = {
    "milliseconds": Decimal("0.001"),
    "seconds": Decimal(1),
    "minutes": Decimal(60),
    "hours": Decimal(3600),
}
WEEKS = {"days": Decimal(1) / 7, "weeks": Decimal(1), "months": Decimal(52) / 12, "years": Decimal(52)}
# Udemy's and Coursera's well-known exports hold bare hours under these headers.
HOUR_HEADERS = {"contentduration", "durationtocompleteapprox"}
TRAINING_DAY_HOURS = 8
LONGEST_WORKSHOP_DAYS = 10
MAX_MINUTES = 1_000_000
MAX_LENGTH = 200

UNIT = "|".join(sorted(UNITS, key=len, reverse=True))
RANGE = rf"({NUMBER})(?: *(?:-|to|bis) *({NUMBER}))?"
AMOUNT = re.compile(rf"(?<![\d.,]){RANGE}\+?[ -]*(?:total )?({UNIT})(?![^\W\d])")
BARE = re.compile(RANGE)
CLOCK = re.compile(r"(\d{1,5}):([0-5]\d)(?::([0-5]\d)(?:\.\d+)?)?(?: *(h|hrs?|hours|min|mins))?")
WEEKLY = re.compile(r" *(?:of \w+ )?(?:(?:/|per|a|each|every) *(?:week|wk)\b|weekly)")
LESSON_COUNT = re.compile(r"\d+ (?:lessons?|lectures?|videos?|modules?) *(?:[(·•|,]|$)")
BOUND = re.compile(r"less than|more than|under|over|up to|at least|[<>+]")
UNEXPLAINED = re.compile(r"\d|\b(?:each|per|every|daily|half|x|a day|a month)\b|[/×]")
NOT_A_DURATION = "This is not a duration. Write it like 90 min, 1h 30m or 1:30:00."


class Duration(NamedTuple):
    minutes: int
    estimated: bool = False


def header_unit(header: str) -> str | None:
    """The unit that a header names, as in `DurationInSeconds` or `Length (h)`."""
    if key(header) in HOUR_HEADERS:
        return "hours"
    named = {UNITS[word] for word in words(header) if word in UNITS}
    if not named:  # DURATIONINSECONDS has no breaks between its words
        named = {unit for unit in UNIT_NAMES if unit in key(header)}
    return named.pop() if len(named) == 1 else None


@dataclass(frozen=True)
class DurationColumn:
    """Reads the cells of one column. What a cell leaves open is decided once, for all of them."""

    hours_per_week: float
    unit: str | None = "minutes"  # of a bare number; None when that is in doubt
    clock: str | None = "hours"  # of the 1 in 1:30
    mark: str | None = "."
    assumptions: tuple[str, ...] = ()

    @classmethod
    def of(
        cls,
        header: str,
        cells: Collection[str],
        *,
        hours_per_week: float,
        mark: str | None = None,
        unit: str | None = None,
        has_effort: bool = False,
    ) -> "DurationColumn":
        """`unit` is the user's word on bare numbers; `has_effort` says that they come with hours a week."""
        unit = unit or header_unit(header)
        assumptions = []
        clock = _stated_clock(header, unit)
        if not clock and (
            short := [m for cell in cells if ":" in cell and (m := CLOCK.fullmatch(cell)) and not m[3]]
        ):
            clock = _likely_clock(max(int(match[1]) for match in short), cells)
            if clock:
                assumptions.append(f"In “{header}”, {short[0][0]} was read as {clock} and {_below(clock)}.")
        if not unit and (bare := _bare_numbers(cells, mark)):
            unit = _likely_unit(bare, has_effort)
            if unit:
                assumptions.append(f"“{header}” names no unit, so its bare numbers were read as {unit}.")
        return cls(hours_per_week, unit, clock, mark, tuple(assumptions))

    def read(self, cell: str, effort: str = "") -> Duration | None:
        """`effort` is the row's hours a week. A length of zero is not a length, and gives None."""
        if max(len(cell), len(effort)) > MAX_LENGTH:
            raise Unreadable(NOT_A_DURATION)
        seconds, estimated = self._seconds(cell, effort)
        minutes = int((seconds / 60).to_integral_value(ROUND_HALF_UP))
        if minutes > MAX_MINUTES:
            raise Unreadable(f"This is more than {MAX_MINUTES // 60:,} hours.")
        return Duration(max(minutes, 1), estimated) if seconds else None

    def _seconds(self, cell: str, effort: str) -> tuple[Decimal, bool]:
        text = _spell_out(cell)
        if bare := BARE.fullmatch(text):
            if not text.strip("0.,"):
                return Decimal(), False
            if not self.unit:
                raise Unreadable(
                    "The unit of this number is unclear. Name it in the header, as in “Duration (hours)”, "
                    "or choose a duration unit for the import."
                )
            amount = read_number(cell) if isinstance(cell, Numeric) else self._midpoint(bare)
            return self._total({self.unit: amount}, effort)
        if clock := CLOCK.fullmatch(text):
            return self._clock_seconds(clock), False
        if re.match(r"pt?\d", text):
            return self._total(_iso_amounts(text), effort)
        return self._phrase_seconds(text, effort)

    def _phrase_seconds(self, text: str, effort: str) -> tuple[Decimal, bool]:
        text = LESSON_COUNT.sub(" ", text)
        found = list(AMOUNT.finditer(text))
        if not found or text.startswith("-") or UNEXPLAINED.search(WEEKLY.sub(" ", AMOUNT.sub(" ", text))):
            raise Unreadable(NOT_A_DURATION)
        if weekly := [match for match in found if WEEKLY.match(text, match.end())]:
            effort = weekly[0][0]
            found = [match for match in found if match not in weekly]
            if not found:
                raise Unreadable("This gives hours a week, but not the number of weeks.")
        amounts = [(UNITS[match[3]], self._midpoint(match)) for match in found]
        if len(found) == 2 and text[found[0].end() : found[1].start()].strip() in ("-", "to"):
            (low, rough), (high, also_rough) = (self._total(dict([end]), effort) for end in amounts)
            return (low + high) / 2, rough or also_rough
        if len(dict(amounts)) < len(amounts):
            raise Unreadable(NOT_A_DURATION)
        seconds, estimated = self._total(dict(amounts), effort)
        return seconds, estimated or bool(BOUND.search(text))

    def _total(self, amounts: dict[str, Decimal], effort: str) -> tuple[Decimal, bool]:
        study = sum(
            (amount * SECONDS[unit] for unit, amount in amounts.items() if unit in SECONDS), Decimal()
        )
        span = {unit: amount for unit, amount in amounts.items() if unit in WEEKS and amount}
        if not span:
            return study, False
        if study:
            raise Unreadable(
                "This mixes a calendar span with hours. Give the hours in all, or the hours a week."
            )
        weeks = sum(amount * WEEKS[unit] for unit, amount in span.items())
        if seconds := self._effort_seconds(effort):
            return seconds if "total" in effort.lower() else weeks * seconds, False
        if list(span) == ["days"] and span["days"] <= LONGEST_WORKSHOP_DAYS:
            return span["days"] * TRAINING_DAY_HOURS * 3600, True
        return weeks * Decimal(str(self.hours_per_week)) * 3600, True

    def _effort_seconds(self, effort: str) -> Decimal | None:
        text = WEEKLY.sub("", _spell_out(effort))
        if bare := BARE.fullmatch(text):
            return self._midpoint(bare) * 3600
        amount = AMOUNT.search(text)
        if amount and UNITS[amount[3]] in SECONDS and not UNEXPLAINED.search(AMOUNT.sub("", text, 1)):
            return self._midpoint(amount) * SECONDS[UNITS[amount[3]]]
        return None

    def _midpoint(self, match: re.Match[str]) -> Decimal:
        return (read_number(match[1], self.mark) + read_number(match[2] or match[1], self.mark)) / 2

    def _clock_seconds(self, match: re.Match[str]) -> Decimal:
        first, second, third, suffix = match.groups()
        leading = "hours" if third else UNITS.get(suffix) or self.clock
        if not leading:
            raise Unreadable(
                "This could be hours and minutes, or minutes and seconds. "
                "Say which in the header, as in “Duration (h:mm)” or “Duration (mm:ss)”."
            )
        return int(first) * SECONDS[leading] + int(second) * SECONDS[_below(leading)] + int(third or 0)


def _spell_out(cell: str) -> str:
    text = " ".join(plain(re.sub(" ?½", ".5", cell)).lower().split())
    text = re.sub(r"^an? (?=hour|day|week|month)|\bone ", "1 ", re.sub(r"^half an? ", "0.5 ", text))
    return re.sub(r"^(\d+ ?h) ?([0-5]\d)$", r"\1 \2m", text)  # 1h30


def _iso_amounts(text: str) -> dict[str, Decimal]:
    try:
        length = isodate.parse_duration(text.upper())
    except (ValueError, OverflowError):
        raise Unreadable(NOT_A_DURATION) from None
    if not isinstance(length, dt.timedelta):
        return {"years": length.years, "months": length.months, "days": Decimal(length.days)}
    if "t" in text:
        return {"seconds": Decimal(length.total_seconds())}
    return {"weeks": Decimal(length.days) / 7} if "w" in text else {"days": Decimal(length.days)}


def _below(unit: str) -> str:
    return "minutes" if unit == "hours" else "seconds"


def _stated_clock(header: str, unit: str | None) -> str | None:
    if key(header).endswith(("hmm", "hmin")) or unit == "hours":
        return "hours"
    return "minutes" if key(header).endswith("mss") and not key(header).endswith("hmmss") else None


def _likely_clock(largest: int, cells: Collection[str]) -> str | None:
    if largest < 10:
        return "hours"
    # Video sites write 45:10 beside 1:05:10.
    return "minutes" if largest < 60 and any(cell.count(":") == 2 for cell in cells) else None


def _bare_numbers(cells: Collection[str], mark: str | None) -> list[Decimal]:
    values = {}
    for cell in set(cells):
        try:
            if NUMBERS.fullmatch(plain(cell)):
                values[cell] = read_number(cell, mark)
        except Unreadable:
            continue
    return [values[cell] for cell in cells if values.get(cell)]


def _likely_unit(numbers: list[Decimal], has_effort: bool) -> str | None:
    """Minutes, unless the numbers look more like hours or seconds: then nothing is assumed."""
    typical = median(numbers)
    if has_effort and max(numbers) <= 52:
        return "weeks"
    fractions = any(number != int(number) for number in numbers)
    like_hours = (
        (fractions and typical < 30)
        or (len(numbers) >= 5 and typical < 10)
        or (len(numbers) >= 50 and typical < 25)
    )
    like_seconds = typical > 1500 and sum(1 for number in numbers if int(number) % 30) * 2 > len(numbers)
    return None if like_hours or like_seconds else "minutes"
