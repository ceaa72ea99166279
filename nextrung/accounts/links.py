"""The one-time link that creates the first administrator."""

from django.core import signing
from django.urls import reverse

from lms.models import Person

_SALT = "nextrung.first-start"
_VALID_SECONDS = 24 * 3600


def first_start_path() -> str | None:
    if _has_administrator():
        return None
    return reverse("first_start", args=[signing.TimestampSigner(salt=_SALT).sign("admin")])


def opens_first_start(token: str) -> bool:
    try:
        signing.TimestampSigner(salt=_SALT).unsign(token, max_age=_VALID_SECONDS)
    except signing.BadSignature:
        return False
    return not _has_administrator()


def _has_administrator() -> bool:
    return Person.objects.filter(is_superuser=True, is_active=True).exists()
