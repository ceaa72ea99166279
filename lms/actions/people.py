"""Who keeps their way in."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from core.access import Actor
from core.editing import changing
from core.errors import Refused
from lms.models import Person


def check_access_kept(person: Person, new: Mapping[str, Any], *, by: Actor) -> None:
    """Refuse new values that lock out the actor or the last administrator. `person` is as stored."""
    lost = {
        name
        for name in ("is_active", "is_superuser", "is_hr", "email")
        if getattr(person, name) and not new.get(name, True)
    }
    if person.is_superuser:
        lost.discard("is_hr")
    if not lost or person.pk is None:
        return
    if person.pk == by.pk:
        raise Refused(_("You cannot take away your own access. Ask another administrator to do it."))
    others = Person.objects.active().filter(is_superuser=True, email__isnull=False).exclude(pk=person.pk)
    if person.is_superuser and not others.exists():
        raise Refused(_("%(name)s is the last administrator. Appoint another one first.") % {"name": person})


def set_active(person: Person, active: bool, *, by: Actor) -> None:
    with changing(person, by):
        check_access_kept(person, {"is_active": active}, by=by)
        person.is_active = active
        person.save(update_fields=["is_active"])
