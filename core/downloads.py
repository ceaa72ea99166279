"""Answers that are files."""

from pathlib import PurePath

from django.http import HttpResponse
from django.utils.http import content_disposition_header

TABLE_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_TYPES = TABLE_TYPES | {"ics": "text/calendar; charset=utf-8", "json": "application/json"}


def attachment(content: bytes | str, name: str, content_type: str = "") -> HttpResponse:
    """Without `content_type`, the name's extension decides."""
    return HttpResponse(
        content,
        content_type or _TYPES[PurePath(name).suffix[1:]],
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )
