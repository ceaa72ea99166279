"""One-time links: to create the first administrator, and to replace a forgotten password."""

from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core import signing
from django.urls import reverse

from lms.models import Person

_SALT = "nextrung.first-start"
_VALID_SECONDS = 24 * 3600
_RESET_SALT = "nextrung.password-reset"
_RESET_SECONDS = 3600

# A token covers the person's address and password. Its own salt keeps it from passing as a week's invitation.
_reset_tokens = PasswordResetTokenGenerator()
_reset_tokens.key_salt = _RESET_SALT


def first_start_path() -> str | None:
    if has_administrator():
        return None
    return reverse("first_start", args=[signing.TimestampSigner(salt=_SALT).sign("admin")])


def opens_first_start(token: str) -> bool:
    try:
        signing.TimestampSigner(salt=_SALT).unsign(token, max_age=_VALID_SECONDS)
    except signing.BadSignature:
        return False
    return not has_administrator()


def has_administrator() -> bool:
    return Person.objects.filter(is_superuser=True, is_active=True).exists()


def reset_path(person: Person) -> str:
    token = signing.TimestampSigner(salt=_RESET_SALT).sign(_reset_tokens.make_token(person))
    return reverse("reset_password", args=[person.pk, token])


def resetting_person(pk: int, signed: str) -> Person | None:
    try:
        token = signing.TimestampSigner(salt=_RESET_SALT).unsign(signed, max_age=_RESET_SECONDS)
    except signing.BadSignature:
        return None
    person = Person.objects.able_to_sign_in().filter(pk=pk).first()
    return person if _reset_tokens.check_token(person, token) else None
