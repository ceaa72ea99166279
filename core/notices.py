"""Telling people things."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Q
from django.utils import timezone

from core import bulk
from core.access import Actor
from core.models import Mailbox, Notice


class Message(NamedTuple):
    recipient_id: int
    key: str  # names the event, such as "round-3-opened": a person is told of it once
    text: str
    url: str  # the path of the page where they can act on it
    subject_id: int | None = None  # the person whom the text names, if any


def send(messages: Iterable[Message]) -> None:
    """Safe to run twice."""
    bulk.insert(Notice, [message._asdict() for message in messages], skip_duplicates=True)


def unread_count(reader: Actor) -> int:
    return Notice.objects.visible_to(reader).filter(read_at=None).count()


def mark_read(*, by: Actor, **which: int) -> None:
    Notice.objects.visible_to(by).filter(read_at=None, **which).update(read_at=timezone.now())


def settle(*conditions: Q, **which: Any) -> None:
    """What these notices ask for is done or void, so they are news no longer, and are not emailed."""
    Notice.objects.filter(*conditions, read_at=None, **which).update(read_at=timezone.now())


def wants_digest(reader: Actor) -> bool:
    return not Mailbox.objects.filter(person=reader.pk, wants_digest=False).exists()


def choose_digest(wanted: bool, *, by: Actor) -> None:
    Mailbox.objects.update_or_create(person_id=by.pk, defaults={"wants_digest": wanted})
