"""Importing past help: who asked whom, when, and how it was rated."""

import datetime as dt
import re
from collections import Counter
from dataclasses import replace
from functools import partial

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from classes.models import HelpRequest, Offer, PeerRatings, Rating
from classes.models.help import TOP_MARK, share_of
from core import bulk, jobs
from core.access import Actor
from core.tables import Field, Table, Unreadable
from core.tables.numbers import read_percent, read_within
from lms.imports import Kind, Options, Plan
from lms.imports.references import find_person, nobody
from lms.imports.rows import KEEP, Rows, Values
from lms.models import Person

FIELDS = [
    Field("asker", "asked by, requester, rater, learner", "id email address employee"),
    Field("helper", "helped by, offered by, rated, mentor", "id email address employee"),
    Field("date", "day, when, time, timestamp", "on at"),
    Field("feedback", "rating, score, quality", "help"),
    Field("relevance", "importance, mattered", "help"),
]
MARKS = ("feedback", "relevance")
OUT_OF_FIVE = re.compile(rf" *(?:/|out of|of) *{TOP_MARK}$| *stars?$", re.IGNORECASE)


def plan(table: Table, options: Options, by: Actor) -> Plan:
    rows = _read_rows(table, options)
    takes_ratings = PeerRatings.are_on()
    known = Offer.objects.exclude(request__import_key=None).values_list(
        "request__import_key", "pk", "rating__feedback", "rating__relevance"
    )
    stored = {key: (pk, (feedback, relevance)) for key, pk, feedback, relevance in known.iterator()}
    created: dict[str, Values] = {}
    rated: dict[str, Values] = {}
    seen: Counter[str] = Counter()
    for index, values in enumerate(rows.values):
        # Two people may help each other twice in a day. Rejected rows count, so mending one shifts no other.
        day = f"{values.get('asker')}:{values.get('helper')}:{values.get('date')}"
        seen[day] += 1
        if not rows.is_taken(index):
            continue
        key = f"{day}:{seen[day]}"
        values["at"] = timezone.make_aware(dt.datetime.combine(values["date"], dt.time.min))
        if key not in stored:
            created[key] = values
        marks = values.get("feedback"), values.get("relevance")
        if takes_ratings and "feedback" in values and (key not in stored or stored[key][1] != marks):
            rated[key] = values
        rows.count(new=key in created, changed=key in rated)
    result = _without_marks(rows.plan(partial(_write, created, rated)), rows)
    if not takes_ratings and any("feedback" in values for values in rows.values):
        result.warnings.append(
            _(
                "Peer ratings are off, so the file's ratings are left out. "
                "To add them, switch them on and import it again."
            )
        )
    return result


def _read_rows(table: Table, options: Options) -> Rows:
    rows = Rows(table, options)
    for name in ("asker", "helper", "date"):
        rows.require(name)
    people = list(Person.objects.employees().order_by().values_list("pk", "ident", "email"))
    by_ident = {ident: pk for pk, ident, _email in people}
    by_email = {email: pk for pk, _ident, email in people if email}

    def read_person(cell: str) -> int:
        if pk := find_person(cell, by_ident, by_email):
            return pk
        raise Unreadable(nobody())

    for name in ("asker", "helper"):
        rows.read(name, read_person, empty=KEEP, is_empty="".__eq__)
    rows.read_dates("date")
    for name in MARKS:
        _read_marks(rows, name)
    today = timezone.localdate()
    for index, values in rows.taken():
        if missing := [name for name in ("asker", "helper", "date") if not values.get(name)]:
            rows.reject(index, missing[0], _("Every row needs an asker, a helper and a date."))
        elif values["asker"] == values["helper"]:
            rows.reject(index, "helper", _("Nobody helps or rates themselves."))
        elif values["date"] > today:
            rows.reject(index, "date", _("This day is still to come."))
        elif len(absent := [name for name in MARKS if name not in values]) == 1:
            rows.reject(index, absent[0], _("A rating needs both feedback and relevance."))
    return rows


def _read_marks(rows: Rows, name: str) -> None:
    """A column runs from 1 to 5 or from 0 to 1, whichever its bare numbers show."""
    numbers = set()
    for cell in set(rows.filled(name)):
        try:
            numbers.add(read_within(cell, 0, TOP_MARK))
        except Unreadable:
            continue
    out_of_five = any(number > 1 for number in numbers)

    def read(cell: str) -> float:
        if cell.endswith("%"):
            return float(read_percent(cell) / 100)
        if OUT_OF_FIVE.search(cell) or out_of_five:
            return share_of(float(read_within(OUT_OF_FIVE.sub("", cell), 1, TOP_MARK)))
        number = read_within(cell, 0, TOP_MARK)
        if numbers == {1}:
            raise Unreadable(_("This could be the lowest mark or the highest. Write 1/5 or 100%."))
        return float(number)

    rows.read(name, read, empty=KEEP)
    if numbers:
        remark = _("“%(column)s” is read as 1 to 5.") if out_of_five else _("“%(column)s” is read as 0 to 1.")
        rows.remarks.append(remark % {"column": rows.header(name)})


def _without_marks(result: Plan, rows: Rows) -> Plan:
    """The preview is a page too, and is stored."""
    private = {rows.header(name) for name in MARKS}
    result.sample = [{name: cell for name, cell in row.items() if name not in MARKS} for row in result.sample]
    shown = {rows.header(name) for name in rows.columns} - private
    result.rejected = [note if note.column in shown else replace(note, value="") for note in result.rejected]
    return result


def _write(created: dict[str, Values], rated: dict[str, Values]) -> None:
    imported = HelpRequest.objects.exclude(import_key=None)
    bulk.insert(
        HelpRequest,
        [
            {"import_key": key, "asker_id": row["asker"], "at": row["at"], "done": True}
            for key, row in created.items()
        ],
    )
    requests = dict(imported.values_list("import_key", "pk"))
    bulk.insert(
        Offer,
        [
            {"request_id": requests[key], "helper_id": row["helper"], "at": row["at"], "helped": True}
            for key, row in created.items()
        ],
    )
    offers = {
        key: (offer, rating)
        for key, offer, rating in imported.values_list("import_key", "offers", "offers__rating")
    }
    new, corrected = [], {}
    for key, row in rated.items():
        offer, rating = offers[key]
        marks = {name: row[name] for name in MARKS} | {"counted": False}
        if rating:
            corrected[rating] = marks
        else:
            new.append(marks | {"offer_id": offer, "at": row["at"]})
    bulk.insert(Rating, new)
    bulk.update(Rating, corrected)
    jobs.send_on_commit("classes.tasks.recompute_measures")


KIND = Kind("interactions", gettext_lazy("Past help between colleagues"), plan, FIELDS, result_page="classes")
