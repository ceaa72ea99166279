"""A table of completions, such as the activity report of an LMS or a course provider."""

from functools import partial

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from core.access import Actor
from core.errors import Refused
from core.tables import Table
from core.tables.words import WEB_LINK
from lms.completions import recording
from lms.completions.columns import DATE, FIELDS, read_rows
from lms.completions.models import ReportedCompletion
from lms.imports.kinds import Kind, Options
from lms.imports.levels.names import People
from lms.imports.plans import Plan
from lms.imports.references import find_person
from lms.imports.rows import Rows, Values
from lms.models import Provider, name_key

NamedBy = ReportedCompletion.NamedBy

# All are recorded in one transaction, for which other writers wait.
MAX_NEW = 20_000


def plan(table: Table, options: Options, by: Actor) -> Plan:
    rows = read_rows(table, options)
    reports = _reports(rows, options)
    recording.prepare(list(reports.values()), by=by)
    last = rows.last_of(((index, report.digest) for index, report in reports.items()), _who(rows))
    stored = recording.stored_like(list(reports.values()))
    new = {index: reports[index] for digest, index in last.items() if digest not in stored}
    if len(new) > MAX_NEW:
        raise Refused(
            gettext("The file has %(count)s new completions. Split it into files of at most %(most)s.")
            % {"count": f"{len(new):,}", "most": f"{MAX_NEW:,}"}
        )
    for index, _values in rows.taken():
        rows.count(new=index in new, changed=False)
    if unfinished := sum(not values["done"] for _index, values in rows.taken()):
        text = ngettext(
            "%(count)s row is not a completion, and changes nothing.",
            "%(count)s rows are not completions, and change nothing.",
            unfinished,
        )
        rows.remarks.append(text % {"count": f"{unfinished:,}"})
    unmatched = sum(_flag(rows, index, report) for index, report in new.items())
    result = rows.plan(partial(recording.store, list(new.values())))
    if unmatched:
        text = ngettext(
            "%(count)s completion matches no person or no learning object. It waits under Completions.",
            "%(count)s completions match no person or no learning object. They wait under Completions.",
            unmatched,
        )
        result.warnings.append(text % {"count": f"{unmatched:,}"})
    return result


def _reports(rows: Rows, options: Options) -> dict[int, ReportedCompletion]:
    providers = dict(Provider.objects.values_list("key", "pk"))
    if options.provider and name_key(options.provider) not in providers:
        raise Refused(gettext("There is no provider “%(name)s”.") % {"name": options.provider})
    people, reports = People(), {}
    for index, values in list(rows.taken()):
        if not values["done"]:
            continue
        name = values.get("name") or " ".join(filter(None, map(values.get, ("first_name", "last_name"))))
        named_by, learner = _learner(values, name, people)
        ident = values.get("object", "")
        report = ReportedCompletion(
            source=ReportedCompletion.Source.FILE,
            provider_id=providers.get(name_key(values.get("provider", "")))
            or providers.get(name_key(options.provider)),
            date=values.get(DATE),  # type: ignore[misc]  # `prepare` fills it in
            named_by=named_by,
            learner=learner,
            learner_name=name[:200],
            link=values.get("url") or (ident if WEB_LINK.fullmatch(ident) else ""),
            ident=ident,
            title=values.get("title", ""),
        )
        if not learner:
            rows.reject(index, _who(rows), gettext("The row does not say who completed it."))
        elif not report.activity:
            rows.reject(index, _what(rows), gettext("The row does not say what was completed."))
        else:
            reports[index] = report
    return reports


def _learner(values: Values, name: str, people: People) -> tuple[str, str]:
    """The address counts most, since an id may be the other system's own."""
    email, ident = values.get("email", "").lower().removeprefix("mailto:"), values.get("person", "")
    by_ident = find_person(ident, people.by_ident, people.by_email)
    if email and (email in people.by_email or by_ident not in people.named(name)):
        return NamedBy.ADDRESS, email
    return (NamedBy.ACCOUNT, ident) if ident else (NamedBy.NAME, name)


def _flag(rows: Rows, index: int, report: ReportedCompletion) -> bool:
    """Whether the report will wait."""
    if not rows.values[index].get(DATE):
        rows.flag(index, DATE, gettext("It has no date, so today's is used."))
    if report.state != report.State.WAITING:
        rows.flag(index, "", gettext("HR has chosen to ignore this learner or activity."))
        return False
    if not report.person_id:
        rows.flag(index, _who(rows), gettext("This matches nobody, or several people."))
    if not report.learning_object_id:
        rows.flag(index, _what(rows), gettext("This matches no learning object, or several."))
    return not recording.is_ready(report)


def _who(rows: Rows) -> str:
    return next(name for name in ("email", "person", "name", "last_name") if name in rows.columns)


def _what(rows: Rows) -> str:
    return next(name for name in ("title", "object", "url") if name in rows.columns)


KIND = Kind("completions", _("Completed learning"), plan, FIELDS)
