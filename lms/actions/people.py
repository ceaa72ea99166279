"""Who keeps their way in, and what follows when someone leaves."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from django.contrib.auth.hashers import make_password
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core import notices, registry
from core.access import Actor
from core.editing import changing
from core.errors import Refused
from core.models import AuditEntry
from lms.models import Person


def check_access_kept(
    person: Person, new: Mapping[str, Any], *, by: Actor, also_leaving: Collection[int] = ()
) -> None:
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
    if person.is_superuser and not others.exclude(pk__in=also_leaving).exists():
        raise Refused(_("%(name)s is the last administrator. Appoint another one first.") % {"name": person})


def set_active(person: Person, active: bool, *, by: Actor) -> None:
    with changing(person, by):
        check_access_kept(person, {"is_active": active}, by=by)
        person.is_active = active
        person.save(update_fields=["is_active"])
        if not active:
            see_off([person.pk], by=by)


def see_off(leavers: Collection[int], *, by: Actor) -> None:
    """What follows from being deactivated. Call it in that transaction; it is safe to run twice."""
    if not leavers:
        return
    # Sessions and invitation links are signed with the password, so none works again even after a return.
    Person.objects.filter(pk__in=leavers).update(password=make_password(None))
    _move_reports_up(leavers, by)
    for hook in registry.after_leaving:
        hook(leavers, by)


def log_changes(changes: Iterable[tuple[str, Person, dict[str, list[Any]]]], *, by: Actor) -> None:
    """The audit entries of many people at once: verb, person, and old and new value by field."""
    AuditEntry.objects.bulk_create(
        AuditEntry(
            actor_id=by.pk,
            verb=verb,
            target_type=Person._meta.label_lower,
            target_id=str(person.pk),
            label=person.name,
            subject_id=person.pk,
            changes={"fields": fields},
        )
        for verb, person, fields in changes
    )


def _move_reports_up(leavers: Collection[int], by: Actor) -> None:
    reports = list(Person.objects.filter(manager__in=leavers).only("name", "manager_id", "is_active"))
    if not reports:
        return
    above_gone = dict(Person.objects.filter(is_active=False).values_list("pk", "manager_id"))
    teams: dict[Any, list[Person]] = {}
    for report in reports:
        teams.setdefault(report.manager_id, []).append(report)
    for leaver, team in teams.items():
        heir, passed = leaver, set()
        while heir in above_gone:
            passed.add(heir)
            heir = None if above_gone[heir] in passed else above_gone[heir]
        Person.objects.filter(manager=leaver).update(manager=heir)
        log_changes((("changed", report, {"manager": [leaver, heir]}) for report in team), by=by)
        if heir and (count := sum(report.is_active for report in team)):
            text = ngettext(
                "%(count)s more person now reports to you, because their line manager has left.",
                "%(count)s more people now report to you, because their line manager has left.",
                count,
            )
            key, url = f"reports-of-{leaver}-{timezone.localdate()}", f"{reverse('people')}?manager={heir}"
            notices.send([notices.Message(heir, key, text % {"count": count}, url)])
