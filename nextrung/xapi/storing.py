"""Taking a batch of statements: all of it or nothing, and each only once."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from core.access import Role
from core.errors import NotAllowed, Refused
from lms.completions import recording
from lms.models import Person, ReportedCompletion
from nextrung.xapi.models import Statement
from nextrung.xapi.reading import Said


class Conflict(Refused):
    """A known id with other content."""


@transaction.atomic
def store(batch: Sequence[Said], *, by: Person) -> None:
    ids = [said.id for said in batch]
    if len(set(ids)) < len(ids):
        raise Refused(_("Two statements in this batch have the same id."))
    recording.lock()
    known = Statement.objects.in_bulk(ids)
    for said in batch:
        if said.id in known and known[said.id].digest != said.digest:
            raise Conflict(_("A different statement with the id %(id)s came earlier.") % {"id": said.id})
    new, origin = [said for said in batch if said.id not in known], _origin(by)
    rows = {said.id: Statement(said.id, said.digest, origin, said.voids) for said in new}
    Statement.objects.bulk_create(rows.values())
    # Voids first, so that a batch can replace a statement.
    for target in Statement.objects.filter(pk__in=[said.voids for said in new if said.voids]):
        _void(target, by)
    voided = set(
        Statement.objects.filter(voids__in=rows, origin__in=("", origin)).values_list("voids", flat=True)
    )
    live = {said.id: said.report for said in new if said.report and said.id not in voided}
    if live:
        for ident, report in zip(live, recording.receive(list(live.values()), by=by), strict=True):
            rows[ident].report = report
        Statement.objects.bulk_update([rows[ident] for ident in live], ["report"])


def _origin(by: Person) -> str:
    if by.has_role(Role.HR):
        return ""
    return f"provider {by.provider_id}" if by.provider_id else f"person {by.pk}"


def _void(target: Statement, by: Person) -> None:
    if _origin(by) not in ("", target.origin):
        raise NotAllowed(_("Only its sender or HR can void a statement."))
    if target.voids:
        raise Refused(_("A voiding statement cannot be voided."))
    Statement.objects.filter(pk=target.pk).update(report=None)
    if unbacked := ReportedCompletion.objects.filter(pk=target.report_id or 0, statements=None).first():
        recording.withdraw(unbacked, by=by)
