"""A table's cells as values, with what is wrong in each row. Every table importer starts here."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import Any, TypeVar

from django.db.models import Model
from django.utils.translation import gettext as _

from core.errors import Refused
from core.tables import Rejection, Table, Unreadable
from core.tables.cells import is_blank, tidy
from core.tables.dates import date_order, read_date
from core.tables.words import read_line
from lms.imports.kinds import Options
from lms.imports.plans import Note, Plan

K = TypeVar("K", bound=Hashable)
Values = dict[str, Any]

# What a reader gives for a cell that says nothing, so that the stored value stays.
KEEP: Any = object()
SAMPLE_ROWS = 5
SHOWN_LENGTH = 200


class Rows:
    """`values[i]` holds what row i says, by field name. A field that it leaves alone is not in there."""

    def __init__(self, table: Table, options: Options) -> None:
        self.table, self.options = table, options
        self.columns = dict(table.columns)
        self.values: list[Values] = [{} for _row in table.rows]
        self.remarks = list(table.remarks)
        self.outcomes: Counter[str] = Counter()
        self._rejected: dict[int, Rejection] = {}
        self._repeats: dict[int, Note] = {}
        self._flags: list[tuple[int, Note]] = []
        self._refuse_twin_columns()
        self._flag_uneven()

    def require(self, *names: str) -> None:
        """The file must have a column for at least one of these fields."""
        if not any(name in self.columns for name in names):
            raise Refused(
                _("The file has no column for %(names)s. Its columns are: %(header)s. Rename or map one.")
                % {"names": _(" or ").join(names), "header": ", ".join(self.table.header)[:500]}
            )

    def header(self, name: str) -> str:
        return self.table.header[self.columns[name]] if name in self.columns else name

    def cell(self, index: int, name: str) -> str:
        row, column = self.table.rows[index], self.columns.get(name)
        return row[column] if column is not None and column < len(row) else ""

    def cells(self, name: str) -> list[str | None]:
        """None stands where the file lacks the column, or the row ends before it."""
        if (column := self.columns.get(name)) is None:
            return [None] * len(self.values)
        return [row[column] if column < len(row) else None for row in self.table.rows]

    def filled(self, name: str) -> list[str]:
        return [cell for cell in self.cells(name) if cell]

    def read(
        self,
        name: str,
        reader: Callable[..., Any],
        *,
        empty: Any = None,
        beside: Iterable[Hashable] | None = None,
        lenient: bool = False,
        is_empty: Callable[[str], bool] = is_blank,
    ) -> list[int]:
        """Read a column, each distinct cell once, and return the rows that could not be read.

        These are rejected or, if `lenient`, flagged. `beside` gives the reader a second argument a row.
        """
        if name not in self.columns:
            return []
        cells = self.cells(name)
        keys: list[Any] = cells if beside is None else list(zip(cells, beside, strict=True))
        results = {}
        for key in set(keys):
            arguments = (key,) if beside is None else key
            try:
                cell = arguments[0]
                results[key] = KEEP if cell is None else empty if is_empty(cell) else reader(*arguments)
            except Unreadable as error:
                results[key] = Unreadable(str(error))  # without the traceback, which holds on to memory
        failed = []
        for index, result in enumerate(map(results.__getitem__, keys)):
            if type(result) is Unreadable:
                failed.append(index)
                (self.flag if lenient else self.reject)(index, name, str(result))
            elif result is not KEEP:
                self.values[index][name] = result
        return failed

    def read_name(self, name: str, model: type[Model], field: str = "", *, empty: Any = KEEP) -> None:
        """One line of text that fits a model's field. "None" and "NA" are names like any other."""
        length = getattr(model._meta.get_field(field or name), "max_length", 0)
        self.read(name, lambda cell: read_line(cell, length), empty=empty, is_empty="".__eq__)

    def read_dates(self, *names: str, lenient: bool = False) -> list[int]:
        """A column that does not show its order of day and month follows the others."""
        shared = date_order(cell for name in names for cell in set(self.filled(name)))
        failed = []
        for name in names:
            order = self.options.date_order or date_order(set(self.filled(name))) or shared
            failed += self.read(name, lambda cell, order=order: read_date(cell, order), lenient=lenient)
        return failed

    def reject(self, index: int, name: str, reason: str) -> None:
        self._rejected.setdefault(index, self._note(index, name, reason))

    def flag(self, index: int, name: str, reason: str) -> None:
        self._flags.append((index, self._note(index, name, reason)))

    def is_taken(self, index: int) -> bool:
        return index not in self._rejected and index not in self._repeats

    def taken(self) -> Iterator[tuple[int, Values]]:
        return ((index, values) for index, values in enumerate(self.values) if self.is_taken(index))

    def last_of(self, keyed: Iterable[tuple[int, K]], name: str) -> dict[K, int]:
        """Of the rows with one key the last stands; the others are reported as repeats."""
        last: dict[K, int] = {}
        for index, key in keyed:
            if key in last:
                reason = _("Row %(row)s repeats this one, and replaces it.") % {
                    "row": self.table.numbers[index]
                }
                self._repeats[last[key]] = self._note(last[key], name, reason)
            last[key] = index
        return last

    def changes(self, index: int, stored: Mapping[str, Any], names: Iterable[str]) -> Values:
        """The row's values that differ from the stored ones."""
        values = self.values[index]
        return {
            name: values[name]
            for name in names
            if name in values
            and values[name] != stored[name]
            and not _is_spelling_of(stored[name], values[name], self.cell(index, name))
        }

    def count(self, *, new: bool, changed: object) -> None:
        self.outcomes["created" if new else "updated" if changed else "unchanged"] += 1

    def plan(self, write: Callable[[], None]) -> Plan:
        table = self.table
        broken = [
            Rejection(row.row, row.column, row.value[:SHOWN_LENGTH], row.reason) for row in table.broken
        ]
        return Plan(
            write,
            created=self.outcomes["created"],
            updated=self.outcomes["updated"],
            unchanged=self.outcomes["unchanged"],
            rejected=_in_order([*broken, *self._rejected.values()]),
            repeats=_in_order(self._repeats.values()),
            flags=_in_order(flag for index, flag in self._flags if self.is_taken(index)),
            remarks=self.remarks,
            mapping={name: self.header(name) for name in self.columns},
            ignored=[name for column, name in enumerate(table.header) if column not in self.columns.values()],
            encoding=table.encoding,
            sample=[
                {name: self._shown(index, name)[:SHOWN_LENGTH] for name in self.columns}
                for index in self._sample_rows()
            ],
        )

    def _shown(self, index: int, name: str) -> str:
        """Text as it would be stored, garbled letters repaired; any other value as it is written."""
        value = self.values[index].get(name)
        return value if isinstance(value, str) and value else self.cell(index, name)

    def _sample_rows(self) -> list[int]:
        """The first rows, and the first with accents or another script, where a wrong encoding shows."""
        first = list(range(min(SAMPLE_ROWS, len(self.values))))
        names = self.cells("title" if "title" in self.columns else "name")
        telling = next((index for index, name in enumerate(names) if name and not name.isascii()), 0)
        return first if telling < SAMPLE_ROWS else [*first, telling]

    def _note(self, index: int, name: str, reason: str) -> Note:
        return Note(
            self.table.numbers[index], self.header(name), self.cell(index, name)[:SHOWN_LENGTH], reason
        )

    def _flag_uneven(self) -> None:
        reason = _("The row has more or fewer cells than the header. Check that none has slipped sideways.")
        for index, number in enumerate(self.table.numbers):
            if number in self.table.uneven:
                self.flag(index, "", reason)

    def _refuse_twin_columns(self) -> None:
        for name, column in self.columns.items():
            twin = f"{self.header(name)} (2)"
            if twin in self.table.ignored and name not in self.options.mapping:
                other = self.table.header.index(twin)
                if any(row[column : column + 1] != row[other : other + 1] for row in self.table.rows):
                    raise Refused(
                        _("Two columns are headed “%(header)s”. Remove one, or map the one to use.")
                        % {"header": self.header(name)}
                    )


def _is_spelling_of(stored: Any, value: Any, cell: str) -> bool:
    """Whether the cell is just the stored value as an export writes it."""
    if isinstance(stored, float) and isinstance(value, float):
        return math.isclose(stored, value)
    if isinstance(stored, str):
        return bool(cell) and tidy(stored) == cell
    return stored == 0 and value is None and cell in ("0", "0.0")


def _in_order(notes: Iterable[Note]) -> list[Note]:
    return sorted(notes, key=lambda note: note.row)
