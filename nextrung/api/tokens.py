"""Issuing, revoking and recognising tokens."""

import hashlib
import secrets
from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta

from django.db import DatabaseError, transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from core import audit
from core.access import SYSTEM, Actor, Role, ensure
from core.errors import Refused
from lms.models import Person
from nextrung.api.models import Token

# Lets a secret scanner recognise a token that has leaked.
PREFIX = "nxr_"
MAX_DAYS = 3650
# Noting every use would turn each read into a write.
USE_NOTED_EVERY = timedelta(minutes=5)


@transaction.atomic
def issue(person: Person, *, by: Actor, name: str = "API", days: int | None = None) -> str:
    """Returns the secret, which cannot be shown again. In the browser, people make only their own."""
    ensure(by is SYSTEM or by.pk == person.pk)
    if not Person.objects.able_to_sign_in().filter(pk=person.pk).exists():
        raise Refused(_("%(name)s can no longer sign in, so a token would not work.") % {"name": person})
    if not 1 <= len(name.strip()) <= 100 or not name.isprintable():
        raise Refused(_("Give the token a name of 1 to 100 characters."))
    if days is not None and not 1 <= days <= MAX_DAYS:
        raise Refused(_("A token can last from 1 to %(most)s days, or not expire.") % {"most": MAX_DAYS})
    secret = PREFIX + secrets.token_hex(24)
    token = Token.objects.create(
        person=person,
        name=name.strip(),
        digest=_digest(secret),
        ending=secret[-4:],
        expires_at=timezone.now() + timedelta(days=days) if days else None,
    )
    audit.record(by, "issued the API token", token, subject=person)
    return secret


@transaction.atomic
def revoke(token: Token, *, by: Actor) -> None:
    ensure(by.pk == token.person_id or by.has_role(Role.ADMIN))
    if Token.objects.filter(pk=token.pk, revoked_at=None).update(revoked_at=timezone.now()):
        audit.record(by, "revoked the API token", token, subject=token.person)


def revoke_for_leavers(people: Collection[int], by: Actor) -> None:
    """So that old tokens do not come back to life if the person does."""
    Token.objects.usable().filter(person__in=people).update(revoked_at=timezone.now())


def person_for(secret: str) -> Person | None:
    """Whose rights a secret carries now: nobody's if it has expired or was revoked, or if they have left."""
    able = Person.objects.able_to_sign_in()
    found = Token.objects.usable().filter(digest=_digest(secret)).values_list("pk", "person", "last_used_at")
    for pk, holder, last_used in found:
        person = able.filter(pk=holder).order_by("pk").first()
        now = timezone.now()
        if person and (last_used is None or now - last_used > USE_NOTED_EVERY):
            # A full disk must not stop reading.
            with suppress(DatabaseError):
                Token.objects.filter(pk=pk).update(last_used_at=now)
        return person
    return None


def presented(request: HttpRequest) -> str:
    """The secret in `Authorization: Bearer …`, or nothing."""
    scheme, _space, secret = request.headers.get("Authorization", "").strip().partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else ""


def _digest(secret: str) -> str:
    # A fast hash is enough: the secret is 192 random bits, not a word that could be guessed.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
