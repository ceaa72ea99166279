"""Managers approved about half of the plans some weeks ago, and life has gone on since."""

import datetime as dt
from random import Random

from django.db.models import F

from core.models import Notice
from lms.actions.progress import set_progress, undo_progress
from lms.models import LearningObject, Person, Progress
from nextrung.demo import cast
from nextrung.demo.history import days_ago
from recommender.api import plan_for
from recommender.approvals import actions, notices
from recommender.approvals.models import ApprovedStep, PlanApproval
from recommender.approvals.standing import Version, versions, waiting
from recommender.summaries import api as summaries

COMMENT = "That is a lot for this quarter. Could you look at the cheapest plan, and then ask me again?"


def seed(random: Random) -> None:
    everybody = Person.objects.active()
    summaries.refresh(everybody)
    people = everybody.filter(manager__isnull=False).select_related("manager").in_bulk()
    assessed = waiting(everybody).filter(person__in=people, confirmed_match__isnull=False)
    plans = versions(list(assessed.values_list("pk", flat=True)))
    # Every team gets some of each fate.
    in_teams = sorted(plans, key=lambda pk: (people[pk].manager_id, people[pk].ident))
    for place, pk in enumerate(in_teams):
        person, plan = people[pk], plans[pk]
        assert person.manager
        if person.ident == cast.EMPLOYEE:
            _approve(person, plan, person.manager, days=5)
        elif place % 12 == 5:
            actions.send_back({pk: plan.digest}, COMMENT, by=person.manager)
        elif place % 2 == 0:
            days = random.randint(10, 45)
            _approve(person, plan, person.manager, days)
            _go_on(person, plan, random, declines=place % 8 == 2)
    summaries.refresh(everybody)
    notices.remind()


def _approve(person: Person, plan: Version, manager: Person, days: int) -> None:
    actions.approve({person.pk: plan.digest}, by=manager)
    earlier = dt.timedelta(days)
    approval = PlanApproval.objects.get(person=person)
    approval.approved_on, approval.due = approval.approved_on - earlier, approval.due - earlier
    approval.save()
    ApprovedStep.objects.filter(approval=approval).update(due=F("due") - earlier)
    Notice.objects.filter(key=f"plan-{approval.pk}-approved").delete()
    notices.approved([approval])


def _go_on(person: Person, plan: Version, random: Random, *, declines: bool) -> None:
    if declines:
        longest = max(plan.steps, key=lambda step: step.minutes)
        declined = LearningObject.objects.get(pk=longest.learning_object_id)
        set_progress(person, declined, Progress.State.DECLINED, by=person, note="The dates do not suit me.")
        # Only a step that another can stand in for.
        if plan_for(person).path.uncovered:
            undo_progress(person, declined, by=person)
    elif len(plan.steps) > 1 and random.random() < 0.7:
        first = LearningObject.objects.get(pk=plan.steps[0].learning_object_id)
        set_progress(person, first, Progress.State.COMPLETED, by=person, date=days_ago(random.randint(0, 2)))
