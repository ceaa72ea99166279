"""Approving and banning objects for everyone who aims at a role."""

from django.db import transaction
from django.utils.translation import gettext as _

from core import audit
from core.access import Actor, Role, ensure, require
from core.errors import Refused
from lms.models import Approval, Ban, Competence, LearningObject, Person, Profile, Tag
from recommender.curation.declines import open_declines
from recommender.models import DismissedDecline
from recommender.paths.inputs import Rung, Skill


def may_curate(profile: Profile, user: Actor) -> bool:
    return user.has_role(Role.HR) or (
        user.has_role(Role.MANAGER) and Person.objects.below(user).active().filter(profile=profile).exists()
    )


@transaction.atomic
def approve(profile: Profile, learning_object: LearningObject, skill: Skill, *, by: Actor) -> None:
    _take_turn(profile, by)
    if (
        learning_object.retired
        or Ban.objects.filter(profile=profile, learning_object=learning_object).exists()
    ):
        raise Refused(
            _("“%(name)s” is retired or banned, so it cannot be approved.") % {"name": learning_object}
        )
    if not _teaches(learning_object, skill):
        raise Refused(_("“%(name)s” is not marked as teaching that.") % {"name": learning_object})
    fields = {"profile": profile, "learning_object": learning_object, **_columns(skill)}
    if not Approval.objects.filter(**fields).exists():
        Approval.objects.create(**fields)
        audit.record(by, "approved for a role", learning_object, role=profile.name, of=_in_words(skill))


@transaction.atomic
def withdraw_approval(profile: Profile, learning_object: LearningObject, skill: Skill, *, by: Actor) -> None:
    _take_turn(profile, by)
    approvals = Approval.objects.filter(profile=profile, learning_object=learning_object, **_columns(skill))
    if approvals.exists():
        approvals.delete()
        audit.record(by, "withdrew the approval of", learning_object, role=profile.name, of=_in_words(skill))


@transaction.atomic
def set_banned(profile: Profile, learning_object: LearningObject, banned: bool, *, by: Actor) -> None:
    """Its approvals are kept, and count again when the ban is lifted."""
    _take_turn(profile, by)
    bans = Ban.objects.filter(profile=profile, learning_object=learning_object)
    if banned == bans.exists():
        return
    if banned:
        Ban.objects.create(profile=profile, learning_object=learning_object)
    else:
        bans.delete()
    audit.record(
        by, "banned for a role" if banned else "lifted the ban on", learning_object, role=profile.name
    )


@transaction.atomic
def dismiss_declines(learning_object: LearningObject, *, by: Actor) -> None:
    """Only those so far, so that the object comes back if several more people decline it."""
    require(by, Role.HR)
    if pks := list(open_declines().filter(learning_object=learning_object).values_list("pk", flat=True)):
        dismissed = [DismissedDecline(decline_id=pk) for pk in pks]
        DismissedDecline.objects.bulk_create(dismissed, ignore_conflicts=True)
        audit.record(by, "dismissed the declines of", learning_object, people=len(pks))


def _take_turn(profile: Profile, by: Actor) -> None:
    """The lock keeps a double click from writing twice."""
    ensure(may_curate(profile, by))
    Profile.objects.select_for_update().get(pk=profile.pk)


def _columns(skill: Skill) -> dict[str, int]:
    if isinstance(skill, Rung):
        return {"competence_id": int(skill.competence), "level": skill.level}
    return {"tag_id": int(skill)}


def _in_words(skill: Skill) -> str:
    if isinstance(skill, Rung):
        return Competence.objects.get(pk=skill.competence).at_level(skill.level)
    return Tag.objects.get(pk=skill).name


def _teaches(learning_object: LearningObject, skill: Skill) -> bool:
    if not isinstance(skill, Rung):
        return learning_object.tag_marks.filter(tag=int(skill), taught=True).exists()
    marks = learning_object.marks.filter(competence=int(skill.competence))
    return marks.filter(level__lte=skill.level).exists() and marks.filter(level__gte=skill.level).exists()
