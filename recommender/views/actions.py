"""What people decide about their own plan: its target role, and the languages that it may use."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from core import audit
from core.access import Actor, ensure
from core.errors import Refused
from core.models import AuditEntry
from lms.models import Person, Profile

CHOSE_TARGET = "chose own target role"


def may_choose_target(person: Person) -> bool:
    """People may fill an empty target and change their own choice, but not the one that HR gave them."""
    if person.profile is None or person.profile.retired:
        return True
    last_change = (
        AuditEntry.objects.filter(subject=person, target_type=person._meta.label_lower)
        .filter(Q(verb=CHOSE_TARGET) | Q(changes__fields__has_key="profile"))
        .order_by("pk")
        .last()
    )
    if last_change is None or last_change.verb != CHOSE_TARGET:
        return False
    return bool(last_change.changes["fields"]["profile"][1] == person.profile_id)


@transaction.atomic
def choose_target(person: Person, profile: Profile, *, by: Actor) -> None:
    ensure(by.pk == person.pk)
    stored = Person.objects.select_for_update().get(pk=person.pk)
    if stored.profile_id == profile.pk:
        return
    if profile.retired:
        raise Refused(_("%(role)s has been retired. Choose another role.") % {"role": profile})
    if not may_choose_target(stored):
        raise Refused(
            _("HR set your target role to %(role)s. Ask them to change it.") % {"role": stored.profile}
        )
    person.profile = profile
    person.save(update_fields=["profile"])
    audit.record(by, CHOSE_TARGET, person, fields={"profile": [stored.profile_id, profile.pk]})


@transaction.atomic
def set_unread_languages(person: Person, languages: Iterable[str], *, by: Actor) -> None:
    ensure(by.pk == person.pk)
    before, person.unread_languages = person.unread_languages, sorted(set(languages))
    if before != person.unread_languages:
        person.save(update_fields=["unread_languages"])
        audit.record(by, "changed", person, fields={"unread_languages": [before, person.unread_languages]})
