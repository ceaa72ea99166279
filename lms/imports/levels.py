"""Dated records of the levels and tags that people hold."""

from functools import partial

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core.access import Actor
from core.tables import Field, Table, Unreadable
from core.tables.columns import key
from core.tables.words import read_boolean
from lms.imports import bulk
from lms.imports.kinds import Kind, Options
from lms.imports.plans import Plan
from lms.imports.references import (
    Competences,
    find_person,
    nobody,
    one_of_both,
    read_level,
    read_tag,
    tag_ids,
)
from lms.imports.rows import KEEP, Rows, Values
from lms.models import ECF, LevelRecord, Person, name_key

Source = LevelRecord.Source

FIELDS = [
    Field(
        "person",
        "person id, employee id, employee number, staff id, user id, email, email address, "
        "employee, user, login, learner, id",
        "person employee user work",
    ),
    Field("competence", "competency, code, skill", "ecf code id name"),
    Field("level", "proficiency, proficiency level, rating", "current competence competency skill"),
    Field("tag", "tags, technology", "name"),
    Field("date", "assessed, assessment date, achieved, confirmed on, completed, valid from", "date on at"),
    Field("expires", "expiry, expiration, valid until, valid to", "date on at"),
    Field("source"),
    Field("evidence", "comment, comments, note, notes"),
]
SOURCES = {
    **dict.fromkeys(["confirmed", "manager", "hr"], Source.CONFIRMED.value),
    **dict.fromkeys(["self", "selfrating", "selfrated", "selfassessed", "selfassessment"], Source.SELF.value),
    **dict.fromkeys(
        ["completion", "completed", "completedlearning", "coursecompletion"], Source.COMPLETION.value
    ),
}
ECF_TOP_LEVEL = 5
CHANGEABLE = ("level", "expires", "evidence")


def plan(table: Table, options: Options, by: Actor) -> Plan:
    rows = _read_rows(table, options)
    # Of records that share a key the last counts, here as in planning.
    stored = {
        (each["person"], each["competence"] or each["tag__key"], each["date"], each["source"]): each
        for each in LevelRecord.objects.order_by("pk")
        .values("pk", "person", "competence", "tag__key", "date", "source", *CHANGEABLE)
        .iterator()
    }
    for index, values in rows.taken():
        _check_row(rows, index, values, stored)
    created, updated = [], {}
    standing = rows.last_of(((index, _identity(values)) for index, values in rows.taken()), "person")
    for identity, index in sorted(standing.items(), key=lambda pair: pair[1]):
        values, record = rows.values[index], stored.get(identity)
        changes = rows.changes(index, record, CHANGEABLE) if record else values
        if changes and values["person"] == by.pk and values["source"] == Source.CONFIRMED:
            rows.reject(
                index, "person", _("Nobody confirms their own level. Give this row the source “self”.")
            )
            continue
        if not record:
            created.append(values)
        elif changes:
            updated[record["pk"]] = changes | {"recorded_by_id": by.pk}
        rows.count(new=not record, changed=changes)
    return rows.plan(partial(_write, created, updated, by))


def _read_rows(table: Table, options: Options) -> Rows:
    rows = Rows(table, options)
    rows.require("person")
    rows.require("competence", "tag")
    people = list(Person.objects.employees().order_by().values_list("pk", "ident", "email"))
    by_ident = {ident: pk for pk, ident, _email in people}
    by_email = {email: pk for pk, _ident, email in people if email}

    def read_person(cell: str) -> int:
        if pk := find_person(cell, by_ident, by_email):
            return pk
        raise Unreadable(nobody())

    rows.read("person", read_person, empty=KEEP, is_empty="".__eq__)
    rows.read("competence", Competences().find, empty=KEEP)
    rows.read("tag", read_tag, empty=KEEP)
    rows.read("level", _read_level, empty=KEEP, beside=("tag" in values for values in rows.values))
    rows.read_dates("date", "expires")
    rows.read("source", _read_source, empty=KEEP)
    rows.read("evidence", str, empty="", is_empty="".__eq__)
    today, later = timezone.localdate(), _("This day is still to come. The level counts from then.")
    for index, values in enumerate(rows.values):
        values.setdefault("source", Source.CONFIRMED.value)
        if values.get("date") and values["date"] > today:
            rows.flag(index, "date", later)
    return rows


def _read_level(cell: str, of_tag: bool) -> int:
    if not of_tag:
        return read_level(cell)
    try:
        return int(read_boolean(cell))
    except Unreadable:
        raise Unreadable(_("A tag has no levels. Leave this empty, or write 0 for “not held”.")) from None


def _read_source(cell: str) -> str:
    if key(cell) not in SOURCES:
        raise Unreadable(_("The source is confirmed, self or completion."))
    return SOURCES[key(cell)]


def _identity(values: Values) -> tuple:
    item = values["competence"].pk if "competence" in values else name_key(values["tag"])
    return values["person"], item, values.get("date"), values["source"]


def _check_row(rows: Rows, index: int, values: Values, stored: dict[tuple, Values]) -> None:
    competence = values.get("competence")
    if "person" not in values:
        rows.reject(index, "person", _("Every row needs a person's id or email address."))
    elif bool(competence) == ("tag" in values):
        rows.reject(index, "tag" if competence else "competence", one_of_both())
    elif values.get("date") and values.get("expires") and values["expires"] < values["date"]:
        rows.reject(index, "expires", _("The level would expire before its date."))
    elif not competence:
        if "level" in rows.columns:
            values.setdefault("level", 1)
    elif "level" in values:
        # A level that the competence does not define holds the defined ones below it.
        top = ECF_TOP_LEVEL if competence.framework.slug == ECF else competence.levels[-1]
        if values["level"] > top:
            rows.reject(index, "level", _("This must be from 0 to %(top)s.") % {"top": top})
    elif "level" in rows.columns or _identity(values) not in stored:
        rows.reject(index, "level", _("A competence needs a level. Write 0 for “holds none of it”."))


def _write(created: list[Values], updated: dict[int, Values], by: Actor) -> None:
    tags = tag_ids(values["tag"] for values in created if "tag" in values)
    for values in created:
        values |= {"person_id": values["person"], "recorded_by_id": by.pk}
        if "tag" in values:
            values["tag_id"] = tags[name_key(values["tag"])]
        else:
            values["competence_id"] = values["competence"].pk
    bulk.insert(LevelRecord, created)
    bulk.update(LevelRecord, updated)


KIND = Kind("levels", gettext_lazy("Levels"), plan, FIELDS)
