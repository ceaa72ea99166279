import datetime as dt
from decimal import Decimal
from random import Random

import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from core.errors import NotAllowed, Refused
from core.models import AuditEntry, Notice
from lms.actions.progress import set_progress, undo_progress
from lms.models import ExchangeRate, Person, Provider
from recommender.agenda.models import StudyWeek
from recommender.approvals import actions, queries
from recommender.approvals.models import ApprovedStep, PlanApproval, SentBack
from recommender.approvals.snapshots import Step, Totals, due_days
from recommender.approvals.standing import Status, waiting_count
from recommender.approvals.tasks import remind_of_plans
from recommender.approvals.tracking import tracking
from tests import factories
from tests.recommender.approvals.making import current, heading_for, seen, status


def in_days(days):
    return timezone.localdate() + dt.timedelta(days)


def mark(person, course, state):
    set_progress(person, course, state, by=person)


def reprice(course, price):
    course.price = price
    course.save()


def difference_of(person):
    return tracking(person.pk, current(person)[person.pk].steps).difference


@given(st.lists(st.integers(0, 10_000), min_size=1, max_size=20), st.integers(1, 3000))
def test_due_days_keep_the_order_and_end_on_the_date(lengths, days):
    start = dt.date(2030, 1, 1)
    found = due_days([Step(0, minutes, None) for minutes in lengths], start, start + dt.timedelta(days))
    assert found == sorted(found)
    assert start < found[0]
    assert found[-1] == start + dt.timedelta(days)


def test_an_approval_is_a_snapshot_spread_over_the_time(learner, manager, courses):
    outcome = actions.approve(seen(learner), by=manager, due=in_days(40))
    reprice(courses["sql"], 10)
    approval = PlanApproval.objects.get()
    assert outcome == actions.Outcome(decided=[learner.pk])
    assert (approval.minutes, approval.cost, approval.approved_by) == (480, 300, manager)
    steps = list(approval.steps.values_list("price", "due"))
    assert steps in ([(100, in_days(10)), (200, in_days(40))], [(200, in_days(30)), (100, in_days(40))])
    assert AuditEntry.objects.get(verb="approved").subject_id == learner.pk
    assert "approved" in Notice.objects.get(recipient=learner).text


def test_the_date_follows_the_company_pace_and_a_tight_one_is_pointed_out(learner, manager):
    actions.approve(seen(learner), by=manager)
    assert PlanApproval.objects.in_force().get().due == in_days(14)
    assert actions.approve(seen(learner), by=manager, due=in_days(3)).rushed == [learner.pk]
    assert PlanApproval.objects.in_force().get().due == in_days(3)
    with pytest.raises(Refused, match="after today"):
        actions.approve(seen(learner), by=manager, due=in_days(0))


def test_the_date_follows_each_learners_own_hours(learner, hr):
    slow, quick = (factories.person(profile=learner.profile) for _ in range(2))
    StudyWeek.objects.bulk_create([StudyWeek(person=slow, hours=1.5), StudyWeek(person=quick, hours=8)])
    assert actions.approve(seen(learner, slow, quick), by=hr).rushed == []
    due = dict(PlanApproval.objects.values_list("person", "due"))
    assert due == {learner.pk: in_days(14), slow.pk: in_days(42), quick.pk: in_days(7)}
    assert actions.approve(seen(learner, slow, quick), by=hr, due=in_days(14)).rushed == [slow.pk]


def test_only_those_above_and_hr_decide_and_never_for_themselves(learner, manager, colleague, hr):
    top = factories.person()
    manager.manager = top
    for person in (manager, colleague, hr):
        heading_for(person, "Java")
    assert actions.approve(seen(manager, colleague), by=manager).decided == []
    assert actions.approve(seen(hr, colleague), by=hr).decided == [colleague.pk]
    assert (waiting_count(manager), waiting_count(top), waiting_count(hr)) == (1, 2, 2)
    assert actions.approve(seen(learner), by=top).decided == [learner.pk]
    with pytest.raises(NotAllowed):
        actions.approve(seen(learner), by=learner)


def test_a_plan_that_changed_after_it_was_seen_is_not_approved(learner, manager, courses):
    shown = seen(learner)
    reprice(courses["sql"], 2000)
    assert actions.approve(shown, by=manager).changed == [learner.pk]
    assert not PlanApproval.objects.exists()


def test_two_deciders_do_not_overwrite_each_other(learner, manager, hr):
    shown = seen(learner)
    actions.send_back(shown, "Too long", by=manager)
    assert actions.approve(shown, by=hr).changed == [learner.pk]
    assert status(learner) == Status.SENT_BACK


