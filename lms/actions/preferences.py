"""What people decide about their own plan: its target role, and the languages that it may use."""

from collections.abc import Iterable

from django.db import transaction
from django.utils.translation import gettext as _

from core import audit
from core.access import Actor, ensure
from core.errors import Refused
from lms.models import Person, Profile


def may_choose_target(person: Person) -> bool:
    """People may fill an empty target and change their own choice, but not the one that HR gave them."""
    return person.profile is None or person.profile.retired or person.profile_id == person.chosen_profile_id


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
    person.profile = person.chosen_profile = profile
    person.save(update_fields=["profile", "chosen_profile"])
    audit.record(by, "chose own target role", person, fields={"profile": [stored.profile_id, profile.pk]})


@transaction.atomic
def set_unread_languages(person: Person, languages: Iterable[str], *, by: Actor) -> None:
    ensure(by.pk == person.pk)
    before, person.unread_languages = person.unread_languages, sorted(set(languages))
    if before != person.unread_languages:
        person.save(update_fields=["unread_languages"])
        audit.record(by, "changed", person, fields={"unread_languages": [before, person.unread_languages]})
