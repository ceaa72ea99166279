"""Everyone as they would be after the import, so that addresses and reporting lines are checked together."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from core.access import Actor
from core.errors import Refused
from core.tables.cells import is_blank
from lms.actions.people import check_access_kept
from lms.imports.references import find_person, nobody
from lms.imports.rows import Rows, Values
from lms.models import STYLES, Person, new_ident

ATTRIBUTES = (
    "ident",
    "name",
    "email",
    "department",
    "profile_id",
    "is_hr",
    "is_teacher",
    "is_active",
    *STYLES,
)
GENERATED_ID = re.compile(r"n[0-9a-f]{10}")


@dataclass(eq=False)
class Entry:
    """One person: what is stored, and what their row changes."""

    stored: Values
    stored_manager: "Entry | None" = None
    manager: "Entry | None" = None
    row: int | None = None
    changes: Values = field(default_factory=dict)

    def __getitem__(self, name: str) -> Any:
        return self.changes.get(name, self.stored.get(name))

    @property
    def pk(self) -> int | None:
        return self.stored.get("pk")

    @property
    def changes_manager(self) -> bool:
        return self.manager is not self.stored_manager


Fault = tuple[Entry, str, str]  # whose row, which field, and why


class Roster:
    def __init__(self, rows: Rows, by: Actor) -> None:
        self.rows, self.by = rows, by
        stored = (
            Person.objects.employees().order_by("pk").values("pk", "manager_id", "is_superuser", *ATTRIBUTES)
        )
        by_pk = {values["pk"]: Entry(dict(values)) for values in stored}
        self.entries = list(by_pk.values())
        for entry in self.entries:
            entry.manager = entry.stored_manager = by_pk.get(entry.stored["manager_id"])
        self.by_ident = {entry["ident"]: entry for entry in self.entries}
        self.by_email = {entry["email"]: entry for entry in self.entries if entry["email"]}
        self.new_reports: defaultdict[Entry, list[Entry]] = defaultdict(list)

    def settle(self) -> list[Entry]:
        """The people whose rows are taken. Rejecting one row can spoil another, so the checks repeat."""
        self._match_rows()
        faults = [*self._unnamed(), *self._find_managers(), *self._forbidden(), *self._lockouts()]
        while faults := faults or [*self._shared_addresses(), *self._cycles()]:
            self._reject(faults)
            faults = []
        self._pass_over_leavers()
        return [entry for entry in self.entries if entry.row is not None]

    def _match_rows(self) -> None:
        rows, matched = self.rows, []
        idents = {values.get("ident") for values in rows.values}
        outsiders = list(Person.objects.exclude(provider=None).values_list("ident", "email"))
        outside_ids, outside_emails = (
            {pair[0] for pair in outsiders},
            {pair[1] for pair in outsiders if pair[1]},
        )
        # Rows with ids go first, so that a row without one can turn out to repeat them.
        for index, values in sorted(rows.taken(), key=lambda pair: "ident" not in pair[1]):
            ident, email = values.get("ident"), values.get("email")
            if not ident and not email:
                rows.reject(
                    index,
                    "id" if "id" in rows.columns else "email",
                    _("A person needs an id or an email address."),
                )
                continue
            if ident in outside_ids or email in outside_emails:
                shown = "id" if ident in outside_ids else "email"
                rows.reject(index, shown, _("This belongs to a provider's account, not to an employee."))
                continue
            entry = self.by_ident.get(ident) if ident else self.by_email.get(email)
            if not entry and (owner := self.by_email.get(email)) and self._awaits_id(owner, idents):
                entry, owner.changes["ident"] = owner, ident
            if not entry:
                entry = Entry({}, changes={"ident": ident or new_ident()})
                self.entries.append(entry)
            self.by_ident[entry["ident"]] = entry
            if email:
                self.by_email.setdefault(email, entry)
            matched.append((index, entry))
        shown = "id" if "id" in rows.columns else "email"
        for entry, index in rows.last_of(sorted(matched, key=lambda pair: pair[0]), shown).items():
            entry.row = index
            entry.changes |= rows.changes(index, entry.stored or dict.fromkeys(ATTRIBUTES), ATTRIBUTES)
        self.by_email |= {entry["email"]: entry for entry in self.entries if entry["email"]}

    @staticmethod
    def _awaits_id(owner: Entry, idents_in_file: set[str | None]) -> bool:
        """Someone who was added without an id takes the one that the company's file gives their address."""
        ident = owner["ident"]
        return bool(owner.pk and GENERATED_ID.fullmatch(ident)) and ident not in idents_in_file

    def _unnamed(self) -> Iterator[Fault]:
        for entry in self.entries:
            if not entry["name"] and entry.pk is None:
                yield entry, "name", _("A new person needs a name.")

    def _find_managers(self) -> Iterator[Fault]:
        for entry in self.entries:
            if entry.row is None or "manager" not in self.rows.values[entry.row]:
                continue
            cell = self.rows.values[entry.row]["manager"] or ""
            entry.manager = find_person(cell, self.by_ident, self.by_email)
            if entry.manager:
                self.new_reports[entry.manager].append(entry)
            elif not is_blank(cell):
                yield (
                    entry,
                    "manager",
                    f"{nobody()} {_('A manager must be stored, or have a good row in this file.')}",
                )

    def _forbidden(self) -> Iterator[Fault]:
        for entry in self.entries:
            changed = entry.changes or entry.changes_manager
            if changed and entry["is_superuser"] and not Person(is_superuser=True).editable_by(self.by):
                shown = "email" if "email" in entry.changes or "id" not in self.rows.columns else "id"
                yield entry, shown, _("Only an administrator can change an administrator's record.")

    def _lockouts(self) -> Iterator[Fault]:
        """The rule of the pages, with the administrators whom earlier rows take away counted as gone."""
        gone: list[int] = []
        for entry in self.entries:
            if not (entry.pk and entry.changes and (entry["is_superuser"] or entry.pk == self.by.pk)):
                continue
            try:
                check_access_kept(Person(**entry.stored), entry.changes, by=self.by, also_leaving=gone)
            except Refused as refusal:
                columns = {"is_active": "active", "email": "email", "is_hr": "role"}
                lost = next(column for name, column in columns.items() if not entry.changes.get(name, True))
                yield entry, lost, str(refusal)
            else:
                if not (entry["is_active"] and entry["email"]):
                    gone.append(entry.pk)

    def _pass_over_leavers(self) -> None:
        """A staff list often still names a manager who has left. Reading it must not move reports back."""
        for entry in self.entries:
            # `see_off` moves those who stay with a manager who leaves now, and tells the next one.
            if entry.row is None or not entry.changes_manager:
                continue
            while entry.manager and entry.manager["is_active"] is False:
                entry.manager = entry.manager.manager

    def _shared_addresses(self) -> Iterator[Fault]:
        owners: dict[str, Entry] = {}
        # Whoever keeps their address comes before whoever asks for it.
        for entry in sorted(self.entries, key=lambda entry: "email" in entry.changes):
            if entry["email"] and (owner := owners.setdefault(entry["email"], entry)) is not entry:
                reason = _("This address belongs to %(name)s, whose id is %(id)s.")
                yield entry, "email", reason % {"name": owner["name"], "id": owner["ident"]}

    def _cycles(self) -> Iterator[Fault]:
        seen: set[Entry] = set()
        for start in self.entries:
            line: list[Entry] = []
            above: Entry | None = start
            while above and above not in seen:
                seen.add(above)
                line.append(above)
                above = above.manager
            if above in line:
                cycle = line[line.index(above) :]
                names = " → ".join(entry["name"] for entry in [*cycle, above][:10])
                reason = _("These managers form a cycle: %(names)s.") % {"names": names}
                yield from ((entry, "manager", reason) for entry in cycle if entry.changes_manager)

    def _reject(self, faults: list[Fault]) -> None:
        """Undo these rows, and those that name a manager who is then not created."""
        waiting = deque(faults)
        while waiting:
            entry, name, reason = waiting.popleft()
            if entry.row is None:
                continue
            self.rows.reject(entry.row, name, reason)
            if entry.pk is None:
                lost = _("This manager's own row, %(row)s, is rejected.") % {
                    "row": self.rows.table.numbers[entry.row]
                }
                waiting += [(report, "manager", lost) for report in self.new_reports[entry]]
            entry.row, entry.changes, entry.manager = None, {}, entry.stored_manager
