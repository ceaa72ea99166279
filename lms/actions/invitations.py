"""Links that let a person choose a password, with no mail server."""

from django.conf import settings
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from core import audit
from core.access import Actor, ensure
from core.errors import Refused
from lms.models import Person

# A token covers the person's address and password, so it stops working once either changes.
_tokens = PasswordResetTokenGenerator()


@transaction.atomic
def invite(person: Person, *, by: Actor) -> str:
    """The path of a link that works once, for a week."""
    ensure(person.editable_by(by))
    if not person.is_active:
        raise Refused(_("%(name)s is not active, and so cannot sign in.") % {"name": person})
    if not person.email:
        raise Refused(_("%(name)s needs an email address to sign in with.") % {"name": person})
    audit.record(by, "invited", person)
    return reverse("accept_invitation", args=[person.pk, _tokens.make_token(person)])


def invited_person(pk: int, token: str) -> Person | None:
    person = Person.objects.able_to_sign_in().filter(pk=pk).first()
    return person if _tokens.check_token(person, token) else None


def full_address(request: HttpRequest, path: str) -> str:
    return settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)
