"""What a budget buys: the plans to approve so that the most people reach their role."""

from collections import Counter
from dataclasses import dataclass
from decimal import Decimal

from django.db.models import Exists, F, OuterRef, QuerySet, TextChoices
from django.utils.translation import gettext_lazy as _

from core.access import Actor
from lms.models import Person, Progress
from recommender import api
from recommender.approvals.snapshots import Totals
from recommender.approvals.standing import Status, standings
from recommender.budget.knapsack import Ask, Limits, most_within
from recommender.summaries import api as summaries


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


@dataclass
class Entry:
    person_id: int
    name: str
    department: str
    role: str
    totals: Totals
    place: Place


@dataclass(frozen=True)
class Purchase:
    entries: list[Entry]  # the cheapest first
    proven: bool
    assumed: Decimal  # what the chosen plans' unpriced steps were taken to cost

    def among(self, place: Place) -> list[Entry]:
        return [entry for entry in self.entries if entry.place == place]

    def totals(self, place: Place) -> Totals:
        return sum((entry.totals for entry in self.among(place)), Totals())

    def counts(self) -> dict[Place, int]:
        counted = Counter(entry.place for entry in self.entries)
        return {place: counted[place] for place in Place if counted[place]}


def purchase(people: QuerySet[Person], question: Question, *, by: Actor) -> Purchase:
    """A plan stops at the threshold, so it is bought whole or not at all. Summaries must be current."""
    entries = _entries(people, question, by)
    guess = question.assumed_price or Decimal(0)
    asks = [
        Ask(entry.person_id, int((sums.cost + guess * sums.unpriced) * 100), sums.minutes)
        for entry in entries
        for sums in [entry.totals]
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
            unpriced += entry.totals.unpriced
    return Purchase(entries, choice.proven, guess * unpriced)


def _entries(people: QuerySet[Person], question: Question, by: Actor) -> list[Entry]:
    needing_nothing = _finishing_only(people)
    price_matters = question.money is not None and question.assumed_price is None
    rows = standings(people).order_by("known_cost", "minutes", "pk")
    entries = []
    for row in rows.values_list(
        *("pk", "person__name", "person__department", "profile__name", "status", "ready", "reaches_role"),
        *("confirmed_match", "step_count", "minutes", "known_cost", "unpriced_steps"),
        named=True,
    ):
        reasons = (
            (row.ready, Place.READY),
            (not row.reaches_role, Place.UNREACHABLE),
            (not row.step_count or row.pk in needing_nothing, Place.UNCONFIRMED),
            (row.status == Status.APPROVED, Place.APPROVED),
            (row.status == Status.SENT_BACK, Place.SENT_BACK),
            (row.pk == by.pk, Place.OWN),
            (row.confirmed_match is None and not question.with_unassessed, Place.UNASSESSED),
            (row.unpriced_steps and price_matters, Place.UNPRICED),
        )
        place = next((place for applies, place in reasons if applies), Place.LEFT_OUT)
        totals = Totals(row.step_count, row.minutes, row.known_cost, row.unpriced_steps)
        entries.append(
            Entry(row.pk, row.person__name, row.person__department, row.profile__name, totals, place)
        )
    return entries


def _finishing_only(people: QuerySet[Person]) -> set[int]:
    """Those who lack nothing, and have steps only because they once started them."""
    started = Progress.objects.filter(person=OuterRef("person"), state=Progress.State.STARTED)
    suspects = summaries.summaries(people).filter(
        Exists(started), ready=False, reaches_role=True, step_count__gt=0, match_now=F("match_after")
    )
    plans = api.chosen_plans(Person.objects.filter(pk__in=suspects.values("person")))
    return {plan.person.pk for plan in plans if not plan.path.goal}
