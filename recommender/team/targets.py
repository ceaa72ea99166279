"""Giving many people a target role at once."""

from dataclasses import dataclass
from hashlib import blake2b

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from core import bulk
from core.access import Actor, Role, require
from core.errors import Refused
from core.models import AuditEntry
from lms.models import Person, Profile
from recommender.team.people import GROUPS


@dataclass(frozen=True)
class Outcome:
    changed: int
    kept: int  # who had this role already, or another that was not to be replaced
    protected: int  # administrators, whom only an administrator edits


def version_of(people: QuerySet[Person]) -> str:
    """Changes when the group does, or the target of anyone in it."""
    targets = list(people.order_by("pk").values_list("pk", "profile"))
    return blake2b(repr(targets).encode(), digest_size=8).hexdigest()


@transaction.atomic
def set_targets(
    people: QuerySet[Person], profile: Profile, *, by: Actor, replace: bool = False, seen: str = ""
) -> Outcome:
    """Without `replace`, only those who lack a target get it. `seen` is the version that the editor saw."""
    require(by, Role.HR)
    if profile.retired:
        raise Refused(_("%(role)s has been retired. Choose another role.") % {"role": profile})
    chosen = Person.objects.active().filter(pk__in=people.values("pk"))
    locked = list(
        chosen.order_by("pk").select_for_update(no_key=True).only("name", "profile", "is_superuser")
    )
    if seen and seen != version_of(chosen):
        raise Refused(
            _("Someone changed these people meanwhile, so nothing was saved. Check them and try again.")
        )
    open_to_change = set((chosen if replace else chosen.filter(GROUPS["no_target"][1])).values_list("pk"))
    wanted = [each for each in locked if (each.pk,) in open_to_change and each.profile_id != profile.pk]
    changed = [each for each in wanted if each.editable_by(by)]
    bulk.update(Person, {each.pk: {"profile_id": profile.pk, "chosen_profile_id": None} for each in changed})
    AuditEntry.objects.bulk_create([_entry(each, profile, by) for each in changed], batch_size=500)
    return Outcome(len(changed), len(locked) - len(wanted), len(wanted) - len(changed))


def _entry(person: Person, profile: Profile, by: Actor) -> AuditEntry:
    """As editing the person would log it."""
    return AuditEntry(
        actor_id=by.pk,
        verb="changed",
        label=str(person),
        target_type=Person._meta.label_lower,
        target_id=str(person.pk),
        subject_id=person.pk,
        changes={"fields": {"profile": [person.profile_id, profile.pk]}},
    )
