"""The schema of an answer that is a file."""

from drf_spectacular.types import OpenApiTypes

# For `extend_schema(responses=…)`.
FILE = {(200, "*/*"): OpenApiTypes.ANY}
