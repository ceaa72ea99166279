from typing import Any

from django.db.models import Model

from core.access import Actor
from core.models import AuditEntry


def record(
    by: Actor, verb: str, target: Model | str, *, subject: Model | None = None, **changes: Any
) -> AuditEntry:
    """Log an action, in its transaction. `subject` is the person whom it is about, if any."""
    entry = AuditEntry(actor_id=by.pk, verb=verb, label=str(target), changes=changes)
    if isinstance(target, Model):
        entry.target_type, entry.target_id = target._meta.label_lower, str(target.pk)
        subject = subject or getattr(target, "audit_subject", None)
    entry.subject_id = subject.pk if subject else None
    entry.save()
    return entry
