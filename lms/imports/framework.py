"""A framework from Moodle CSV or CASE JSON. A file is the whole framework, so what it lacks is retired."""

import re
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from core.access import Actor, Role
from core.errors import Refused
from core.tables import delimited
from core.tables.limits import check_unread
from core.tables.reading import ZIP
from lms.frameworks import case, moodle, storing
from lms.frameworks.outline import Outline, as_uuid
from lms.frameworks.reading import Reading
from lms.imports.kinds import Kind, Options
from lms.imports.plans import Plan
from lms.models import Framework, Requirement, name_key

MAX_MEGABYTES = 100
SAMPLE_ROWS = 8
JSON_START = re.compile(r'\s*(?:\{|\[\s*[\[\]{"\d])')


class FrameworkKind(Kind):
    def parse(self, data: bytes, options: Options) -> Reading:
        if len(data) > MAX_MEGABYTES << 20:
            raise Refused(_("The file is larger than the limit of %(most)s MB.") % {"most": MAX_MEGABYTES})
        check_unread(data)
        if data.startswith(ZIP):
            return moodle.read_workbook(data)
        text, encoding = delimited.decode(data, options.encoding)
        reader = case if JSON_START.match(text) or '"CFDocument":' in text else moodle
        return replace(reader.read_text(text), encoding=encoding)


def plan(reading: Reading, options: Options, by: Actor) -> Plan:
    outline = reading.outline
    planned = Plan(
        write=lambda: None,
        rejected=sorted(reading.rejected, key=lambda row: row.row),
        repeats=reading.repeats,
        flags=reading.flags,
        remarks=reading.remarks,
        encoding=reading.encoding,
        sample=[
            {"code": node.code, "statement": node.text, "parent": node.parent or ""}
            for node in outline.nodes[:SAMPLE_ROWS]
        ],
    )
    if reading.rejected and not outline.nodes:
        return planned
    # A rejected row may be a stored competence, so a faulty file retires none.
    revision = storing.revise(outline, into=stored_as(outline), by=by, retire=not reading.rejected)

    def write() -> None:
        planned.result_url = storing.write(revision, by=by).get_absolute_url()

    planned.write, planned.changes_more = write, revision.changes_anything
    planned.created, planned.updated, planned.unchanged = (
        revision.counts[outcome] for outcome in ("created", "updated", "unchanged")
    )
    planned.remarks = [_destination(revision), *planned.remarks]
    planned.warnings = _retirements(revision)
    return planned


def stored_as(outline: Outline) -> Framework | None:
    """The framework that this is a version of."""
    frameworks = list(Framework.objects.order_by("pk"))
    if outline.ident:
        frameworks = [f for f in frameworks if as_uuid(f.ident or f.slug) == as_uuid(outline.ident)]
    if named := [each for each in frameworks if name_key(each.name) == name_key(outline.name)]:
        return named[0]
    # Two Moodle sites may both call a framework "1", so under another name the content has to agree too.
    statements = {node.text for node in outline.nodes}
    for framework in frameworks if outline.ident else ():
        shared = statements.intersection(framework.competences.values_list("name", flat=True))
        if framework.ident == as_uuid(outline.ident) or 2 * len(shared) >= len(statements):
            return framework
    return None


def _destination(revision: storing.Revision) -> str:
    name, stored = revision.outline.name, revision.framework
    slug = stored.slug if stored else storing.free_slug(name)
    if stored is None:
        text = _("“%(name)s” is a new framework, with the short name %(slug)s.")
    elif stored.name != name:
        text = _("The framework with the short name %(slug)s is renamed to “%(name)s”.")
    else:
        text = _("“%(name)s” is the stored framework with the short name %(slug)s.")
    return text % {"name": name, "slug": slug}


def _retirements(revision: storing.Revision) -> list[str]:
    if not (count := len(revision.retiring)):
        return []
    text = ngettext(
        "%(count)s competence is not in the file, so importing retires it: %(codes)s. People's records stay.",
        "%(count)s competences are not in the file, so importing retires them: %(codes)s. "
        "People's records stay.",
        count,
    )
    codes = ", ".join(each.code for each in revision.retiring[:5]) + (", …" if count > 5 else "")
    warnings = [text % {"count": f"{count:,}", "codes": codes}]
    retiring = {competence.pk for competence in revision.retiring}
    asked = Requirement.objects.filter(competence__framework=revision.framework, profile__retired=False)
    if roles := sorted(
        {role for role, pk in asked.values_list("profile__name", "competence") if pk in retiring}
    ):
        warnings.append(_("These roles still ask for them: %(roles)s.") % {"roles": ", ".join(roles)})
    return warnings


KIND = FrameworkKind(
    "framework",
    gettext_lazy("A framework (Moodle CSV or CASE JSON)"),
    plan,
    roles=(Role.TEACHER,),
    result_page="frameworks",
)
