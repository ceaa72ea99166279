"""What the OpenAPI description says of every operation."""

import re
from typing import Any

from drf_spectacular import openapi
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.utils import OpenApiParameter

from core.access import Role
from nextrung.api.frame.errors import CODES
from nextrung.api.frame.lists import Filters

ERROR = {
    "type": "object",
    "required": ["error"],
    "properties": {
        "error": {
            "type": "object",
            "required": ["code", "message", "fields"],
            "properties": {
                "code": {"type": "string", "enum": list(CODES.values())},
                "message": {"type": "string", "description": "The cause, for a person to read."},
                "fields": {
                    "type": "object",
                    "description": "What is wrong with each field, if the cause lies in fields.",
                    "additionalProperties": {"type": "array", "items": {"type": "string"}},
                },
            },
        }
    },
}
IF_MATCH = OpenApiParameter(
    "If-Match",
    str,
    "header",
    description="The ETag that was read. Answers 412 if the record has changed since.",
)


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = "nextrung.api.frame.policies.BearerToken"
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class Operation(openapi.AutoSchema):
    view: Any

    def get_override_parameters(self) -> list[Any]:
        edits = self.view.versioned and self.method in ("PUT", "PATCH", "DELETE")
        return [*super().get_override_parameters(), *[IF_MATCH] * edits]

    def get_filter_backends(self) -> list[Any]:
        has_filters = any(getattr(self.view, name, None) for name in ("filterset_class", "filterset_fields"))
        return [backend for backend in super().get_filter_backends() if has_filters or backend is not Filters]

    def get_operation(self, *args: Any, **kwargs: Any) -> Any:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            roles = self.view.roles_for(self.method)
            who = "anyone with a token" if set(roles) == set(Role) else ", ".join(roles)
            operation["description"] = f"{operation.get('description', '')}\n\nOpen to: {who}.".strip()
            content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
            operation["responses"]["4XX"] = {"description": "Refused.", "content": content}
            operation["responses"]["5XX"] = {"description": "The server failed.", "content": content}
        return operation


def without_inline_flags(part: dict[str, Any]) -> dict[str, Any]:
    """JSON Schema's patterns have none, and clients' generators stop at one."""
    if str(part.get("pattern")).startswith("(?i)"):
        letter = r"(?<!\\)[a-z]"
        part["pattern"] = re.sub(letter, lambda found: f"[{found[0]}{found[0].upper()}]", part["pattern"][4:])
    return part
