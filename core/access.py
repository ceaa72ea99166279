"""Roles, and the rule that every view must carry."""

from collections.abc import Callable
from enum import StrEnum
from functools import wraps
from typing import Any, Protocol, TypeVar, cast

from django.http import HttpRequest
from django.utils.translation import gettext as _

from core.errors import NotAllowed

View = TypeVar("View", bound=Callable[..., Any])


class Role(StrEnum):
    EMPLOYEE = "employee"
    MANAGER = "manager"
    HR = "hr"
    TEACHER = "teacher"
    PROVIDER = "provider"
    ADMIN = "admin"


class Actor(Protocol):
    """Whoever does something: a person, or SYSTEM."""

    @property
    def pk(self) -> Any: ...

    def has_role(self, *roles: Role) -> bool: ...


class _System:
    pk = None

    def has_role(self, *roles: Role) -> bool:
        return True


# Commands and scheduled work: whoever can run them can read the database anyway.
SYSTEM: Actor = _System()


def ensure(allowed: bool) -> None:
    if not allowed:
        raise NotAllowed(_("You do not have the right to do this."))


def require(by: Actor, *roles: Role) -> None:
    ensure(by.has_role(*roles))


def allow(*roles: Role) -> Callable[[View], View]:
    """Open a view to these roles. Which rows it shows is still up to `visible_to`."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            require(actor(request), *roles)
            return view(request, *args, **kwargs)

        return cast(View, guarded)

    return decorate


def actor(request: HttpRequest) -> Actor:
    return cast(Actor, request.user)
