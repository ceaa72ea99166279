"""The columns of a catalogue file, and the values in them."""

from collections import Counter
from collections.abc import Collection
from decimal import Decimal

from django.utils.translation import gettext as _

from core.errors import Refused
from core.tables import Field, Table, Unreadable
from core.tables.cells import fold, is_blank
from core.tables.columns import key
from core.tables.durations import DurationColumn
from core.tables.numbers import decimal_mark, read_rating, read_whole, read_within
from core.tables.prices import Price, header_currency, read_currency, read_price
from core.tables.words import read_boolean, read_language, read_line, read_list, read_url, repair
from lms.imports.kinds import Options
from lms.imports.references import Competences, read_tags
from lms.imports.rows import KEEP, Rows
from lms.models import STYLES, Company, Course, LearningObject, Provider

OF_COURSE = "course content asset learning object training resource item program"
UNITS = (
    "in total approx estimated est seconds secs sec s minutes mins min hours hrs h days weeks months "
    "ms hh mm ss"
)

FIELDS = [
    Field("id", "identifier, ident, external id, urn, sku, code, slug, key", OF_COURSE),
    Field("title", "name, titel, titre, título, название, назва", OF_COURSE),
    Field("url", "link, web address, href, deep link, launch url, sso url, marketing url, ссылка", OF_COURSE),
    Field("provider", "vendor, supplier, platform, site, anbieter", f"{OF_COURSE} name"),
    Field(
        "minutes",
        "duration minutes, duration in minutes, duration seconds, duration in seconds, duration hours, "
        "duration in hours, total hours, hours, duration, content info, length, runtime, mins, seconds, "
        "time to complete, duration to complete, hours to complete, completion time, time required, "
        "weeks to complete, weeks, time, dauer, durée, duración, длительность",
        f"{OF_COURSE} {UNITS} video study",
    ),
    Field(
        "price",
        "cost, fee, price detail amount, current price, list price, preis, prix, precio, цена",
        f"{OF_COURSE} in usd eur gbp inr chf",
    ),
    Field("currency", "currency code, price detail currency", f"{OF_COURSE} price"),
    Field("rating", "ratings, stars, star rating", f"{OF_COURSE} avg average overall"),
    Field("language", "lang, locale, sprache, langue, idioma, язык", f"{OF_COURSE} code primary"),
    Field("difficulty", "difficulty level, level, skill level, instructional level", OF_COURSE),
    Field("released", "release, published, publish, publication", f"{OF_COURSE} date time timestamp at on"),
    Field("retired", "archived, discontinued", f"{OF_COURSE} is"),
    Field("competences", "competencies, competence, competency, rungs, marks", "ecf"),
    Field("tags", "tag, technologies", "taught teaches"),
    Field("uses", "used tags, tags used, uses tags"),
    Field("course", "part of, parent course, series"),
    Field("position", "part, order, sequence, position in course", "course no number"),
    *(Field(style, extras="score style") for style in STYLES),
    Field(
        "description", "summary, headline, about, overview, intro, what you will learn", f"{OF_COURSE} short"
    ),
    Field("estimated", "minutes estimated"),
    Field("proposed"),
    Field("kind"),
    Field(
        "skills",
        "skills covered, skills gained, skill gain, associated skills, skills you will gain, topics, topic, "
        "subjects, subject, category",
        f"{OF_COURSE} primary",
    ),
    # These are not stored, but say something about the fields above.
    Field(
        "organisation", "organization, institution, university, partner, offered by", f"{OF_COURSE} name s"
    ),
    Field(
        "effort",
        "hours per week, weekly hours, weekly effort, workload, commitment",
        f"{OF_COURSE} {UNITS} per week",
    ),
    Field("min_effort", "effort min"),
    Field("max_effort", "effort max"),
    Field("paid", extras="is"),
    Field("status", "active", "course content is"),
]
LIVE = ("active", "live", "published", "available", "current")
GONE = ("retired", "inactive", "archived", "discontinued", "removed", "unpublished")
URL_LENGTH = LearningObject._meta.get_field("url").max_length or 0
DIFFICULTY_LENGTH = LearningObject._meta.get_field("difficulty").max_length or 0


