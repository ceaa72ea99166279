"""Which person an OpenID provider's answer stands for."""

from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from core import audit
from core.errors import Refused
from lms.models import Person
from nextrung.accounts.models import SignOnLink


@transaction.atomic
def person_for(id_token: dict[str, Any], userinfo: dict[str, Any]) -> Person:
    """The address decides, at every sign-in, so nothing outlives HR's change of an address."""
    subject = id_token.get("sub")
    if not subject or userinfo.get("sub", subject) != subject:
        raise Refused(_("The provider’s answer did not say clearly who you are. Tell your administrator."))
    email = _verified_address(id_token, userinfo)
    person = Person.objects.select_for_update().filter(email=email).first()
    if person is None:
        raise Refused(
            _("Nobody in Nextrung has the address %(email)s. Ask HR to add you, or to correct your address.")
            % {"email": email}
        )
    if not Person.objects.able_to_sign_in().filter(pk=person.pk).exists():
        raise Refused(_("Your account has been deactivated. If that is a mistake, ask HR."))
    _link(person, str(id_token["iss"]), str(subject))
    return person


def _verified_address(*sources: dict[str, Any]) -> str:
    """Providers put the two claims in the ID token, in the user information, or in both."""
    named = [claims for claims in sources if claims.get("email") and isinstance(claims["email"], str)]
    if not named or not named[0]["email"].isprintable():
        raise Refused(_("The provider sent no email address for you. Tell your administrator."))
    email = _lowered(named[0]["email"])
    verdicts = {
        str(claims["email_verified"]).lower()
        for claims in named
        if "email_verified" in claims and _lowered(claims["email"]) == email
    }
    if verdicts == {"true"} or (not verdicts and settings.OIDC_TRUST_EMAIL):
        return email
    if verdicts:
        problem = _("The provider has not verified the address %(email)s. Verify it there, then try again.")
    else:
        problem = _("The provider does not say whether %(email)s is verified. Tell your administrator.")
    raise Refused(problem % {"email": email})


def _lowered(email: str) -> str:
    # Only ASCII: the Kelvin sign, for one, would become a "k" and so someone else's address.
    return "".join(letter.lower() if letter.isascii() else letter for letter in email.strip())


def _link(person: Person, issuer: str, subject: str) -> None:
    same_address = {"issuer": issuer, "email": person.email}
    link = SignOnLink.objects.filter(person=person, **same_address).first()
    if link is None:
        SignOnLink.objects.update_or_create(person=person, defaults={"subject": subject, **same_address})
        audit.record(person, "linked single sign-on for", person)
    elif link.subject != subject:
        raise Refused(
            _(
                "Another account at the provider has signed in with %(email)s before. "
                "If the address is yours, ask an administrator to unlink that account."
            )
            % {"email": person.email}
        )
