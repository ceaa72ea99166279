"""Working summaries out and storing them."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.db import transaction

from core import bulk, stamps
from lms.models import CATALOGUE, Person
from recommender import api
from recommender.approvals.growth import note_growth, snapshot_of
from recommender.paths.inputs import Rung
from recommender.plans import loading
from recommender.summaries import confirmed
from recommender.summaries.models import MatchSpan, PlanSummary, SummaryGap, SummaryStep

FIGURES = [field.name for field in PlanSummary._meta.concrete_fields if not field.primary_key]


def write(people: Sequence[Any]) -> None:
    """`people` come from `staleness.stale`.

    Their signatures were thus read before their records, and a change in between leaves them stale.
    """
    if not people:
        return
    catalogue = loading.catalogue_at(stamps.read().get(CATALOGUE, ""))
    plans = list(api.chosen_plans(people))
    targets = loading.targets({plan.profile.pk for plan in plans}, catalogue)
    by_role = {pk: confirmed.Yardstick.of(target, catalogue) for pk, target in targets.items()}
    plans = [plan for plan in plans if plan.profile.pk in by_role]
    yardsticks = {plan.person.pk: by_role[plan.profile.pk] for plan in plans}
    spans = list(confirmed.spans(yardsticks))
    signatures = {person.pk: person.signature for person in people}
    with transaction.atomic():
        # Someone may have been erased meanwhile. The lock also makes two refreshes of a person take turns.
        present = Person.objects.filter(pk__in=yardsticks).order_by("pk").select_for_update(no_key=True)
        pks = set(present.values_list("pk", flat=True))
        plans = [plan for plan in plans if plan.person.pk in pks]
        PlanSummary.objects.bulk_create(
            [_summary(plan, yardsticks[plan.person.pk], signatures[plan.person.pk]) for plan in plans],
            update_conflicts=True,
            unique_fields=["person"],
            update_fields=FIGURES,
        )
        for model in (SummaryStep, SummaryGap, MatchSpan):
            model.objects.filter(person__in=pks).delete()
        bulk.insert(SummaryStep, [step for plan in plans for step in _steps(plan)])
        bulk.insert(SummaryGap, [gap for plan in plans for gap in _gaps(plan)])
        bulk.insert(MatchSpan, [vars(span) for span in spans if span.person_id in pks])
        note_growth(plans)


def _summary(plan: api.Plan, yardstick: confirmed.Yardstick, signature: str) -> PlanSummary:
    path, match = plan.path, yardstick.measure(plan.holdings)
    return PlanSummary(
        person_id=plan.person.pk,
        profile_id=plan.profile.pk,
        objective=path.objective,
        signature=signature,
        confirmed_match=match.share if match else None,
        ready=bool(match and match.ready),
        match_now=float(path.match_now),
        match_after=float(path.match_after),
        threshold_met=path.threshold_met,
        reaches_role=path.reaches_role,
        lacks_nothing=not path.goal,
        step_count=len(path.steps),
        minutes=path.minutes,
        known_cost=plan.known_cost,
        unpriced_steps=plan.unpriced_steps,
    )


def _steps(plan: api.Plan) -> Iterator[bulk.Values]:
    for number, step in enumerate(snapshot_of(plan), start=1):
        yield {"person_id": plan.person.pk, "number": number, **step._asdict()}


def _gaps(plan: api.Plan) -> Iterator[bulk.Values]:
    for gap in plan.path.uncovered:
        row = {"person_id": plan.person.pk, "cause": gap.cause.value, "essential": gap.essential}
        if isinstance(gap.skill, Rung):
            yield row | {"competence_id": gap.skill.competence, "level": gap.skill.level}
        else:
            yield row | {"tag_id": gap.skill}
