"""A provider's own file: read as any catalogue, but matched against its own offers alone."""

from dataclasses import replace
from functools import partial

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core.access import Actor, Role
from core.errors import Refused
from core.tables import Table
from lms.imports import Kind, Options, Plan, catalog
from lms.imports.catalog.columns import read_rows
from lms.imports.catalog.matching import Target, match_rows
from lms.imports.rows import Rows
from lms.offers.actions import provider_of, store_edits
from lms.offers.shelf import Shelf
from lms.offers.values import FIELDS, Values

# Whose offers they are is not the file's to say, and HR arranges courses.
UNREAD = ("provider", "organisation", "course", "position")


def plan(table: Table, options: Options, by: Actor) -> Plan:
    shelf = Shelf(provider_of(by))
    provider = shelf.provider
    rows = read_rows(table, replace(options, provider=provider.name), unread=UNREAD, ecf_only=True)
    drafts = {ident: shelf.draft(ident) for ident in shelf.published | shelf.submissions}
    known = [
        Target(draft.get("pk"), ident, draft["title"], draft["url"], provider.key)
        for ident, draft in drafts.items()
    ]
    shown = next(name for name in ("id", "title", "url") if name in rows.columns)
    edits = []
    for target, index in match_rows(rows, known).items():
        try:
            edit = shelf.edit(target.ident, _given(rows, index, drafts.get(target.ident, shelf.blank)))
        except Refused as refusal:
            rows.reject(index, shown, str(refusal))
        else:
            rows.count(new=bool(edit) and target.ident not in shelf, changed=edit)
            edits += [edit] if edit else []
            if rows.values[index].get("retired") and target.ident not in shelf:
                rows.flag(index, shown, _("It is retired and was never offered here, so it is not added."))
    waits = any(edit.needs_review and edit.changes for edit in edits)
    if waits:
        rows.remarks.append(_("New offers and changes reach learners once HR has approved them."))
    result_url = reverse("offers_submitted" if waits else "offers")
    return replace(rows.plan(partial(store_edits, shelf, edits)), result_url=result_url)


def _given(rows: Rows, index: int, draft: Values) -> Values:
    row = rows.values[index]
    given = {name: draft[name] for name in FIELDS if name in row} | rows.changes(index, draft, FIELDS)
    if "minutes" in row and (row["minutes"] != draft["minutes"] or "estimated" in row):
        given["minutes_estimated"] = bool(row["minutes"] and row.get("estimated"))
    if "competences" in row:
        given["rungs"] = row["competences"]
    tags = {"taught": "tags", "used": "uses"}
    return given | {name: list(row[column].values()) for name, column in tags.items() if column in row}


KIND = Kind(
    "offers",
    gettext_lazy("Offers"),
    plan,
    catalog.FIELDS,
    roles=(Role.PROVIDER,),
    headings=catalog.KIND.headings,
)
