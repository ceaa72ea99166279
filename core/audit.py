from collections.abc import Iterable
from typing import Any

from django.db.models import Model

from core import bulk
from core.access import Actor
from core.models import AuditEntry


def record(
    by: Actor, verb: str, target: Model | str, *, subject: Model | None = None, **changes: Any
) -> AuditEntry:
    """Log an action, in its transaction. `subject` is the person whom it is about, if any."""
    subject = subject or getattr(target, "audit_subject", None)
    entry = _entry(by.pk, verb, target, subject.pk if subject else None)
    return AuditEntry.objects.create(**entry, changes=changes)


def record_many(actions: Iterable[tuple[int | None, str, Model, int]]) -> None:
    """Each is the actor's id, the verb, the target and the subject's id."""
    bulk.insert(AuditEntry, [_entry(*action) for action in actions])


def in_words(target: Model | str) -> str:
    """A model whose `str` is a code, as in files, has `in_words` for the log."""
    return getattr(target, "in_words", None) or str(target)


def _entry(actor_id: int | None, verb: str, target: Model | str, subject_id: int | None) -> dict[str, Any]:
    entry = {"actor_id": actor_id, "verb": verb, "label": in_words(target), "subject_id": subject_id}
    if isinstance(target, Model):
        entry |= {"target_type": target._meta.label_lower, "target_id": str(target.pk)}
    return entry
