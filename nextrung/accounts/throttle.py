"""Limits on guessing.

allauth counts in the cache, which without Redis is each process's own and forgets under pressure.
These count in the database, so they hold across processes, machines and restarts.
"""

from dataclasses import dataclass
from datetime import timedelta

from allauth.core.internal.ratelimit import get_ip
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from nextrung.accounts.models import Attempt

TOO_MANY = _("Too many attempts. Wait a few minutes, then try again.")


@dataclass(frozen=True)
class Limit:
    name: str
    tries: int
    minutes: int

    def digest(self, key: object) -> str:
        return salted_hmac(f"nextrung.throttle.{self.name}", str(key), algorithm="sha256").hexdigest()


PASSWORDS_FOR_ADDRESS = Limit("password", 5, 5)
# Generous: a whole office may share one network address.
PASSWORDS_FROM_CLIENT = Limit("password-client", 100, 5)
CODES_FOR_PERSON = Limit("code", 5, 10)
USES_OF_CODE = Limit("code-use", 1, 2)
RESETS_FOR_ADDRESS = Limit("reset", 3, 60)
RESETS_FROM_CLIENT = Limit("reset-client", 20, 10)


def client_of(request: HttpRequest) -> str:
    """The network address; for IPv6 the whole network."""
    return str(get_ip(request))


def take(*limits: tuple[Limit, object]) -> list[int]:
    """Count a try against each limit and key. Empty if one is used up: a refused try counts for none.

    Call it outside a transaction. It writes before it counts, so simultaneous tries see each other.
    """
    now = timezone.now()
    Attempt.objects.filter(expires_at__lte=now).delete()
    taken = []
    for limit, key in limits:
        digest = limit.digest(key)
        taken.append(
            Attempt.objects.create(digest=digest, expires_at=now + timedelta(minutes=limit.minutes)).pk
        )
        if Attempt.objects.filter(digest=digest).count() > limit.tries:
            give_back(taken)
            return []
    return taken


def give_back(taken: list[int]) -> None:
    Attempt.objects.filter(pk__in=taken).delete()


def clear(limit: Limit, key: object) -> None:
    Attempt.objects.filter(digest=limit.digest(key)).delete()
