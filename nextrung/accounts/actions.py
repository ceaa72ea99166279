"""Changes to how a person signs in."""

from typing import Any

from allauth.mfa import signals
from allauth.mfa.models import Authenticator
from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from core import audit
from core.access import Actor, Role, require
from core.errors import Refused
from lms.models import Person
from nextrung.accounts.models import SignOnLink


def has_two_step(person: Person) -> bool:
    return bool(Authenticator.objects.filter(user=person, type=Authenticator.Type.TOTP).exists())


def has_password(person: Person) -> bool:
    return settings.PASSWORD_SIGN_IN and person.has_usable_password()


@transaction.atomic
def reset_two_step(person: Person, *, by: Actor) -> None:
    """Not for HR, who can already make a password link: together the two open any account."""
    require(by, Role.ADMIN)
    if by.pk == person.pk:
        raise Refused(_("Turn off your own two-step sign-in under Account."))
    if not Authenticator.objects.filter(user=person).delete()[0]:
        raise Refused(_("%(name)s does not use two-step sign-in.") % {"name": person})
    audit.record(by, "reset two-step sign-in for", person)


@transaction.atomic
def unlink_sign_on(person: Person, *, by: Actor) -> None:
    require(by, Role.ADMIN)
    if not SignOnLink.objects.filter(person=person).delete()[0]:
        raise Refused(_("%(name)s has not used single sign-on.") % {"name": person})
    audit.record(by, "unlinked single sign-on for", person)


def audit_two_step_changes() -> None:
    signals.authenticator_added.connect(_audit)
    signals.authenticator_removed.connect(_audit)
    signals.authenticator_reset.connect(_audit)


def _audit(signal: Any, user: Person, authenticator: Authenticator, **kwargs: Any) -> None:
    if signal is signals.authenticator_reset:
        audit.record(user, "made new recovery codes for", user)
    elif authenticator.type == Authenticator.Type.TOTP:
        added = signal is signals.authenticator_added
        audit.record(
            user, "turned on two-step sign-in for" if added else "turned off two-step sign-in for", user
        )
