"""Telling people things."""

from collections.abc import Iterable
from typing import NamedTuple

from core.models import Notice


class Message(NamedTuple):
    recipient_id: int
    key: str  # names the event, such as "round-3-opened": a person is told of it once
    text: str
    url: str  # the path of the page where they can act on it
    subject_id: int | None = None  # the person whom the text names, if any


def send(messages: Iterable[Message]) -> None:
    """Safe to run twice."""
    Notice.objects.bulk_create([Notice(**message._asdict()) for message in messages], ignore_conflicts=True)
