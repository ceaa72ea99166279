"""What classes do when someone leaves the company, and what a download says of them."""

from collections.abc import Collection

from django.db.models import F
from django.utils.translation import gettext, gettext_lazy

from classes.actions import seats
from classes.forming.models import Demand, Need, Placement
from classes.models import Class, HelpRequest, Membership, Offer
from core import notices
from core.access import SYSTEM, Actor
from core.registry import PersonalData, after_leaving, personal_data
from lms.models import Person


def register() -> None:
    after_leaving.extend([free_seats, close_open_items, report_classes_without_manager])
    confidential = gettext_lazy("Confidential: it would show how one colleague rated another.")
    personal_data["classes.Rating"] = PersonalData(gettext_lazy("Ratings of help"), withheld=confidential)
    personal_data["classes.Trust"] = PersonalData(gettext_lazy("Trust"), withheld=confidential)
    personal_data["classes.Reputation"] = PersonalData(gettext_lazy("Reputation"), withheld=confidential)
    personal_data["classes.Attitude"] = PersonalData(
        gettext_lazy("Balance of asking for help (0) and offering it (1)"), private=True
    )
    personal_data["classes.Membership"] = PersonalData(gettext_lazy("Classes"))
    personal_data["classes.Offer"] = PersonalData(gettext_lazy("Offers of help"))
    personal_data["classes.HelpRequest"] = PersonalData(without=("import_key",))
    personal_data["classes.Need"] = PersonalData(gettext_lazy("Topics on which a class would help"))
    personal_data["classes.Placement"] = PersonalData(gettext_lazy("Proposed seats"))


def free_seats(leavers: Collection[int], by: Actor) -> None:
    """Classes that are over keep their lists."""
    held = Membership.objects.live().filter(person__in=leavers, completed_on=None)
    for membership in held.select_related("klass", "person"):
        if membership.klass.is_current:
            seats.remove(membership.klass, membership.person, by=SYSTEM)


def close_open_items(leavers: Collection[int], by: Actor) -> None:
    HelpRequest.objects.filter(asker__in=leavers, done=False).update(done=True)
    Offer.objects.filter(helper__in=leavers, request__done=False).delete()
    Placement.objects.filter(person__in=leavers, proposal__sent_at=None).delete()
    needs = Need.objects.filter(person__in=leavers)
    for demand in needs.values_list("demand", flat=True):
        Demand.objects.filter(pk=demand, people__gt=0).update(people=F("people") - 1)
    needs.delete()


def report_classes_without_manager(leavers: Collection[int], by: Actor) -> None:
    orphans = [klass for klass in Class.objects.filter(manager__in=leavers) if klass.is_current]
    if not orphans:
        return
    everyone = Person.objects.active()
    readers = list(everyone.filter(is_hr=True) or everyone.filter(is_superuser=True))
    text = gettext("Whoever ran “%(title)s” has left. Give the class to someone else, or cancel it.")
    notices.send(
        notices.Message(
            reader.pk,
            f"class-{klass.pk}-without-{klass.manager_id}",
            text % {"title": klass},
            klass.get_absolute_url(),
        )
        for klass in orphans
        for reader in readers
    )
