"""Approved plans and completed learning as querysets, for reports. `people` is a queryset of persons."""

import datetime as dt
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from django.db.models import (
    Case,
    Count,
    DecimalField,
    Exists,
    F,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    Sum,
    Value,
    When,
)
from django.db.models.functions import Coalesce, Round
from django.utils import timezone

from lms.models import Company, Person, Progress, Provider
from recommender.approvals.models import ApprovedStep, PlanApproval
from recommender.approvals.snapshots import Totals
from recommender.summaries.models import SummaryStep

MONEY: "DecimalField[Decimal, Decimal]" = DecimalField(max_digits=18, decimal_places=2)
CENT = Decimal("0.01")
SUMS = {
    "step_count": Count("pk"),
    "time": Sum("minutes"),
    "money": Sum("price"),
    "unpriced": Count("pk", filter=Q(price=None)),
}


def approved_steps(people: QuerySet[Person]) -> QuerySet[ApprovedStep]:
    """The steps of the approvals in force, done or not."""
    return ApprovedStep.objects.in_force().filter(approval__person__in=people.values("pk"))


def overdue_steps(people: QuerySet[Person], today: dt.date | None = None) -> QuerySet[ApprovedStep]:
    """It reads the people's summaries."""
    return late_steps(today or timezone.localdate()).filter(approval__person__in=people.values("pk"))


def late_steps(today: dt.date) -> QuerySet[ApprovedStep]:
    """Everybody's approved steps that are past their day and still in the plan."""
    planned = SummaryStep.objects.filter(
        person=OuterRef("approval__person"), learning_object=OuterRef("learning_object")
    )
    return ApprovedStep.objects.in_force().filter(Exists(planned), due__lt=today)


def spent_steps(people: QuerySet[Person], since: dt.date | None = None) -> QuerySet[Progress]:
    """Completions with `minutes` and `price`: as last approved, or else as the catalogue has them today."""
    present = people.filter(is_active=True).values("pk")
    completed = Progress.objects.filter(state=Progress.State.COMPLETED, person__in=present)
    # Not a join, which SQLite may start from the object and so read everybody's steps for each completion.
    own = PlanApproval.objects.filter(person=OuterRef(OuterRef("person"))).exclude(
        state=PlanApproval.State.WITHDRAWN
    )
    approved = ApprovedStep.objects.filter(
        approval__in=own.values("pk"), learning_object=OuterRef("learning_object")
    ).order_by("-approval_id")

    def as_approved(field: str) -> Case:
        # The test costs far less than the subquery, and spares it for those who never had an approval.
        ever = Q(person__in=PlanApproval.objects.values("person"))
        return Case(When(ever, then=Subquery(approved.values(field)[:1])))

    return (completed.filter(date__gte=since) if since else completed).annotate(
        minutes=Coalesce(as_approved("minutes"), "learning_object__minutes"),
        price=Coalesce(as_approved("price"), _list_price(), output_field=MONEY),
    )


def year_ago() -> dt.date:
    """Spending counts from here unless another day is asked for."""
    return timezone.localdate() - dt.timedelta(days=365)


def totals(steps: QuerySet) -> Totals:
    """Of any rows with `minutes` and `price`, in one query."""
    return totals_from(steps.aggregate(**SUMS))


def totals_from(row: Mapping[str, Any]) -> Totals:
    """`row` was aggregated or annotated with `SUMS`."""
    return Totals(row["step_count"], row["time"] or 0, cents(row["money"]), row["unpriced"])


def cents(amount: Decimal | None) -> Decimal:
    """SQLite adds in floating point."""
    return Decimal(amount or 0).quantize(CENT)


def _list_price() -> Case:
    """As plans have it: nothing with a subscription, and unknown in a currency without a rate."""
    subscribed = Provider.objects.filter(subscribed=True).values("pk")
    free = Q(learning_object__provider__in=subscribed) | Q(learning_object__price=0)
    converted = [
        When(learning_object__currency=currency, then=Round(F("learning_object__price") * Value(rate), 2))
        for currency, rate in Company.current().rates().items()
    ]
    return Case(When(free, then=Value(Decimal(0))), *converted, output_field=MONEY)
