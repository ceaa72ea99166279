import datetime as dt
import smtplib
import subprocess
import sys

import pytest
from django.core import mail
from django.core.mail.backends import locmem
from django.urls import reverse
from django.utils import timezone

from core import digest, notices
from core.models import Mailbox, Notice
from core.notices import Message
from tests.browser.site import Site


def tell(person, key="k", text="Your plan is approved.", url="/plan/"):
    notices.send([Message(person.pk, key, text, url)])
    return Notice.objects.get(recipient=person, key=key)


@pytest.fixture
def mail_server(settings, monkeypatch):
    settings.SENDS_EMAIL, settings.SITE_URL = True, "https://learn.example.com"
    monkeypatch.setattr(digest, "FROM_HOUR", 0)


def test_the_menu_counts_own_unread_notices_and_opening_one_reads_it(employee, colleague, as_user):
    first, client = tell(employee, "a", "<b>Bold</b> news"), as_user(employee)
    tell(employee, "b")
    tell(colleague, text="Not yours")
    page = client.get(reverse("notices")).text
    assert '>2<span class="visually-hidden"> unread' in page
    assert "&lt;b&gt;Bold" in page
    assert "Not yours" not in page
    assert client.get(reverse("notice", args=[first.pk])).url == "/plan/"
    assert notices.unread_count(employee) == 1


def test_marking_all_spares_what_came_later(employee, colleague, as_user):
    tell(colleague)
    seen = tell(employee, "a")
    tell(employee, "b")
    as_user(employee).post(reverse("read_notices", args=[seen.pk]))
    assert (notices.unread_count(employee), notices.unread_count(colleague)) == (1, 1)


def test_a_notice_leads_only_to_our_own_pages(employee, as_user):
    notice = tell(employee, url="//example.com/")
    assert as_user(employee).get(reverse("notice", args=[notice.pk])).url == reverse("notices")


def test_without_a_mail_server_nothing_is_sent(employee):
    tell(employee)
    assert (digest.send_due(), mail.outbox) == (0, [])


def test_one_digest_a_day_with_each_notice_once(mail_server, employee):
    employee.name = "<i>Emil</i> & Co\nBcc: x@example.com"
    employee.save()
    notice = tell(employee, "a", "First & <foremost>")
    assert digest.send_due() == 1
    tell(employee, "b", "Second")
    assert digest.send_due() == 0
    Mailbox.objects.update(last_digest=timezone.localdate() - dt.timedelta(days=1))
    assert digest.send_due() == 1
    first, second = mail.outbox
    assert first.recipients() == [employee.email]
    assert first.message().get_content_type() == "text/plain"
    assert "Hello <i>Emil</i> & Co Bcc: x@example.com," in first.body
    assert f"First & <foremost>\nhttps://learn.example.com/notices/{notice.pk}/" in first.body
    assert ("Second" in second.body, "First" in second.body) == (True, False)


def test_no_digest_for_who_opted_out_left_read_it_or_has_no_address(
    mail_server, employee, colleague, manager, hr, as_user
):
    for person in (employee, colleague, manager, hr):
        tell(person)
    as_user(employee).post(reverse("choose_digest"), {"digest": "off"})
    colleague.is_active, hr.email = False, None
    colleague.save()
    hr.save()
    notices.mark_read(by=manager)
    assert digest.send_due() == 0
    as_user(employee).post(reverse("choose_digest"), {"digest": "on"})
    assert digest.send_due() == 1


def test_a_server_that_is_down_is_tried_again(mail_server, employee, monkeypatch):
    def hang_up(self, messages):
        raise smtplib.SMTPServerDisconnected

    tell(employee)
    with monkeypatch.context() as patch:
        patch.setattr(locmem.EmailBackend, "send_messages", hang_up)
        assert digest.send_due() == 0
    assert digest.send_due() == 1


def test_a_refused_address_holds_up_nobody(mail_server, manager, employee, monkeypatch):
    def choosy(self, messages):
        if messages[0].to == [manager.email]:
            raise smtplib.SMTPRecipientsRefused({})
        return 1

    tell(manager)
    tell(employee)
    monkeypatch.setattr(locmem.EmailBackend, "send_messages", choosy)
    assert digest.send_due() == 1


@pytest.mark.parametrize(
    ("environment", "expected"),
    [
        ({"EMAIL_URL": "smtp+tls://me:p%40ss@127.0.0.1"}, "True smtp 587 p@ss"),
        ({"EMAIL_URL": "smtp://127.0.0.1:25", "NEXTRUNG_DEMO": "true"}, "False dummy"),
        ({"EMAIL_URL": "127.0.0.1:25"}, "EMAIL_URL must look like"),
    ],
)
def test_the_mail_server_comes_from_the_environment(tmp_path, environment, expected):
    script = (
        "from nextrung import settings as s; v = vars(s).get;"
        "print(s.SENDS_EMAIL, s.EMAIL_BACKEND.split('.')[-2], v('EMAIL_PORT'), v('EMAIL_HOST_PASSWORD'))"
    )
    environment = Site(tmp_path, **environment).environment
    done = subprocess.run(
        [sys.executable, "-c", script], env=environment, capture_output=True, text=True, check=False
    )
    assert expected in (done.stdout or done.stderr.splitlines()[-1])
