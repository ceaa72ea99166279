import secrets
from typing import Self, TypeVar

from core.access import Actor, Role
from core.stamps import Stamped, StampedQuerySet

# Names of the two stamps. Together they cover every input of a plan that is not the person's own.
CATALOGUE = "catalogue"
PROFILES = "profiles"

STYLES = ("activist", "reflector", "theorist", "pragmatist")

M = TypeVar("M", bound="SharedRecord")


def new_ident() -> str:
    # The letter keeps spreadsheets from reading it as a number.
    return f"n{secrets.token_hex(5)}"


def name_key(name: str) -> str:
    """What two spellings of one name have in common."""
    return " ".join(name.split()).casefold()


class SharedQuerySet(StampedQuerySet[M]):
    def visible_to(self, user: Actor) -> Self:
        return self if user.has_role(Role.EMPLOYEE) else self.none()


class SharedRecord(Stamped):
    """Something that every employee may read and HR may change."""

    stamp = CATALOGUE

    objects = SharedQuerySet.as_manager()

    class Meta:
        abstract = True

    def editable_by(self, user: Actor) -> bool:
        return user.has_role(Role.HR)
