"""Getting into and out of a class. Seats and minimum grades are enforced here, and trust plays no part."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from classes.actions import telling
from classes.grades import eligible
from classes.models import Class, Membership
from core import audit
from core.access import SYSTEM, Actor, Role, ensure
from core.errors import Refused
from lms.models import Person

State = Membership.State


def lock(klass: Class) -> Class:
    """The class as stored. Its whole topic is locked, in one order, because a move changes two classes."""
    locked = Class.objects.on_topic_of(klass).select_for_update().order_by("pk").in_bulk()
    if klass.pk not in locked:
        raise Refused(_("This class has just been changed. Open it again."))
    return locked[klass.pk]


def seat_elsewhere(klass: Class, person: Person) -> Class | None:
    """The other class on this topic where the person has a seat that they are still using."""
    others = Class.objects.current().on_topic_of(klass).exclude(pk=klass.pk)
    return others.filter(
        memberships__person=person, memberships__state=State.MEMBER, memberships__completed_on=None
    ).first()


@transaction.atomic
def ask_to_join(klass: Class, person: Person, *, by: Actor) -> Membership:
    """Someone who is invited already is accepted by asking."""
    return _apply(lock(klass), person, by, moving=False)


@transaction.atomic
def move(klass: Class, person: Person, *, by: Actor) -> Membership:
    """Ask to join `klass`. One's seat in another class of the topic is given up when this one is sure."""
    return _apply(lock(klass), person, by, moving=True)


@transaction.atomic
def leave(klass: Class, person: Person, *, by: Actor) -> Membership:
    """Give up a seat, a request, a place on the waiting list or an invitation."""
    ensure(by.pk == person.pk)
    return _close(lock(klass), person, State.LEFT, by, "left")


@transaction.atomic
def accept(klass: Class, person: Person, *, by: Actor) -> Membership:
    """They get a seat, or wait for one. In a class that has started, this also seats someone waiting."""
    klass = lock(klass)
    ensure(klass.editable_by(by))
    membership = _membership(klass, person)
    if membership.state == State.MEMBER:
        return membership
    if membership.state not in (State.REQUESTED, State.WAITING):
        raise Refused(_("%(name)s is no longer asking to join.") % {"name": person})
    _check_admissible(klass, person)
    if _admit(klass, membership, by).state == State.MEMBER:
        telling.learner(membership, _("You are accepted, and have a seat in %(title)s."))
    else:
        telling.learner(membership, _("You are accepted for %(title)s, and on its waiting list."))
    return membership


@transaction.atomic
def decline(klass: Class, person: Person, *, by: Actor) -> Membership:
    """Turn down a request, take someone off the waiting list or take back an invitation."""
    klass = lock(klass)
    ensure(klass.editable_by(by))
    if _membership(klass, person).state == State.MEMBER:
        raise Refused(_("%(name)s has a seat already.") % {"name": person})
    return _close(klass, person, State.DECLINED, by, "declined for")


@transaction.atomic
def remove(klass: Class, person: Person, *, by: Actor) -> Membership:
    """The manager's own decision, as for someone who has left the company."""
    klass = lock(klass)
    ensure(klass.editable_by(by))
    return _close(klass, person, State.DECLINED, by, "removed from")


@transaction.atomic
def invite(klass: Class, person: Person, *, by: Actor) -> Membership:
    """An invitation holds no seat. Inviting someone who has asked to join accepts them."""
    klass = lock(klass)
    ensure(klass.editable_by(by))
    if membership := klass.memberships.live().filter(person=person).first():
        return accept(klass, person, by=by) if membership.state == State.REQUESTED else membership
    _check_admissible(klass, person)
    membership = _stored_or_new(klass, person)
    membership.instead_of = None
    _set(membership, State.INVITED, by, "invited to")
    telling.learner(membership, _("You are invited to %(title)s."))
    return membership


@transaction.atomic
def fill_seats(klass: Class, newcomer: Membership | None = None) -> None:
    """Free seats go to the first people waiting who reach the minimum, unless the class has started.

    Each is told, but for the `newcomer`, who is only passing through the queue.
    """
    klass = lock(klass)
    if klass.has_started or klass.cancelled or klass.free_seats() <= 0:
        return
    waiting = list(klass.memberships.waiting().filter(person__is_active=True))
    able = eligible((membership.person_id for membership in waiting), klass)
    for membership in waiting:
        # A move can set off others, so both are read afresh.
        if klass.free_seats() <= 0:
            return
        membership.refresh_from_db()
        if membership.state == State.WAITING and membership.person_id in able:
            _seat(membership, SYSTEM)
            if membership != newcomer:
                telling.learner(membership, _("Your wait is over: you have a seat in %(title)s."))


