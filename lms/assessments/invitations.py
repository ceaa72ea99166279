"""Letting a whole round in at once: people from a staff list have no password until they are invited."""

from smtplib import SMTPDataError, SMTPRecipientsRefused
from typing import Any

from django.conf import settings
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.core.mail import EmailMessage, get_connection
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from core import jobs
from core.access import Actor, Role, require
from core.errors import Refused
from core.models import Job
from lms.actions.invitations import invite
from lms.models import Person, Round


def locked_out(round: Round) -> QuerySet[Person]:
    """Who still owes a rating in the round, of themselves or of a report, and has no way to sign in."""
    if settings.OIDC_ISSUER or settings.DEMO or round.closed_on:
        return Person.objects.none()
    owes = Exists(round.assessments.filter(reviewed_on=None, person=OuterRef("pk")))
    return Person.objects.active().filter(
        owes | Exists(Person.objects.filter(owes, manager=OuterRef("pk"), is_active=True)),
        password__startswith=UNUSABLE_PASSWORD_PREFIX,
    )


@transaction.atomic
def invitations(round: Round, *, by: Actor) -> list[tuple[Person, str]]:
    """Each person with the path of their link, which is empty if they cannot be invited."""
    require(by, Role.HR)
    return [(person, _link(person, by)) for person in locked_out(round).order_by("name", "pk")]


def start_emailing(round: Round, site: str, *, by: Actor) -> Job:
    require(by, Role.HR)
    if not settings.SENDS_EMAIL:
        raise Refused(_("No mail server is set. Download the invitations instead."))
    return jobs.start(email_invitations, _("Emailing invitations"), by=by, pk=round.pk, site=site)


def email_invitations(job: Job, pk: int, site: str) -> dict[str, Any]:
    """A second run sends the links again, and any one of them works."""
    round, by, sent = Round.objects.get(pk=pk), jobs.actor_of(job), 0
    people = list(locked_out(round).order_by("pk"))
    try:
        with get_connection() as server:
            for done, person in enumerate(people):
                if path := _link(person, by):
                    sent += _send(person, round, site + path, server)
                jobs.report(job, done + 1, len(people))
    except OSError as problem:
        # Without the server's own words, which may hold an address.
        raise Refused(
            _("The mail server did not take the email (%(kind)s).") % {"kind": type(problem).__name__}
        ) from None
    summary = [_("Invitations sent: %(count)s.") % {"count": sent}]
    if missed := len(people) - sent:
        text = _("Not sent, for want of an address that works or because they are administrators: %(count)s.")
        summary.append(text % {"count": missed})
    return {"summary": " ".join(summary)}


def _link(person: Person, by: Actor) -> str:
    return invite(person, by=by) if person.email and person.editable_by(by) else ""


def _send(person: Person, round: Round, link: str, server: Any) -> bool:
    body = render_to_string(
        "lms/assessments/invitation.txt", {"person": person, "round": round, "link": link}
    )
    try:
        EmailMessage(_("Your invitation to Nextrung"), body, to=[str(person.email)], connection=server).send()
    except (SMTPRecipientsRefused, SMTPDataError, ValueError):
        return False
    return True
