"""What a budget buys: the plans to approve so that the most people reach their role."""

from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from itertools import starmap
from operator import attrgetter

from django.db.models import BigIntegerField, Case, F, Q, QuerySet, TextChoices, Value, When
from django.db.models.functions import Cast, Round
from django.utils.translation import gettext_lazy as _

from core.access import Actor
from lms.models import Person
from recommender.approvals.snapshots import Totals
from recommender.approvals.standing import Status, standings
from recommender.budget.knapsack import Ask, Limits, most_within
from recommender.plans.plan import amount


class Place(TextChoices):
    """Everybody with a target role is in exactly one."""

    CHOSEN = "chosen", _("Within the budget")
    LEFT_OUT = "left_out", _("Beyond the budget")
    UNPRICED = "unpriced", _("A step has no known price")
    UNASSESSED = "unassessed", _("No confirmed levels, so the plan is a guess")
    UNREACHABLE = "unreachable", _("The catalogue cannot bring them there")
    SENT_BACK = "sent_back", _("Sent back")
    OWN = "own", _("Yours, for someone else to approve")
    APPROVED = "approved", _("Already approved")
    UNCONFIRMED = "unconfirmed", _("There once their levels are confirmed")
    READY = "ready", _("Already there")


@dataclass(frozen=True)
class Question:
    money: Decimal | None = None
    hours: Decimal | None = None
    assumed_price: Decimal | None = None  # for each step without one
    with_unassessed: bool = False


@dataclass(slots=True)
class Entry:
    person_id: int
    name: str
    department: str
    role: str
    steps: int
    minutes: int
    cents: int
    unpriced: int
    place: str

    @property
    def totals(self) -> Totals:
        return Totals(self.steps, self.minutes, amount(self.cents), self.unpriced)


@dataclass(frozen=True)
class Purchase:
    entries: list[Entry]  # the cheapest first
    proven: bool
    assumed: Decimal  # what the chosen plans' unpriced steps were taken to cost

    def among(self, place: Place) -> list[Entry]:
        return [entry for entry in self.entries if entry.place == place]

    def totals(self, place: Place) -> Totals:
        entries = self.among(place)
        steps, minutes, cents, unpriced = (
            sum(map(attrgetter(figure), entries)) for figure in ("steps", "minutes", "cents", "unpriced")
        )
        return Totals(steps, minutes, amount(cents), unpriced)

    def counts(self) -> dict[Place, int]:
        counted = Counter(entry.place for entry in self.entries)
        return {place: counted[place] for place in Place if counted[place]}


def purchase(people: QuerySet[Person], question: Question, *, by: Actor) -> Purchase:
    """A plan stops at the threshold, so it is bought whole or not at all. Summaries must be current."""
    entries = _entries(people, question, by)
    guess = question.assumed_price or Decimal(0)
    guessed_cents = int(guess * 100)
    asks = [
        Ask(entry.person_id, entry.cents + guessed_cents * entry.unpriced, entry.minutes)
        for entry in entries
        if entry.place == Place.LEFT_OUT
    ]
    limits = Limits(
        None if question.money is None else int(question.money * 100),
        None if question.hours is None else int(question.hours * 60),
    )
    choice = most_within(asks, limits)
    unpriced = 0
    for entry in entries:
        if entry.person_id in choice.keys:
            entry.place = Place.CHOSEN
            unpriced += entry.unpriced
    return Purchase(entries, choice.proven, guess * unpriced)


def _entries(people: QuerySet[Person], question: Question, by: Actor) -> list[Entry]:
    reasons = {
        Place.READY: Q(ready=True),
        Place.UNREACHABLE: Q(reaches_role=False),
        Place.UNCONFIRMED: Q(lacks_nothing=True),
        Place.APPROVED: Q(status=Status.APPROVED),
        Place.SENT_BACK: Q(status=Status.SENT_BACK),
        Place.OWN: Q(pk__in=[by.pk]),
    }
    if not question.with_unassessed:
        reasons[Place.UNASSESSED] = Q(confirmed_match=None)
    if question.money is not None and question.assumed_price is None:
        reasons[Place.UNPRICED] = Q(unpriced_steps__gt=0)
    cases = (When(applies, then=Value(place.value)) for place, applies in reasons.items())
    rows = standings(people).order_by("known_cost", "minutes", "pk")
    figures = rows.values_list(
        *("pk", "person__name", "person__department", "profile__name", "step_count", "minutes"),
        Cast(Round(F("known_cost") * 100), BigIntegerField()),
        "unpriced_steps",
        Case(*cases, default=Value(Place.LEFT_OUT.value)),
    )
    return list(starmap(Entry, figures))
