"""Erasing a person for good."""

from dataclasses import asdict, dataclass
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from core import audit, jobs
from core.access import Actor, ensure
from core.models import AuditEntry, Job
from lms.actions.people import check_access_kept, set_active
from lms.models import Person
from lms.privacy.disk import clear_remains
from lms.privacy.free_text import redact_everywhere
from lms.privacy.mentions import Mentions
from lms.privacy.stored_files import clear_sessions, discard_uploads


@dataclass(frozen=True)
class Erased:
    records: int
    texts: int  # other records, from which the name or address was taken out
    uploads: int


def check_erasable(person: Person, *, by: Actor) -> None:
    ensure(person.editable_by(by))
    if person.is_active:
        check_access_kept(person, {"is_active": False}, by=by)


def erase(person: Person, *, by: Actor) -> Erased:
    """Not inside a transaction, since the database's file is written anew afterwards."""
    erased = _erase_records(person.pk, by)
    clear_remains()
    return erased


@transaction.atomic
def start_erasure(person: Person, *, by: Actor) -> Job:
    """They lose access now, and a worker does the rest."""
    check_erasable(person, by=by)
    set_active(person, False, by=by)
    return jobs.start(
        erase_job, _("Erasing a person"), by=by, next_url=reverse("person_erased"), pk=person.pk
    )


def erase_job(job: Job, pk: int) -> dict[str, Any]:
    jobs.report(job, 1, 3, _("Searching every record…"))
    if person := Person.objects.filter(pk=pk).first():
        return asdict(erase(person, by=jobs.actor_of(job)))
    # An earlier attempt got this far.
    clear_remains()
    return {}


@transaction.atomic
def _erase_records(pk: int, by: Actor) -> Erased:
    person = Person.objects.select_for_update().get(pk=pk)
    check_erasable(person, by=by)
    set_active(person, False, by=by)
    names, addresses = _ever_known_as(person)
    mentions = Mentions(names, addresses)
    uploads = discard_uploads(mentions)
    clear_sessions(pk, mentions)
    records = AuditEntry.objects.filter(Q(subject=pk) | _of_record(pk)).delete()[0]
    records += _admin_log(pk).delete()[0]
    AuditEntry.objects.filter(actor=pk).update(actor_erased=True)
    records += person.delete()[0]
    erased = Erased(records, redact_everywhere(names, addresses), uploads)
    # By number, so that the erasure can be repeated on a backup that is kept elsewhere.
    audit.record(by, "erased", f"person no. {pk}", **asdict(erased))
    return erased


def _ever_known_as(person: Person) -> tuple[set[str], set[str]]:
    names = {person.name, *_admin_log(person.pk).values_list("object_repr", flat=True)}
    addresses = {person.email, person.ident}
    addresses.update(Person.objects.filter(pk=person.pk).values_list("emailaddress__email", flat=True))
    for label, changes in AuditEntry.objects.filter(_of_record(person.pk)).values_list("label", "changes"):
        fields = changes.get("fields", {})
        names.update([label, *fields.get("name", ())])
        addresses.update([*fields.get("email", ()), *fields.get("ident", ())])
    found = {address.lower() for address in addresses if address and "@" in address}
    handed_on = Person.objects.exclude(pk=person.pk).filter(email__in=found).values_list("email", flat=True)
    return {name for name in names if name}, found.difference(handed_on)


def _of_record(pk: int) -> Q:
    return Q(target_type=Person._meta.label_lower, target_id=str(pk))


def _admin_log(pk: int) -> QuerySet[LogEntry]:
    return LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(Person), object_id=str(pk))