def _apply(klass: Class, person: Person, by: Actor, *, moving: bool) -> Membership:
    ensure(by.pk == person.pk)
    membership = _stored_or_new(klass, person)
    if membership.state in (State.REQUESTED, State.WAITING, State.MEMBER):
        return membership
    _check_admissible(klass, person)
    membership.instead_of = seat_elsewhere(klass, person)
    if membership.instead_of and not moving:
        raise Refused(
            _("You have a seat in %(other)s, on the same topic. To change, choose “Move to this class”.")
            % {"other": membership.instead_of}
        )
    if membership.state == State.INVITED:
        _admit(klass, membership, by)
        telling.manager(membership, _("%(name)s has accepted the invitation to %(title)s."))
    else:
        _set(membership, State.REQUESTED, by, "asked to join")
        telling.manager(membership, _("%(name)s asks to join %(title)s."))
    return membership


def _check_admissible(klass: Class, person: Person) -> None:
    if not klass.is_current:
        raise Refused(_("%(title)s has ended or is cancelled.") % {"title": klass})
    if not person.has_role(Role.EMPLOYEE):
        raise Refused(_("%(name)s is not an active employee.") % {"name": person})
    check_suitable(klass, person)


def check_suitable(klass: Class, person: Person) -> None:
    if person.pk == klass.manager_id:
        raise Refused(_("Whoever runs a class cannot take a seat in it."))
    if not eligible([person.pk], klass):
        raise Refused(
            _("%(name)s does not reach the minimum grade of %(title)s yet.")
            % {"name": person, "title": klass}
        )


def _admit(klass: Class, membership: Membership, by: Actor) -> Membership:
    if klass.has_started and klass.free_seats() > 0:
        _seat(membership, by)
        return membership
    if membership.state != State.WAITING:
        _set(membership, State.WAITING, by, "accepted for")
    # Through the queue, so that nobody passes those who were accepted before them.
    fill_seats(klass, membership)
    membership.refresh_from_db()
    return membership


def _seat(membership: Membership, by: Actor) -> None:
    klass, person = membership.klass, membership.person
    _set(membership, State.MEMBER, by, "gave a seat in")
    # One seat a topic: their other requests end, or they would hold up other people.
    same_topic = Class.objects.on_topic_of(klass)
    for other in person.memberships.filter(klass__in=same_topic, state__in=[State.REQUESTED, State.WAITING]):
        _set(other, State.LEFT, SYSTEM, "ended a request to join")
    if membership.instead_of and membership.instead_of == seat_elsewhere(klass, person):
        _close(membership.instead_of, person, State.LEFT, by, "moved out of")


def _close(klass: Class, person: Person, state: str, by: Actor, verb: str) -> Membership:
    membership = _membership(klass, person)
    if membership.completed_on:
        raise Refused(_("%(name)s has completed this class, and stays on its list.") % {"name": person})
    if membership.state not in (State.LEFT, State.DECLINED):
        asked = membership.state == State.REQUESTED
        _set(membership, state, by, verb)
        if state == State.DECLINED and by.pk != person.pk and klass.is_current:
            declined = _("Your request to join %(title)s is declined.")
            telling.learner(membership, declined if asked else _("You are taken off the list of %(title)s."))
        fill_seats(klass)
    return membership


def _stored_or_new(klass: Class, person: Person) -> Membership:
    return klass.memberships.filter(person=person).first() or Membership(klass=klass, person=person)


def _membership(klass: Class, person: Person) -> Membership:
    if membership := klass.memberships.filter(person=person).first():
        return membership
    raise Refused(_("%(name)s has not asked to join %(title)s.") % {"name": person, "title": klass})


def _set(membership: Membership, state: str, by: Actor, verb: str) -> Membership:
    telling.answered(membership)
    membership.state, membership.since = state, timezone.now()
    membership.save()
    audit.record(by, verb, membership.klass, subject=membership.person)
    return membership
