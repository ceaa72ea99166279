"""What an import would do."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.errors import Refused
from core.tables import Rejection
from lms.imports.kinds import Options

# A note on a row has the same parts as a rejection: row, column, value and reason.
Note = Rejection


@dataclass
class Plan:
    """Every row of the file is created, updated, unchanged, rejected or a repeat."""

    write: Callable[[], None]  # only `apply_import` calls this
    created: int = 0
    updated: int = 0
    unchanged: int = 0
    rejected: list[Rejection] = field(default_factory=list)  # one for each row
    repeats: list[Note] = field(default_factory=list)  # rows that a later one replaces
    flags: list[Note] = field(default_factory=list)  # rows taken, but with a value missing or estimated
    remarks: list[str] = field(default_factory=list)  # about the whole file, such as an assumed unit
    mapping: dict[str, str] = field(default_factory=dict)  # field name to header
    ignored: list[str] = field(default_factory=list)  # headers
    encoding: str = ""
    sample: list[dict[str, str]] = field(default_factory=list)  # the first rows' cells, by field name
    warnings: list[str] = field(default_factory=list)  # to be read before applying
    changes_more: bool = False  # than the rows show, such as a framework's name
    asks: list[str] = field(default_factory=list)  # the names of options that this file calls for
    result_url: str = ""  # once written, if one page shows the result

    @property
    def changes_anything(self) -> bool:
        return bool(self.created or self.updated or self.changes_more)

    @property
    def counts(self) -> dict[str, int]:
        return {
            "created": self.created,
            "updated": self.updated,
            "unchanged": self.unchanged,
            "rejected": len(self.rejected),
        }

    def flags_by_reason(self) -> dict[str, list[Note]]:
        groups: dict[str, list[Note]] = {}
        for flag in self.flags:
            groups.setdefault(flag.reason, []).append(flag)
        return groups

    def check(self, options: Options) -> None:
        if self.rejected and not options.skip_rejected:
            raise RowsRejected(self)

    def as_json(self) -> dict[str, Any]:
        notes = {"rejected": self.rejected, "repeats": self.repeats, "flags": self.flags}
        return {
            **self.counts,
            **{name: [asdict(note) for note in found] for name, found in notes.items()},
            "remarks": self.remarks,
            "warnings": self.warnings,
            "mapping": self.mapping,
            "ignored": self.ignored,
            "encoding": self.encoding,
        }


class RowsRejected(Refused):
    """Nothing is stored. `plan.rejected` lists the rows."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        count = len(plan.rejected)
        summary = ngettext(
            "Nothing was imported, because %(count)s row is rejected.",
            "Nothing was imported, because %(count)s rows are rejected.",
            count,
        )
        super().__init__(f"{summary % {'count': f'{count:,}'}} {describe(plan.rejected[0])}")


def describe(note: Note) -> str:
    place = _("Row %(row)s") % {"row": note.row} + (f", {note.column}" if note.column else "")
    value = f" “{' '.join(note.value.split())}”" if note.value else ""
    return f"{place}{value}: {note.reason}"
