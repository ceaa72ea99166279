"""What people are told about rounds and expiring levels. Every function is safe to run twice."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.access import SYSTEM
from core.notices import Message, send, settle
from lms.actions.levels import item_of
from lms.assessments.queries import expiring
from lms.models import Assessment, Person, Round

# Days from a round's due date.
REMINDER_DAYS = (-7, -1, 1, 8, 15, 22)
WARN_BEFORE = dt.timedelta(30)
# An older lapse, as in an imported history, is no news.
NEWS_FOR = dt.timedelta(14)


class Raters:
    """Who is told about a person: their manager, or else HR, or else the administrators."""

    @cached_property
    def _staff(self) -> dict[int, bool]:
        staff = Person.objects.active().filter(Q(is_hr=True) | Q(is_superuser=True))
        return dict(staff.values_list("pk", "is_hr"))

    def of(self, person: Person) -> set[int]:
        if person.manager and person.manager.is_active:
            return {person.manager.pk}
        others = set(self._staff) - {person.pk}
        return {pk for pk in others if self._staff[pk]} or others


def announce(round: Round, people: Iterable[int]) -> None:
    text = _("Rate yourself for “%(round)s” by %(due)s.") % _words(round)
    new = set(people)
    send(
        Message(person, f"round-{round.pk}-opened", text, reverse("assessment", args=[pk]))
        for pk, person in round.assessments.values_list("pk", "person")
        if person in new
    )


def self_rated(assessment: Assessment) -> None:
    person = assessment.person
    text = _("%(name)s has rated themselves for “%(round)s”. Your rating is due by %(due)s.") % {
        "name": person,
        **_words(assessment.round),
    }
    key, url = f"assessment-{assessment.pk}-self-rated", assessment.get_absolute_url()
    settle(recipient=person, url=url)
    send(Message(rater, key, text, url, person.pk) for rater in Raters().of(person))


def reviewed(assessment: Assessment, version: int) -> None:
    text = _("You have been rated for “%(round)s”. See both ratings.") % _words(assessment.round)
    key, url = f"assessment-{assessment.pk}-reviewed-{version}", assessment.get_absolute_url()
    settle(recipient=assessment.person_id, url=url, key__startswith="round-")
    settle(subject=assessment.person_id, url=url)
    send([Message(assessment.person_id, key, text, url)])


def closed(round: Round) -> None:
    settle(key__startswith=f"round-{round.pk}-")


def remind(round: Round, day: dt.date) -> int:
    """One notice to each person without a self-rating, and one to each rater. Returns how many people."""
    key, words, raters = f"round-{round.pk}-reminder-{day}", _words(round), Raters()
    when = (_("It was due on %(due)s.") if round.is_overdue else _("It is due by %(due)s.")) % words
    own = _("Your self-rating for “%(round)s” is still missing.") % words
    messages = []
    owed: Counter[int] = Counter()
    for assessment in Assessment.objects.unfinished().filter(round=round).select_related("person__manager"):
        if not assessment.self_rated_on:
            messages.append(
                Message(assessment.person_id, key, f"{own} {when}", assessment.get_absolute_url())
            )
        # Before the due date a manager can only wait for the self-rating.
        if assessment.self_rated_on or round.is_overdue:
            owed.update(raters.of(assessment.person))
    for rater, count in owed.items():
        text = ngettext(
            "Your rating of %(count)s person for “%(round)s” is still missing.",
            "Your rating of %(count)s people for “%(round)s” is still missing.",
            count,
        ) % {"count": count, **words}
        messages.append(Message(rater, f"{key}-rater", f"{text} {when}", round.get_absolute_url()))
    send(messages)
    return len({message.recipient_id for message in messages})


def remind_on_schedule() -> None:
    """A reminder that fell while the server was off is sent late, unless the next one is due."""
    today = timezone.localdate()
    for round in Round.objects.filter(closed_on=None):
        since_due = (today - round.due).days
        passed = [days for days in REMINDER_DAYS if days <= since_due < days + 7]
        if passed and (day := round.due + dt.timedelta(passed[-1])) > round.opened_on:
            remind(round, day)


def announce_expiries() -> None:
    """Tell person and manager a month ahead, and again once a level has lapsed."""
    today = timezone.localdate()
    near = expiring(SYSTEM).filter(expires__range=(today - NEWS_FOR, today + WARN_BEFORE))
    groups: dict[tuple[Person, dt.date], list[str]] = defaultdict(list)
    for record in near.select_related("person__manager", "competence__framework", "tag").order_by("pk"):
        groups[record.person, record.expires or today].append(item_of(record).name[:100])
    raters, messages = Raters(), []
    for (person, day), names in groups.items():
        words = {"name": person, "items": ", ".join(names), "day": date_format(day, "j M Y")}
        if day < today:
            key = f"lapsed-{person.pk}-{day}"
            own = _("Your level in %(items)s expired on %(day)s. It no longer counts in your plan.")
            theirs = _("The level of %(name)s in %(items)s expired on %(day)s.")
        else:
            key = f"expiring-{person.pk}-{day}"
            own = _("Your level in %(items)s expires on %(day)s. Ask to have it confirmed again.")
            theirs = _("The level of %(name)s in %(items)s expires on %(day)s. Confirm it again if it holds.")
        messages.append(Message(person.pk, key, own % words, reverse("timeline", args=[person.pk])))
        url = reverse("confirm_levels", args=[person.pk])
        messages += [Message(rater, key, theirs % words, url, person.pk) for rater in raters.of(person)]
    send(messages)


def _words(round: Round) -> dict[str, object]:
    return {"round": round.name, "due": date_format(round.due, "j M Y")}
