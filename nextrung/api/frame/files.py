"""Answers that are files."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes

# For `extend_schema(responses=…)`.
FILE = {(200, "*/*"): OpenApiTypes.ANY}


def attachment(content: bytes, name: str, content_type: str) -> HttpResponse:
    disposition = content_disposition_header(True, name)
    return HttpResponse(content, content_type=content_type, headers={"Content-Disposition": disposition})
