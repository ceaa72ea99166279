"""From a list with one level a row to dated records."""

import datetime as dt
from functools import partial

from django.utils import timezone
from django.utils.translation import gettext as _

from core import bulk
from core.access import Actor
from core.errors import Refused
from core.tables import Table, Unreadable
from core.tables.columns import key
from core.tables.words import read_boolean
from lms.imports.kinds import Options
from lms.imports.levels.columns import WHO
from lms.imports.levels.entries import EntryRows
from lms.imports.levels.names import People, Skills
from lms.imports.levels.ratings import PAIR, pair_order, read_rating
from lms.imports.levels.shapes import unfold
from lms.imports.plans import Plan
from lms.imports.references import one_of_both, read_tag, tag_ids
from lms.imports.rows import KEEP, Rows, Values
from lms.levels import holdings
from lms.models import ECF, Competence, LevelRecord, Tag, name_key

Source = LevelRecord.Source

SOURCES = {
    **dict.fromkeys(["confirmed", "manager", "hr"], Source.CONFIRMED.value),
    **dict.fromkeys(["self", "selfrating", "selfrated", "selfassessed", "selfassessment"], Source.SELF.value),
    **dict.fromkeys(
        ["completion", "completed", "completedlearning", "coursecompletion"], Source.COMPLETION.value
    ),
}
ECF_TOP_LEVEL = 5
CHANGEABLE = ("level", "expires", "evidence")
DELETING = {"d", "del", "delete", "remove"}


def plan(table: Table, options: Options, by: Actor) -> Plan:
    people, skills = People(), Skills()
    order = pair_order(table.header, options)
    entries = unfold(table, people, skills, order)
    rows = EntryRows(entries, options) if entries else Rows(table, options)
    _read_rows(rows, people, skills, order)
    _give_date(rows, options)
    # Of records that share a key the last counts, here as in planning.
    stored = {
        (each["person"], each["competence"] or each["tag__key"], each["date"], each["source"]): each
        for each in LevelRecord.objects.order_by("pk")
        .values("pk", "person", "competence", "tag__key", "date", "source", *CHANGEABLE)
        .iterator()
    }
    for index, values in rows.taken():
        _check_row(rows, index, values, stored)
    held = _confirmed_now(rows) if entries else {}
    dated = {identity[:2] for identity in stored if identity[2] and identity[3] == Source.CONFIRMED}
    created, updated = [], {}
    standing = rows.last_of(((index, _identity(values)) for index, values in rows.taken()), "person")
    for identity, index in sorted(standing.items(), key=lambda pair: pair[1]):
        values, record = rows.values[index], stored.get(identity)
        if not values.get("date") and values["source"] == Source.CONFIRMED:
            # A matrix that repeats what is known, as an exported one does, is no new evidence.
            says_more = values.get("expires") or values.get("evidence")
            if identity[:2] in held and held[identity[:2]] == values["level"] and not says_more:
                rows.count(new=False, changed=False)
                continue
            if entries and identity[:2] in dated:
                rows.flag(
                    index,
                    "level",
                    _("This has no date, so a dated level on record comes first. Give the file a date."),
                )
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
    planned = rows.plan(partial(_write, created, updated, by))
    if isinstance(rows, EntryRows):
        planned = rows.restore(planned)
    if options.level_in_pair or (not order and any(PAIR.fullmatch(each.value) for each in planned.rejected)):
        planned.asks.append("level_in_pair")
    if options.date or any(not values.get("date") for values in created):
        planned.asks.append("date")
    return planned


def _confirmed_now(rows: Rows) -> dict[tuple[int, int | str], int | None]:
    keys = dict(Tag.objects.values_list("pk", "key"))
    found: dict[tuple[int, int | str], int | None] = {}
    for person, held in holdings({values["person"] for _index, values in rows.taken()}).items():
        found |= {(person, pk): standing.confirmed for pk, standing in held.competences.items()}
        found |= {(person, keys.get(pk, "")): standing.confirmed for pk, standing in held.tags.items()}
    return found


def _read_rows(rows: Rows, people: People, skills: Skills, order: int | None) -> None:
    if not any(name in rows.columns for name in WHO):
        rows.require("person")
    rows.require("competence", "tag")
    _read_people(rows, people)
    rows.read("mode", _read_mode, empty=KEEP)
    rows.read("competence", skills.competences.find, empty=KEEP)
    rows.read("tag", read_tag, empty=KEEP)
    items = (values.get("competence") or "tag" in values for values in rows.values)
    rows.read("level", partial(_read_level, order), empty=KEEP, beside=items)
    rows.read_dates("date", "expires")
    rows.read("source", _read_source, empty=KEEP)
    rows.read("evidence", str, empty="", is_empty="".__eq__)
    today, later = timezone.localdate(), _("This day is still to come. The level counts from then.")
    for index, values in enumerate(rows.values):
        values.setdefault("source", Source.CONFIRMED.value)
        if values.get("date") and values["date"] > today:
            rows.flag(index, "date", later)


def _give_date(rows: Rows, options: Options) -> None:
    if not options.date:
        return
    day = dt.date.fromisoformat(options.date)
    if day > timezone.localdate():
        raise Refused(_("The date of the levels is still to come. Give the day on which they were assessed."))
    for values in rows.values:
        values["date"] = values.get("date") or day


def _read_people(rows: Rows, people: People) -> None:
    """By id or address where a row has one, and else by name."""
    rows.read("person", people.find, empty=KEEP, is_empty="".__eq__)
    if not (named := next((name for name in WHO[1:] if name in rows.columns), None)):
        return
    for index, values in rows.taken():
        name = rows.cell(index, "name") or " ".join(rows.cell(index, part) for part in WHO[2:]).strip()
        if "person" in values:
            if (namesakes := people.named(name)) and values["person"] not in namesakes:
                rows.reject(index, named, _("The id and the name belong to different people."))
        elif name:
            try:
                values["person"] = people.find(name)
            except Unreadable as error:
                rows.reject(index, named, str(error))


def _read_mode(cell: str) -> object:
    if key(cell) in DELETING:
        raise Unreadable(_("An import deletes nothing. To withdraw a level, give it as 0 with today's date."))
    return KEEP


def _read_level(order: int | None, cell: str, item: Competence | bool) -> int:
    """`item` is the row's competence, or else whether it has a tag."""
    if item is not True:
        return read_rating(cell, item or None, order)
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
        rows.reject(index, "person", _("Every row needs a person's id, email address or name."))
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
