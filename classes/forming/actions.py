"""Forming the classes of a topic: add classes, propose, adjust, send."""

from collections.abc import Callable
from itertools import count, islice
from typing import Any

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from classes.actions import seats
from classes.actions.classes import create_class
from classes.forming.census import take_census
from classes.forming.models import ClassProposal, Demand, Placement
from classes.forming.room import spare_seats
from classes.forming.topics import Topic
from classes.models import Class, Membership
from core import audit, jobs
from core.access import Actor, Role, require
from core.errors import Refused
from core.models import Job

State = Placement.State


def start_census(*, by: Actor, next_url: str = "") -> Job:
    require(by, Role.TEACHER)
    return _start(read_plans, _("Read everyone's plan"), by, next_url or reverse("class_topics"))


def read_plans(job: Job) -> None:
    take_census(lambda done, total: jobs.report(job, done, total, _("Reading plans…")))


@transaction.atomic
def add_classes(demand: Demand, number: int, *, by: Actor, **values: Any) -> list[Class]:
    require(by, Role.HR)
    taken = set(demand.classes().values_list("title", flat=True))
    titles = (_("%(topic)s: group %(n)s") % {"topic": demand.name[:180], "n": n} for n in count(1))
    return [
        create_class(by=by, title=title, **Topic.of(demand)._asdict(), **values)
        for title in islice((title for title in titles if title not in taken), number)
    ]


def start_forming(demand: Demand, *, by: Actor) -> Job:
    require(by, Role.HR)
    _check_can_form(demand)
    title = _("Form classes for %(topic)s") % {"topic": demand}
    return _start(form, title, by, demand.get_absolute_url(), demand=demand.pk)


def form(job: Job, demand: int) -> None:
    from classes.forming.dealing import deal  # loads NumPy

    read_plans(job)
    jobs.report(job, 99, 100, _("Dealing people into classes…"))
    topic = Demand.objects.get(pk=demand)
    _check_can_form(topic)
    placements = deal(topic, job.owner_id)
    with transaction.atomic():
        Demand.objects.select_for_update().get(pk=demand)
        _check_can_form(topic)
        ClassProposal.objects.filter(demand=topic).delete()
        proposal = ClassProposal.objects.create(demand=topic)
        for placement in placements:
            placement.proposal = proposal
        Placement.objects.bulk_create(placements, 500)
        audit.record(jobs.actor_of(job), "formed classes for", topic)


@transaction.atomic
def place(placement: Placement, klass: Class | None, *, by: Actor) -> None:
    """Move someone within a proposal. With no class, take them out."""
    require(by, Role.HR)
    proposal, person = _unsent(placement.proposal), placement.person
    if klass:
        if not proposal.demand.classes().upcoming().filter(pk=klass.pk).exists():
            raise Refused(_("Choose a class on this topic that has not started."))
        seats.check_suitable(klass, person)
        others = proposal.placements.filter(klass=klass).exclude(pk=placement.pk)
        if others.count() >= spare_seats([klass])[klass.pk]:
            raise Refused(_("%(title)s is full. Take someone out first, or add seats.") % {"title": klass})
    placement.klass, placement.state = klass, State.PLACED if klass else State.REMOVED
    placement.save(update_fields=["klass", "state"])
    if klass:
        audit.record(by, "proposed a seat in", klass, subject=person)
    else:
        audit.record(by, "took out of the proposal for", proposal.demand, subject=person)


@transaction.atomic
def send(proposal: ClassProposal, *, by: Actor) -> Job:
    require(by, Role.HR)
    proposal = _unsent(proposal)
    if not proposal.placements.exclude(klass=None).exists():
        raise Refused(_("Nobody has a seat in this proposal, so there is nothing to send."))
    proposal.sent_at = timezone.now()
    proposal.save()
    audit.record(by, "sent the invitations for", proposal.demand)
    title = _("Send invitations for %(topic)s") % {"topic": proposal.demand}
    return _start(invite_all, title, by, proposal.demand.get_absolute_url(), proposal=proposal.pk)


def invite_all(job: Job, proposal: int) -> None:
    """Each row is closed with its invitation, so a second run sends none again."""
    pending = Placement.objects.filter(proposal=proposal, state=State.PLACED)
    pks = list(pending.values_list("pk", flat=True))
    for done, pk in enumerate(pks):
        with transaction.atomic():
            if placement := pending.select_for_update().filter(pk=pk).order_by().first():
                try:
                    _invite(placement, jobs.actor_of(job))
                    placement.state = State.INVITED
                except Refused as refusal:
                    placement.state, placement.klass, placement.note = State.FAILED, None, str(refusal)
                placement.save()
        jobs.report(job, done, len(pks))


def _invite(placement: Placement, by: Actor) -> None:
    """Much may have changed since the proposal was made."""
    klass, person = placement.klass, placement.person
    if klass is None:
        raise Refused(_("The class has been deleted."))
    if other := seats.seat_elsewhere(klass, person):
        raise Refused(_("%(name)s has since joined %(title)s.") % {"name": person, "title": other})
    has_place = (
        klass.memberships.live().exclude(state=Membership.State.REQUESTED).filter(person=person).exists()
    )
    if not has_place and not spare_seats([klass])[klass.pk]:
        raise Refused(_("%(title)s has filled up since.") % {"title": klass})
    seats.invite(klass, person, by=by)


def _check_can_form(demand: Demand) -> None:
    if not demand.classes().upcoming().exists():
        raise Refused(_("This topic has no class that is still to start. Add one first."))
    sent = ClassProposal.objects.filter(demand=demand).exclude(sent_at=None).first()
    if sent and Job.objects.unfinished().filter(params__proposal=sent.pk).exists():
        raise Refused(_("The last proposal's invitations are still going out. Try again in a moment."))


def _unsent(proposal: ClassProposal) -> ClassProposal:
    stored = ClassProposal.objects.select_for_update().filter(pk=proposal.pk).first()
    if stored is None:
        raise Refused(_("A newer proposal has replaced this one."))
    if stored.sent_at:
        raise Refused(_("These invitations have been sent already."))
    return stored


@transaction.atomic
def _start(handler: Callable[..., None], title: str, by: Actor, next_url: str, **params: int) -> Job:
    """A second click joins the job of the first."""
    same = Job.objects.unfinished().filter(
        handler=f"{__name__}.{handler.__name__}", owner=by.pk, next_url=next_url
    )
    return same.first() or jobs.start(handler, title, by=by, next_url=next_url, **params)
