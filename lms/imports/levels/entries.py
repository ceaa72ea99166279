"""Any shape of file as a list with one level a row, which remembers where each came from."""

from dataclasses import replace

from django.utils.translation import gettext as _

from core.errors import Refused
from core.tables import MAX_ROWS, Rejection, Table, Unreadable
from lms.imports.kinds import Options
from lms.imports.levels.columns import SHARED
from lms.imports.levels.names import Skill
from lms.imports.levels.ratings import read_rating
from lms.imports.plans import Note, Plan
from lms.imports.rows import SHOWN_LENGTH, Rows


class Entries:
    def __init__(self, source: Table, order: int | None) -> None:
        self.source = source
        self.shared = {name: column for name, column in source.columns.items() if name in SHARED}
        self.used = set(self.shared.values())
        self.order = order
        self.cells: list[dict[str, str]] = []
        self.places: list[tuple[int, str]] = []  # row number and header
        self.rejected: list[Rejection] = []
        self.flags: list[Note] = []
        self.remarks: list[str] = []
        self.warnings: list[str] = []
        self._levels: dict[tuple[Skill, str], int] = {}

    def common(self, row: list[str]) -> dict[str, str]:
        return {name: cell_at(row, column) for name, column in self.shared.items()}

    def add(self, number: int, header: str, skill: Skill, cell: str, common: dict[str, str]) -> None:
        try:
            if (skill, cell) not in self._levels:
                self._levels[skill, cell] = read_rating(cell, skill.competence, self.order)
        except Unreadable as error:
            self.reject(number, header, cell, str(error))
            return
        level = self._levels[skill, cell]
        if skill.tag and level > 1:
            level = 1
            self.flags.append(Note(number, header, cell, _("A tag has no levels, so this counts as held.")))
        reference = skill.competence.reference if skill.competence else ""
        entry = common | {"competence": reference, "tag": skill.tag, "level": str(level)}
        if skill.source:
            entry["source"] = skill.source
        self.cells.append(entry)
        self.places.append((number, header))
        if len(self.cells) > MAX_ROWS:
            raise Refused(
                _("The file holds more than %(most)s levels. Split it into several files.")
                % {"most": f"{MAX_ROWS:,}"}
            )

    def reject(self, number: int, header: str, cell: str, reason: str) -> None:
        self.rejected.append(Rejection(number, header, cell[:SHOWN_LENGTH], reason))

    def table(self) -> Table:
        given = set().union(*self.cells)
        names = [name for name in SHARED if name in given or name in self.shared] or ["person"]
        names += ["competence", "tag", "level"]
        return replace(
            self.source,
            header=[self.source.header[self.shared[name]] if name in self.shared else name for name in names],
            columns={name: column for column, name in enumerate(names)},
            rows=[[entry.get(name, "") for name in names] for entry in self.cells],
            numbers=[number for number, _header in self.places],
            remarks=[*self.source.remarks, *self.remarks],
        )


class EntryRows(Rows):
    """Notes point at the cell of the file as the user sees it."""

    def __init__(self, entries: Entries, options: Options) -> None:
        self.entries = entries
        super().__init__(entries.table(), options)

    def _note(self, index: int, name: str, reason: str) -> Note:
        note = super()._note(index, name, reason)
        if not name or name in self.entries.shared:
            return note
        return replace(note, column=self.entries.places[index][1])

    def restore(self, plan: Plan) -> Plan:
        entries = self.entries

        def once_each(notes: list[Note]) -> list[Note]:
            return sorted(dict.fromkeys(notes), key=lambda note: note.row)

        return replace(
            plan,
            rejected=once_each([*entries.rejected, *plan.rejected]),
            flags=once_each([*entries.flags, *plan.flags]),
            warnings=entries.warnings,
            mapping={
                name: entries.source.header[column]
                for name, column in entries.source.columns.items()
                if column in entries.used
            },
            ignored=[name for column, name in enumerate(entries.source.header) if column not in entries.used],
        )


def cell_at(row: list[str], column: int | None) -> str:
    return row[column] if column is not None and column < len(row) else ""
