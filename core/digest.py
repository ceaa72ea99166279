"""One email a day with a person's unread notices."""

import logging
from contextlib import closing
from datetime import timedelta
from smtplib import SMTPDataError, SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.models import Mailbox, Notice

FROM_HOUR = 7
# Setting up a mail server must not send everything that was ever said.
NEWS_FOR = timedelta(days=7)
MAX_LISTED = 20
# The rest wait for the next run, so that jobs do not queue behind the mail.
PEOPLE_A_RUN = 500

logger = logging.getLogger(__name__)


def send_due() -> int:
    """Safe to run at any time and in several processes. Returns how many emails went out."""
    now = timezone.localtime()
    if not settings.SENDS_EMAIL or now.hour < FROM_HOUR:
        return 0
    news = Notice.objects.filter(read_at=None, emailed_at=None, created_at__gte=now - NEWS_FOR)
    resting = Mailbox.objects.filter(Q(wants_digest=False) | Q(last_digest__gte=now.date()))
    due = news.filter(recipient__is_active=True, recipient__email__isnull=False)
    due = due.exclude(recipient__in=resting.values("person")).order_by("recipient_id")
    people = list(
        due.values_list("recipient_id", "recipient__name", "recipient__email").distinct()[:PEOPLE_A_RUN]
    )
    if not people:
        return 0
    Mailbox.objects.bulk_create([Mailbox(person_id=pk) for pk, *_rest in people], ignore_conflicts=True)
    sent = 0
    try:
        with closing(get_connection()) as server:
            server.open()
            for pk, name, address in people:
                sent += _send_once(pk, name, news, EmailMessage(to=[str(address)], connection=server))
    except OSError as error:
        logger.warning("The mail server did not take the digests, which will be tried again: %s", error)
    return sent


def _send_once(person_id: int, name: str, news: QuerySet[Notice], email: EmailMessage) -> bool:
    today, mailbox = timezone.localdate(), Mailbox.objects.filter(person=person_id)
    notices = list(news.filter(recipient=person_id))
    # The day is claimed first: after a crash a digest comes a day late, and never twice.
    if not notices or not mailbox.exclude(last_digest=today).update(last_digest=today):
        return False
    subject = ngettext("%(count)s new notice in Nextrung", "%(count)s new notices in Nextrung", len(notices))
    email.subject, email.body = subject % {"count": len(notices)}, _body(name, notices)
    email.extra_headers = {"Auto-Submitted": "auto-generated"}
    try:
        email.send()
    except (SMTPRecipientsRefused, SMTPDataError, ValueError) as error:
        # One bad address must not hold up everyone after it. The error's own text would log the address.
        logger.warning("The digest of person %s was refused: %s", person_id, type(error).__name__)
        return False
    except OSError:
        mailbox.update(last_digest=None)
        raise
    news.filter(recipient=person_id, pk__lte=notices[0].pk).update(emailed_at=timezone.now())
    return True


def _body(name: str, notices: list[Notice]) -> str:
    def paragraph(text: str, path: str = "") -> str:
        line = " ".join(text.split())
        return f"{line}\n{settings.SITE_URL}{path}" if path and settings.SITE_URL else line

    parts = [paragraph(_("Hello %(name)s,") % {"name": name})]
    parts += [paragraph(notice.text, reverse("notice", args=[notice.pk])) for notice in notices[:MAX_LISTED]]
    if len(notices) > MAX_LISTED:
        parts.append(_("And %(count)s more.") % {"count": len(notices) - MAX_LISTED})
    parts.append(paragraph(_("Read them all, or turn this email off, under Notices."), reverse("notices")))
    return "\n\n".join(parts) + "\n"