def read_rows(
    table: Table, options: Options, *, unread: Collection[str] = (), ecf_only: bool = False
) -> Rows:
    rows = Rows(table, options)
    _settle_columns(rows)
    for name in unread:
        rows.columns.pop(name, None)
    rows.require("title", "id", "url")
    _read_names(rows)
    _read_marks(rows, ecf_only)
    company = Company.current()
    unreadable = {
        "url": rows.read("url", lambda cell: read_line(read_url(cell), URL_LENGTH), empty="", lenient=True),
        "minutes": _read_durations(rows, company),
        "price": _read_prices(rows, company),
        **_read_descriptions(rows),
    }
    _reject_shifted(rows, unreadable)
    return rows


def _settle_columns(rows: Rows) -> None:
    columns, chosen = rows.columns, rows.options.mapping
    arranges_courses = "id" in columns and "position" in columns
    if "course" in columns and "title" not in columns and "course" not in chosen and not arranges_courses:
        columns["title"] = columns.pop("course")
    if "effort" in columns and "minutes" not in columns and "week" not in key(rows.header("effort")):
        columns["minutes"] = columns.pop("effort")
    if rows.options.provider or "provider" in columns:
        columns.pop("organisation", None)
    if "retired" in columns:
        columns.pop("status", None)
    split = key(rows.header("minutes")) == "minutes" and "hours" in map(key, rows.table.ignored)
    if split and "minutes" not in chosen and all(len(cell) < 3 for cell in rows.filled("minutes")):
        raise Refused(
            _("The file has both hours and minutes. Join them in one column, or map the one to use.")
        )


def _read_names(rows: Rows) -> None:
    rows.read_name("id", LearningObject, "ident")
    rows.read_name("title", LearningObject)
    rows.read_name("provider", Provider, "name")
    rows.read("organisation", _read_organisation, empty=KEEP, lenient=True)
    rows.read_name("course", Course, "title", empty="")
    rows.read("position", lambda cell: read_whole(cell, 0, 1_000_000), empty=KEEP)


def _read_organisation(cell: str) -> str:
    return read_line(", ".join(read_list(cell)) if cell.startswith("[") else cell, 200) or KEEP


def _read_marks(rows: Rows, ecf_only: bool) -> None:
    if "competences" in rows.columns:
        rows.read("competences", Competences(ecf_only=ecf_only).rungs, empty=frozenset())
    rows.read("tags", read_tags, empty={})
    rows.read("uses", read_tags, empty={})
    for style in STYLES:
        rows.read(style, lambda cell: float(read_within(cell, 1, 5)))
    rows.read("retired", lambda cell: read_boolean(cell, yes=GONE, no=LIVE), empty=False)
    rows.read("proposed", read_boolean, empty=False, lenient=True)


def _read_descriptions(rows: Rows) -> dict[str, list[int]]:
    """An odd value in these columns is no reason to lose a course."""
    rows.read("description", repair, empty="", is_empty="".__eq__)
    rows.read("skills", lambda cell: "; ".join(read_list(cell)), empty="", lenient=True)
    rows.read("kind", _read_kind, empty="", lenient=True)
    rows.read("status", lambda cell: not read_boolean(cell, yes=LIVE, no=GONE), empty=KEEP, lenient=True)
    for values in rows.values if "status" in rows.columns else ():
        if "status" in values:
            values["retired"] = values["status"]
    rows.read("difficulty", lambda cell: read_line(cell, DIFFICULTY_LENGTH), empty="", lenient=True)
    return {
        "rating": rows.read("rating", read_rating, lenient=True),
        "language": rows.read("language", read_language, empty="", lenient=True),
        "released": rows.read_dates("released", lenient=True),
    }


def _read_kind(cell: str) -> str:
    for value, label in LearningObject.Kind.choices:
        if fold(cell) in (value, fold(str(label))):
            return value
    raise Unreadable(_("The kinds are: %(kinds)s.") % {"kinds": ", ".join(LearningObject.Kind.values)})


