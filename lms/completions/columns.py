"""The columns of an activity report, and which of its rows say "completed"."""

import datetime as dt
from decimal import Decimal

from django.utils import timezone
from django.utils.translation import gettext as _

from core.tables import Field, Table, Unreadable
from core.tables.cells import fold, is_blank
from core.tables.columns import key, words
from core.tables.dates import date_order, read_date
from core.tables.numbers import plain, read_within
from core.tables.words import read_boolean, read_url
from lms.completions.models import ReportedCompletion
from lms.imports.kinds import Options
from lms.imports.rows import KEEP, Rows

DATE = "completion_date"
ROLE = "learner employee student person participant staff member"
WHO = f"{ROLE} user"
WHAT = "course content activity training item learning object module"

FIELDS = [
    Field("email", "mail", f"{WHO} work business primary address"),
    Field(
        "person",
        "employee id, employee number, staff number, personnel number, person id, unique user id, "
        "external id, id number, username, login, learner id, user id",
        "user",
    ),
    Field("name", "full name, learner, employee, student, participant, user, user full name", f"{ROLE} s"),
    Field("first_name", "given name", WHO),
    Field("last_name", "family name, surname", WHO),
    Field(
        "object",
        "object id, learning object, course id, content id, activity id, item id, training id, "
        "course id number, course code",
    ),
    Field("url", "link", WHAT),
    Field(
        "title",
        "course title, course name, course full name, content title, content name, activity name, "
        "training title, item title, item name, course, activity, training",
        WHAT,
    ),
    Field("provider", "vendor, platform", f"{WHAT} name"),
    Field(
        "status",
        "completion status, transcript status, completed, complete, is completed, marked as complete, passed",
        f"{WHAT} lesson enrollment enrolment",
    ),
    Field(
        "percent",
        "percent complete, percent completed, percentage complete, completion percentage, completion ratio, "
        "marked complete, progress, completion",
        f"{WHAT} overall percent percentage",
    ),
    Field(
        DATE,
        "date completed, completed date, completed on, completed at, time completed, "
        "completion time, date of completion, date first completed, finished on, date",
        f"{WHAT} transcript utc",
    ),
]

DONE = (
    *("completed", "complete", "passed", "pass", "done", "finished", "attended", "successful"),
    *("complete via rpl", "completed (achieved pass grade)", "abgeschlossen", "bestanden"),
)
NOT_DONE = (
    *("in progress", "started", "incomplete", "not completed", "not complete", "not started"),
    *("not yet started", "not attempted", "enrolled", "registered", "assigned", "pending", "overdue"),
    *("past due", "failed", "fail", "not passed", "withdrawn", "cancelled", "canceled", "dropped"),
    *("expired", "exempt", "waived", "no show", "browsed", "viewed", "never"),
    "completed (did not achieve pass grade)",
)


def read_rows(table: Table, options: Options) -> Rows:
    """Each row's values gain `done`."""
    rows = Rows(table, options)
    _tell_apart(rows)
    rows.require("email", "person", "name", "last_name")
    rows.require("object", "url", "title")
    rows.require(DATE, "status", "percent")
    for name in ("email", "person"):
        rows.read_name(name, ReportedCompletion, "learner")
    for name in ("name", "first_name", "last_name", "provider"):
        rows.read_name(name, ReportedCompletion, "learner_name")
    rows.read_name("object", ReportedCompletion, "ident")
    rows.read_name("title", ReportedCompletion)
    rows.read("url", _read_link, empty=KEEP, lenient=True)
    rows.read("status", _read_status, empty=KEEP)
    whole = _whole(rows)
    rows.read("percent", lambda cell: _share(cell) >= (100 if "%" in cell else whole), empty=KEEP)
    only_dates = not {"status", "percent"} & rows.columns.keys()
    if only_dates:
        rows.remarks.append(_("No status column was found, so every row with a date counts as completed."))
    # Beside a status, a mere "Date" may as well be the day of enrolment.
    dates_tell = only_dates or key(rows.header(DATE)) != "date"
    for index, values in enumerate(rows.values):
        cell = rows.cell(index, DATE)
        dated = dates_tell and not is_blank(cell) and _word(cell) not in NOT_DONE
        values["done"] = values.get("status", values.get("percent", dated))
    order = options.date_order or date_order(set(rows.filled(DATE)))
    done = [values["done"] for values in rows.values]
    rows.read(DATE, lambda cell, done: _read_day(cell, order) if done else None, beside=done)
    return rows


def _tell_apart(rows: Rows) -> None:
    """Columns headed "Completed" or "% complete" hold dates, shares or words: their cells tell which."""
    for name in ("status", "percent"):
        cells = [cell for cell in set(rows.filled(name)) if not is_blank(cell)]
        if not cells or name in rows.options.mapping:
            continue
        meant = name
        if any(map(_is_like_a_date, cells)):
            meant = DATE
        elif all(map(_is_share, cells)):
            meant = "percent"
        elif not any(map(_is_share, cells)):
            meant = "status"
        if meant not in rows.columns or (meant == DATE and key(rows.header(DATE)) == "date"):
            rows.columns[meant] = rows.columns.pop(name)
    # Beside a "Status", a column "Completed" is left over, and holds the date.
    if DATE not in rows.columns and DATE not in rows.options.mapping:
        for column, header in enumerate(rows.table.header):
            is_free = words(header)[:1] == ["completed"] and column not in rows.columns.values()
            if is_free and any(_is_like_a_date(row[column]) for row in rows.table.rows if column < len(row)):
                rows.columns.setdefault(DATE, column)


def _is_like_a_date(cell: str) -> bool:
    return sum(map(str.isdigit, cell)) >= 4 and not _is_share(cell)


def _word(cell: str) -> str:
    return fold(cell).replace("_", " ").replace("-", " ")


def _read_status(cell: str) -> bool:
    try:
        return read_boolean(_word(cell), yes=DONE, no=NOT_DONE)
    except Unreadable:
        raise Unreadable(
            _("This status is not known. Use completed, passed, in progress or failed.")
        ) from None


def _share(cell: str) -> Decimal:
    return read_within(plain(cell).removesuffix("%").rstrip(), 0, 100)


def _is_share(cell: str) -> bool:
    try:
        _share(cell)
    except Unreadable:
        return False
    return True


def _whole(rows: Rows) -> int:
    """A bare 1 is all of it only in a column of fractions, as a workbook stores percentages."""
    bare = (cell for cell in set(rows.filled("percent")) if "%" not in cell and _is_share(cell))
    return 100 if any(_share(cell) > 1 for cell in bare) else 1


def _read_link(cell: str) -> str:
    if len(link := read_url(cell)) > 2000:
        raise Unreadable(_("This link is longer than 2000 characters."))
    return link


def _read_day(cell: str, order: str | None) -> dt.date:
    # A day's grace for other time zones.
    if (date := read_date(cell, order)) > timezone.localdate() + dt.timedelta(days=1):
        raise Unreadable(_("This day has not come yet."))
    return date
