"""Who came to a session, and who has completed the class."""

from collections.abc import Collection

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from classes.actions.seats import lock
from classes.models import Attendance, Class, Session
from core import audit
from core.access import SYSTEM, Actor, ensure
from core.errors import Refused
from lms.actions.progress import set_progress
from lms.levels import holdings_of
from lms.models import Company, LevelRecord, Person, Progress

Source = LevelRecord.Source


@transaction.atomic
def record_attendance(
    session: Session, present: Collection[int], *, by: Actor, seen: Collection[int] | None = None
) -> None:
    """`present` holds the ids of the members who came; the other members did not.

    `seen` holds those who were ticked when the editor began, so that nobody else's ticks are overwritten.
    """
    klass = lock(session.klass)
    ensure(klass.editable_by(by))
    if timezone.localdate(session.starts_at) > timezone.localdate():
        raise Refused(_("This session is still to come."))
    members = set(klass.memberships.members().values_list("person", flat=True))
    came = members & set(present)
    stored = session.attendances.filter(person__in=members)
    if seen is not None and set(stored.values_list("person", flat=True)) not in (members & set(seen), came):
        raise Refused(_("Someone else has just saved this attendance. Check it, then repeat your change."))
    stored.delete()
    Attendance.objects.bulk_create(Attendance(session=session, person_id=pk) for pk in came)
    audit.record(by, "took attendance in", klass, session=str(session), present=len(came))


@transaction.atomic
def record_completions(klass: Class, people: Collection[int], *, by: Actor) -> int:
    """Each of these members gains the class's topic as completed learning. Returns how many are new."""
    klass = lock(klass)
    ensure(klass.editable_by(by))
    if klass.cancelled or not klass.has_started:
        raise Refused(_("Nobody can complete a class that is cancelled or has not started."))
    if by.pk in people:
        raise Refused(_("Nobody records their own completion."))
    finished = list(klass.memberships.members().filter(person__in=people).select_related("person"))
    if len(finished) < len(set(people)):
        raise Refused(_("Only members can complete a class. Open the page again."))
    new = [membership for membership in finished if not membership.completed_on]
    for membership in new:
        membership.completed_on = timezone.localdate()
        membership.save(update_fields=["completed_on"])
        _credit(klass, membership.person, by)
        audit.record(by, "recorded completion of", klass, subject=membership.person)
    return len(new)


def _credit(klass: Class, person: Person, by: Actor) -> None:
    if klass.course:
        for part in klass.course.parts.filter(retired=False).order_by("position", "pk"):
            # Running the class gives this right for its topic alone, and that has been checked.
            set_progress(person, part, Progress.State.COMPLETED, by=SYSTEM, note=klass.title)
        return
    level, sources = klass.level or 1, [Source.COMPLETION]
    if klass.competence_id:
        held = holdings_of(person).competence(klass.competence_id)
        if (held.confirmed or 0) < level <= Company.current().auto_confirm_up_to and level >= held.level:
            sources.append(Source.CONFIRMED)
    for source in sources:
        LevelRecord.objects.create(
            person=person,
            competence=klass.competence,
            tag=klass.tag,
            level=level,
            source=source,
            date=timezone.localdate(),
            evidence=_("Completed the class “%(title)s”.") % {"title": klass},
            recorded_by_id=by.pk,
        )
