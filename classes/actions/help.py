"""The help board: ask, offer, mark as done, rate."""

from collections.abc import Collection

from django.db import transaction
from django.utils.translation import gettext as _

from classes import agents
from classes.actions import telling
from classes.models import Class, HelpRequest, Offer, PeerRatings, Rating
from core import audit, jobs
from core.access import Actor, Role, ensure, require
from core.errors import Refused

MAX_OPEN_REQUESTS = 10
MAX_TEXT = 2000
MAX_NOTE = 500


@transaction.atomic
def ask_for_help(klass: Class, text: str, *, by: Actor) -> HelpRequest:
    _check_takes_part(klass, by)
    text = text.replace("\0", "").strip()
    if not 0 < len(text) <= MAX_TEXT:
        raise Refused(_("Say what you need help with, in at most %(most)s characters.") % {"most": MAX_TEXT})
    still_open = klass.help_requests.filter(asker=by.pk, done=False)
    if repeated := still_open.filter(text=text).first():
        return repeated
    if still_open.count() >= MAX_OPEN_REQUESTS:
        raise Refused(_("You have many open questions here. Mark one as done first."))
    audit.record(by, "asked for help in", klass)
    return klass.help_requests.create(asker_id=by.pk, text=text)


@transaction.atomic
def offer_help(request: HelpRequest, note: str = "", *, by: Actor) -> Offer:
    request = HelpRequest.objects.select_for_update().get(pk=request.pk)
    klass = _check_takes_part(request.klass, by)
    if request.asker_id == by.pk:
        raise Refused(_("This is your own question."))
    if request.done:
        raise Refused(_("This question has been marked as done."))
    if len(note) > MAX_NOTE:
        raise Refused(_("A note has at most %(most)s characters.") % {"most": MAX_NOTE})
    offer, created = request.offers.get_or_create(
        helper_id=by.pk, defaults={"note": note.replace("\0", "").strip()}
    )
    if created:
        audit.record(by, "offered help in", klass)
        telling.of_offer(offer, klass)
    return offer


@transaction.atomic
def mark_done(request: HelpRequest, helped: Collection[Offer] = (), *, by: Actor) -> None:
    """The asker closes their question, and says whose offers they took up."""
    request = HelpRequest.objects.select_for_update().get(pk=request.pk)
    ensure(request.asker_id == by.pk)
    if not request.done:
        request.done = True
        request.save(update_fields=["done"])
        request.offers.filter(pk__in=[offer.pk for offer in helped]).update(helped=True)
        audit.record(by, "closed a question in", request.klass or "")


@transaction.atomic
def rate_help(offer: Offer, *, feedback: float, relevance: float, by: Actor) -> None:
    """Both run from 0 to 1. There is no audit entry, which would show who rated whom."""
    offer = Offer.objects.select_for_update().get(pk=offer.pk)
    if not PeerRatings.are_on():
        raise Refused(_("Peer ratings are switched off."))
    if offer.helper_id == by.pk:
        raise Refused(_("You cannot rate yourself."))
    if offer.request.asker_id != by.pk or not offer.helped:
        raise Refused(_("You can rate only help that you asked for and have marked as done."))
    if Rating.objects.filter(offer=offer).exists():
        raise Refused(_("You have rated this help already."))
    if not (0 <= feedback <= 1 and 0 <= relevance <= 1):
        raise Refused(_("Say how good the help was, and how much it mattered."))
    Rating.objects.create(offer=offer, feedback=feedback, relevance=relevance)
    jobs.send_on_commit("classes.tasks.count_new_ratings")


@transaction.atomic
def switch_peer_ratings(on: bool, *, by: Actor) -> None:
    require(by, Role.HR)
    switch = agents.locked_switch()
    if switch.enabled == on:
        return
    switch.enabled = on
    switch.save()
    audit.record(by, "switched on" if on else "switched off", switch)
    if on:
        jobs.send_on_commit("classes.tasks.recompute_measures")
    else:
        agents.forget_trust()


@transaction.atomic
def erase_ratings(*, by: Actor) -> None:
    require(by, Role.HR)
    switch = agents.locked_switch()
    if switch.enabled:
        raise Refused(_("Switch peer ratings off first."))
    Rating.objects.all().delete()
    audit.record(by, "erased", switch)


def _check_takes_part(klass: Class | None, by: Actor) -> Class:
    if klass is None or not klass.memberships.members().filter(person=by.pk).exists():
        raise Refused(_("The help board is for the members of the class."))
    if not klass.is_current:
        raise Refused(_("%(title)s has ended or is cancelled.") % {"title": klass})
    return klass
