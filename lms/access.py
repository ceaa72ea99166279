from typing import cast

from django.http import HttpRequest

from lms.models import Person


def me(request: HttpRequest) -> Person:
    """The signed-in person. Only public views can have an anonymous user."""
    return cast(Person, request.user)
