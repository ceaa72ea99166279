"""What this server says of itself."""

from typing import Any

from nextrung.scim.changes import ENTERPRISE, USER

CORE = "urn:ietf:params:scim:schemas:core:2.0"
MAX_RESULTS = 200


def _attribute(name: str, *parts: dict[str, Any], **traits: Any) -> dict[str, Any]:
    return {
        "name": name,
        "type": "complex" if parts else "string",
        "multiValued": False,
        "required": False,
        "caseExact": False,
        "mutability": "readWrite",
        "returned": "default",
        "uniqueness": "none",
        **({"subAttributes": list(parts)} if parts else {}),
        **traits,
    }


CONFIG = {
    "schemas": [f"{CORE}:ServiceProviderConfig"],
    "patch": {"supported": True},
    "bulk": {"supported": False, "maxOperations": 0, "maxPayloadSize": 0},
    "filter": {"supported": True, "maxResults": MAX_RESULTS},
    "changePassword": {"supported": False},
    "sort": {"supported": False},
    "etag": {"supported": False},
    "authenticationSchemes": [
        {
            "type": "oauthbearertoken",
            "name": "API token",
            "description": "The token of an HR manager or an administrator, sent as a Bearer token.",
        }
    ],
    "meta": {"resourceType": "ServiceProviderConfig"},
}

RESOURCE_TYPES = [
    {
        "schemas": [f"{CORE}:ResourceType"],
        "id": "User",
        "name": "User",
        "endpoint": "/Users",
        "schema": USER,
        "schemaExtensions": [{"schema": ENTERPRISE, "required": False}],
        "meta": {"resourceType": "ResourceType"},
    }
]

_USER = [
    _attribute("userName", required=True, uniqueness="server"),
    _attribute("displayName"),
    _attribute("name", *map(_attribute, ("formatted", "givenName", "familyName"))),
    _attribute(
        "emails",
        _attribute("value"),
        _attribute("type", canonicalValues=["work"]),
        _attribute("primary", type="boolean"),
        multiValued=True,
    ),
    _attribute("active", type="boolean"),
]
_ENTERPRISE = [
    _attribute("employeeNumber", caseExact=True, uniqueness="server"),
    _attribute("department"),
    _attribute("manager", _attribute("value")),
]
SCHEMAS = [
    {
        "schemas": [f"{CORE}:Schema"],
        "id": ident,
        "name": name,
        "attributes": attributes,
        "meta": {"resourceType": "Schema"},
    }
    for ident, name, attributes in ((USER, "User", _USER), (ENTERPRISE, "EnterpriseUser", _ENTERPRISE))
]
