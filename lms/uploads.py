"""An import in the browser: a stored file is checked, corrected and checked again, then applied as a Job."""

import hashlib
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from core import jobs
from core.access import Actor, Role, require
from core.errors import Refused
from core.models import Job, Upload
from core.tables import Table, check_size
from lms import imports
from lms.imports import Options, Plan
from lms.models import ImportPreset

# A larger file is checked by a worker, so that the page does not hang.
CHECK_AT_ONCE_BYTES = 10 * 1024 * 1024
MAX_LISTED_ROWS = 5_000
# Not the provider: two providers' files can have one layout.
REMEMBERED = ("mapping", "encoding", "duration_unit", "date_order", "level_in_pair")


def receive(kind: str, file: UploadedFile, *, provider: str = "", by: Actor) -> Upload:
    require(by, *imports.KINDS[kind].roles)
    check_size(file.size or 0)
    return Upload.objects.create(
        owner_id=by.pk,
        name=(file.name or "")[:255],
        purpose=kind,
        options={"provider": provider},
        content=file.read(),
    )


def start_check(upload: Upload, *, by: Actor) -> Job | None:
    """Store `upload.options` with a report of what they would import: at once, or by the job returned."""
    if len(upload.content) <= CHECK_AT_ONCE_BYTES:
        _check(upload, by)
        return None
    return _start(check_job, _("Checking %(file)s"), upload, by, options=upload.options)


def start_import(upload: Upload, *, skip_rejected: bool, by: Actor) -> Job:
    # The job gets the options that were previewed, whatever is changed after this click.
    options = upload.options | {"skip_rejected": skip_rejected}
    return _start(import_job, _("Importing %(file)s"), upload, by, options=options)


def check_job(job: Job, upload_id: int, options: dict[str, Any]) -> None:
    jobs.report(job, 1, 3, _("Reading the file…"))
    upload = _stored(upload_id)
    upload.options = options
    _check(upload, jobs.actor_of(job))


def import_job(job: Job, upload_id: int, options: dict[str, Any]) -> None:
    upload = _stored(upload_id)
    if upload.report.get("applied"):
        return
    chosen = Options(**options)
    jobs.report(job, 1, 5, _("Reading the file…"))
    parsed = imports.parse(upload.purpose, bytes(upload.content), chosen)
    jobs.report(job, 2, 5, _("Checking and storing the rows…"))
    with transaction.atomic():
        # A double click starts two jobs, and two workers may both have come this far.
        waiting = Upload.objects.select_for_update().filter(pk=upload_id).values_list("report", flat=True)
        if any(report.get("applied") for report in waiting):
            return
        plan = imports.apply_import(
            upload.purpose, parsed, chosen, by=jobs.actor_of(job), file_name=upload.name
        )
        if layout := upload.report.get("layout"):
            remembered = {name: options[name] for name in REMEMBERED if options.get(name)}
            ImportPreset.objects.update_or_create(layout=layout, defaults={"options": remembered})
        Upload.objects.filter(pk=upload_id).update(
            content=b"", report=_describe(plan, upload.purpose) | {"applied": True}
        )


def _start(handler: Any, title: str, upload: Upload, by: Actor, **params: Any) -> Job:
    page = reverse("import_preview", args=[upload.pk])
    return jobs.start(
        handler, title % {"file": upload.name}, by=by, next_url=page, upload_id=upload.pk, **params
    )


def _stored(upload_id: int) -> Upload:
    if upload := Upload.objects.filter(pk=upload_id).first():
        return upload
    raise Refused(_("The uploaded file is no longer kept. Upload it again."))


def _check(upload: Upload, by: Actor) -> None:
    content, options = bytes(upload.content), Options(**upload.options)
    report: dict[str, Any] = {"layout": upload.report.get("layout")}
    if not upload.report:
        # Only tables have a layout.
        report["layout"] = _layout(upload, content) if imports.KINDS[upload.purpose].fields else None
        preset = ImportPreset.objects.filter(layout=report["layout"]).first()
        if preset and preset.options:
            options, report["remembered"] = replace(options, **preset.options), True
    try:
        parsed = imports.parse(upload.purpose, content, options)
        if isinstance(parsed, Table):
            report |= {"header": parsed.header, "mapping": parsed.mapping, "sheets": parsed.sheets}
        report |= _describe(imports.plan_import(upload.purpose, parsed, options, by=by), upload.purpose)
    except Refused as refusal:
        report["refusal"] = str(refusal)
    # Not once it has been applied, which empties it.
    Upload.objects.filter(pk=upload.pk).exclude(report__has_key="applied").update(
        options=asdict(options), report=report
    )


def _layout(upload: Upload, content: bytes) -> str | None:
    """The same for files with one header, unless one is in Unicode and the other in a code page."""
    kind = upload.purpose
    # An outsider's corrections are remembered for them alone.
    scope = (kind, upload.owner_id) if upload.owner.has_role(Role.PROVIDER) else kind
    # Latin-1 reads any bytes, so a file whose encoding the user had to name is known again too.
    for encoding in ("", "latin-1"):
        with suppress(Refused):
            if isinstance(table := imports.parse(kind, content, Options(encoding=encoding)), Table):
                header = "\n".join(table.header).encode("ascii", "replace")
                return hashlib.sha256(
                    repr((scope, table.encoding.startswith("utf"), header)).encode()
                ).hexdigest()
    return None


def _describe(plan: Plan, purpose: str) -> dict[str, Any]:
    kind = imports.KINDS[purpose]
    # A kind lists its main fields first, which keeps them in view in a wide file.
    places = {field.name: place for place, field in enumerate(kind.fields)}
    shown = sorted(plan.sample[0] if plan.sample else (), key=lambda name: places.get(name, len(places)))
    return {
        "counts": plan.counts,
        "rejected": [asdict(row) for row in plan.rejected[:MAX_LISTED_ROWS]],
        "notes": [_group(rows) for rows in (*plan.flags_by_reason().values(), plan.repeats) if rows][:20],
        "remarks": plan.remarks,
        "warnings": plan.warnings,
        "changes_anything": plan.changes_anything,
        "result_url": plan.result_url,
        "asks": plan.asks,
        "ignored": plan.ignored,
        "encoding": plan.encoding,
        "sample_header": [kind.heading(name) for name in shown],
        "sample": [[row[name] for name in shown] for row in plan.sample],
    }


def _group(notes: list[imports.Note]) -> dict[str, Any]:
    return {"reason": notes[0].reason, "count": len(notes), "rows": [note.row for note in notes[:8]]}
