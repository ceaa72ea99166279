from core.errors import Refused


class Invalid(Refused):
    """A refusal with one of SCIM's own error types."""

    def __init__(self, message: str, scim_type: str = "invalidValue") -> None:
        super().__init__(message)
        self.scim_type = scim_type
        self.status = 409 if scim_type == "uniqueness" else 400
