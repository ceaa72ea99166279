"""The notices of classes. Nobody is told of what they did themselves."""

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from classes.models import Class, Membership, Offer
from core import notices
from core.access import Actor
from core.notices import Message


def learner(membership: Membership, text: str) -> None:
    """`text` may hold %(title)s. One change of state makes one notice."""
    klass = membership.klass
    url = klass.get_absolute_url()
    notices.send([Message(membership.person_id, _key(membership), text % {"title": klass}, url)])


def manager(membership: Membership, text: str) -> None:
    """`text` may hold %(name)s and %(title)s."""
    klass, person = membership.klass, membership.person
    if klass.manager_id:
        text %= {"name": person, "title": klass}
        url = reverse("class_roster", args=[klass.pk])
        notices.send([Message(klass.manager_id, _key(membership), text, url, person.pk)])


def answered(membership: Membership) -> None:
    """Call it before a change of state, which answers a request to join or an invitation."""
    if membership.state in (Membership.State.REQUESTED, Membership.State.INVITED):
        told = [membership.person_id, membership.klass.manager_id]
        notices.settle(recipient__in=told, key=_key(membership))


def of_offer(offer: Offer, klass: Class) -> None:
    text = _("%(name)s offers to help with your question in %(title)s.")
    text %= {"name": offer.helper, "title": klass}
    url = reverse("class_help", args=[klass.pk])
    notices.send([Message(offer.request.asker_id, f"help-offer-{offer.pk}", text, url, offer.helper_id)])


def of_cancelling(klass: Class, by: Actor) -> None:
    """Or of its undoing, to everyone who still counts on the class."""
    if klass.ends < timezone.localdate():
        return
    text = _("%(title)s is cancelled.") if klass.cancelled else _("%(title)s is taking place after all.")
    people = {*klass.memberships.live().filter(completed_on=None).values_list("person", flat=True)}
    key = f"class-{klass.pk}-cancelling-{timezone.now().timestamp()}"
    notices.send(
        Message(pk, key, text % {"title": klass}, klass.get_absolute_url())
        for pk in people | {klass.manager_id}
        if pk and pk != by.pk
    )


def _key(membership: Membership) -> str:
    return f"membership-{membership.pk}-{membership.state}-{membership.since.timestamp()}"