def _decimal_mark(rows: Rows, name: str) -> str | None:
    """A column that does not show its decimal mark follows the file's other numbers."""
    others = (cell for other in ("minutes", "price", "rating", *STYLES) for cell in set(rows.filled(other)))
    if mark := decimal_mark(set(rows.filled(name))) or decimal_mark(others):
        return mark
    # Where commas part the cells, a comma within a number parts thousands.
    return "." if rows.table.separator == "," and not any("." in cell for cell in rows.filled(name)) else None


def _efforts(rows: Rows) -> list[str]:
    """Each row's hours a week."""
    if "min_effort" in rows.columns or "max_effort" in rows.columns:
        ranges = zip(rows.cells("min_effort"), rows.cells("max_effort"), strict=True)
        return ["-".join(end for end in ends if end and not is_blank(end)) for ends in ranges]
    return [cell or "" for cell in rows.cells("effort")]


def _read_durations(rows: Rows, company: Company) -> list[int]:
    if "minutes" not in rows.columns:
        return []
    efforts = _efforts(rows)
    column = DurationColumn.of(
        rows.header("minutes"),
        rows.filled("minutes"),
        hours_per_week=company.hours_per_week,
        mark=_decimal_mark(rows, "minutes"),
        unit=rows.options.duration_unit,
        has_effort=any(efforts),
    )
    rows.remarks += column.assumptions
    failed = rows.read("minutes", column.read, beside=efforts, lenient=True)
    rows.read("estimated", read_boolean, empty=False, lenient=True)
    rough = _("The study time is an estimate. A calendar span counts as %(hours)s hours a week.") % {
        "hours": company.hours_per_week
    }
    for index, values in enumerate(rows.values):
        if duration := values.get("minutes"):
            values["minutes"] = duration.minutes
            if duration.estimated:
                values["estimated"] = True
                rows.flag(index, "minutes", rough)
    return failed


def _read_prices(rows: Rows, company: Company) -> list[int]:
    try:
        default = read_currency(rows.options.currency) if rows.options.currency else ""
    except Unreadable as error:
        raise Refused(f"“{rows.options.currency}”: {error}") from None
    default = header_currency(rows.header("price")) or default
    mark = _decimal_mark(rows, "price")

    def read(cell: str, currency: str | None) -> Price:
        if not currency or is_blank(currency):
            return read_price(cell, mark, default)
        # An amount in an unknown currency must not pass for one in the company's.
        stated = read_currency(currency)
        price = read_price(cell, mark, stated)
        if price.currency != stated:
            raise Unreadable(_("The price and the currency column name different currencies."))
        return price

    failed = rows.read("price", read, beside=rows.cells("currency"), lenient=True)
    rows.read("currency", read_currency, empty="", lenient=True)
    rows.read("paid", lambda cell: read_boolean(cell, yes=["paid"], no=["free"]), lenient=True)
    for index in failed:
        rows.values[index].pop("currency", None)  # the stored amount stays, so its currency must
    bare = False
    for values in rows.values:
        if price := values.get("price"):
            values["price"] = price.amount
            if price.currency:
                values["currency"] = price.currency
            bare = bare or bool(price.amount and not price.currency)
        elif values.get("paid") is False:
            values["price"] = Decimal("0.00")
    if bare and "currency" not in rows.columns:
        rows.remarks.append(
            _("Prices without a currency count as %(code)s, unless you choose one for the import.")
            % {"code": company.currency}
        )
    return failed


def _reject_shifted(rows: Rows, unreadable: dict[str, list[int]]) -> None:
    """Several odd values in columns that are otherwise sound mean that cells have slipped sideways."""
    oddness: Counter[int] = Counter()
    first: dict[int, str] = {}
    for name, failed in unreadable.items():
        if failed and len(failed) * 2 <= len(rows.filled(name)):
            for index in failed:
                # A link column that holds no link at all is the surest sign.
                oddness[index] += 2 if name == "url" and "/" not in rows.cell(index, name) else 1
                first.setdefault(index, name)
    reason = _(
        "This row's values do not fit their columns. A separator is probably missing, or one too many."
    )
    for index, count in oddness.items():
        if count >= 3 or rows.table.numbers[index] in rows.table.uneven:
            rows.reject(index, first[index], reason)