def test_progress_is_no_growth_but_does_not_make_room_for_more(learner, manager, courses):
    actions.approve(seen(learner), by=manager)
    mark(learner, courses["java"], "completed")
    assert status(learner) == Status.APPROVED
    courses["slow"].minutes = 400
    courses["slow"].save()
    mark(learner, courses["sql"], "declined")
    found = difference_of(learner)
    assert [
        [step.learning_object_id for step in steps] for steps in (found.done, found.dropped, found.added)
    ] == [[courses[name].pk] for name in ("java", "sql", "slow")]
    assert (found.more_minutes, found.more_cost, status(learner)) == (40, -150, Status.GROWN)
    actions.approve(seen(learner), by=manager)
    assert status(learner) == Status.APPROVED


def test_the_page_and_the_inbox_agree_on_what_has_grown(learner, manager, courses):
    random, verdicts = Random(3), set()
    actions.approve(seen(learner), by=manager)
    for _ in range(25):
        course = random.choice(list(courses.values()))
        match random.randrange(4):
            case 0:
                reprice(course, random.choice([None, Decimal("0.1"), Decimal("99.99"), 300]))
            case 1:
                mark(learner, course, random.choice(["declined", "completed"]))
            case 2:
                undo_progress(learner, course, by=learner)
            case 3:
                actions.approve(seen(learner), by=manager)
        verdicts.add(grew := difference_of(learner).grew)
        assert grew == (status(learner) == Status.GROWN)
    assert verdicts == {True, False}


def test_a_new_role_needs_a_new_approval(learner, manager):
    actions.approve(seen(learner), by=manager)
    heading_for(learner, "Java")
    assert (status(learner), PlanApproval.objects.in_force().count()) == (Status.NEW, 0)
    assert actions.approve(seen(learner), by=manager).decided == [learner.pk]


def test_sending_back_asking_again_and_withdrawing(learner, manager):
    with pytest.raises(Refused, match="comment"):
        actions.send_back(seen(learner), " ", by=manager)
    actions.send_back(seen(learner), "Too long", by=manager)
    assert (SentBack.objects.get().comment, waiting_count(manager)) == ("Too long", 0)
    actions.ask_again(learner, by=learner)
    assert (Notice.objects.get(recipient=manager).subject, waiting_count(manager)) == (learner, 1)
    assert actions.withdraw(seen(learner), by=manager).unfit == [learner.pk]
    actions.approve(seen(learner), by=manager)
    actions.withdraw(seen(learner), by=manager)
    assert status(learner) == Status.NEW
    assert Notice.objects.filter(recipient=learner).count() == 3


def test_overdue_steps_are_announced_once_and_end_when_they_leave_the_plan(learner, manager, courses):
    actions.approve(seen(learner), by=manager)
    ApprovedStep.objects.update(due=in_days(-1))
    remind_of_plans()
    remind_of_plans()
    assert Notice.objects.get(recipient=manager).text == "Emil Employee has 2 overdue steps."
    assert Notice.objects.filter(recipient=learner, text__contains="overdue").count() == 1
    factories.holds(learner, "SQL")
    current()
    assert [step.learning_object for step in queries.overdue_steps(Person.objects.all())] == [courses["java"]]


def test_a_decision_settles_the_notice_that_asked_for_it(learner, manager):
    def unread(person):
        return Notice.objects.filter(recipient=person, read_at=None).count()

    actions.send_back(seen(learner), "Too long.", by=manager)
    actions.ask_again(learner, by=learner)
    assert (unread(learner), unread(manager)) == (0, 1)

    actions.approve(seen(learner), by=manager)
    assert (unread(learner), unread(manager)) == (1, 0)


def test_hr_is_told_of_plans_that_no_manager_will_see(colleague, courses, hr):
    heading_for(colleague, "Java")
    remind_of_plans()
    assert Notice.objects.get(recipient=hr).text == "1 plan waits for your approval."


def test_spending_uses_the_approved_price_or_else_the_catalogues(learner, manager, courses):
    actions.approve(seen(learner), by=manager)
    reprice(courses["java"], 999)
    ExchangeRate.objects.create(currency="USD", into="EUR", rate=Decimal("0.5"))
    others = [
        factories.learning_object(price=15, currency="USD"),
        factories.learning_object(price=15, currency="JPY"),
        factories.learning_object(),
        factories.learning_object(price=70, provider="Library"),
    ]
    Provider.objects.filter(name="Library").update(subscribed=True)
    for course in (courses["java"], *others):
        mark(learner, course, "completed")
    assert queries.totals(queries.spent_steps(Person.objects.all())) == Totals(5, 360, Decimal("107.5"), 2)
    assert not queries.spent_steps(Person.objects.all(), in_days(1)).exists()
