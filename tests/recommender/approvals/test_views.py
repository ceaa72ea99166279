import re

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from core.models import Job
from lms.actions.progress import set_progress
from recommender.approvals import actions
from recommender.approvals.models import PlanApproval, SentBack
from tests import factories
from tests.recommender.approvals.making import current, heading_for, seen

INBOX, ALL, DECIDE = "/team/plans/", "/team/plans/all/", "/team/plans/decide/"


def tokens_on(response):
    return re.findall(r'name="seen" value="([^"]*)"', response.text)


def decide(client, page, verdict="approve", **more):
    return client.post(DECIDE, {"seen": tokens_on(page), "verdict": verdict, **more}, follow=True)


def test_a_manager_sees_and_approves_only_their_line(as_user, learner, manager, colleague):
    deeper = factories.person("Dora Deeper", manager=learner, profile=learner.profile)
    heading_for(colleague, "Java")
    client = as_user(manager)
    page = client.get(INBOX)
    assert "Dora Deeper" in page.text
    assert "Cora" not in page.text
    assert client.get(ALL).context["count"] == 2
    assert client.get(reverse("review_plan", args=[colleague.pk])).status_code == 404
    outsider = current(colleague)[colleague.pk].token
    after = client.post(DECIDE, {"seen": [*tokens_on(page), outsider], "verdict": "approve"}, follow=True)
    assert "Approved 2 plans." in after.text
    assert "Cora" not in after.text
    assert {each.person for each in PlanApproval.objects.all()} == {learner, deeper}
    assert (
        "Withdrew 2 approvals." in decide(client, client.get(INBOX, {"status": "approved"}), "withdraw").text
    )


def test_all_that_match_goes_past_the_page_and_not_past_what_was_seen(as_user, learner, hr):
    for _ in range(30):
        factories.person(department="Sales", profile=learner.profile)
    client = as_user(hr)
    page = client.get(ALL, {"q": "sales"})
    assert "9,000 EUR" in page.text
    factories.person(department="Sales", profile=learner.profile)
    decide(client, page)
    assert PlanApproval.objects.count() == 30


def test_many_plans_are_approved_by_a_job(as_user, learner, hr, monkeypatch, run_jobs):
    monkeypatch.setattr(actions, "BATCH", 2)
    for _ in range(4):
        factories.person(profile=learner.profile)
    client = as_user(hr)
    page = client.get(ALL)
    with run_jobs():
        decide(client, page)
    assert Job.objects.get().result["summary"] == "Approved 5 plans."


def test_many_plans_are_sent_back_or_withdrawn_by_a_job(as_user, learner, hr, monkeypatch, run_jobs):
    monkeypatch.setattr(actions, "BATCH", 2)
    people = [learner, *(factories.person(profile=learner.profile) for _ in range(2))]
    client = as_user(hr)

    def post(verdict, **more):
        tokens = [current(person)[person.pk].token for person in people]
        with run_jobs():
            return client.post(DECIDE, {"seen": tokens, "verdict": verdict, **more})

    assert "Write a comment" in post("send_back").text
    assert "can be approved or sent back" in post("burn").text
    post("send_back", comment="Too dear")
    assert list(SentBack.objects.values_list("comment", flat=True)) == ["Too dear"] * 3
    post("approve")
    post("withdraw")
    summaries = [job.result["summary"] for job in Job.objects.order_by("pk")]
    assert summaries == ["Sent 3 plans back.", "Approved 3 plans.", "Withdrew 3 approvals."]


def test_a_changed_plan_is_shown_again(as_user, learner, manager, courses):
    client = as_user(manager)
    page = client.get(reverse("review_plan", args=[learner.pk]))
    set_progress(learner, courses["java"], "declined", by=learner)
    after = decide(client, page)
    assert "1 plan changed" in after.text
    assert "1,100 EUR" in after.text
    assert not PlanApproval.objects.exists()


def test_mistakes_keep_the_choice_and_the_comment_stays_text(as_user, learner, manager):
    client = as_user(manager)
    page = client.get(INBOX)
    assert "valid date" in decide(client, page, due="soon").text
    assert "after today" in decide(client, page, due="2001-01-01").text
    assert "Select at least" in client.post(DECIDE, {"seen": "x ²:1 " + "9" * 30}, follow=True).text
    again = decide(client, page, "send_back")
    assert "Write a comment" in again.text
    done = decide(client, again, "send_back", comment="<b>Less</b>", back="//example.com/")
    assert done.redirect_chain == [(INBOX, 302)]
    own = as_user(learner)
    assert "&lt;b&gt;Less" in own.get("/plan/").text
    assert "Waiting for the line manager" in own.post(reverse("ask_approval_again"), follow=True).text


def test_differences_show_on_my_plan_and_to_the_manager(as_user, learner, manager, courses):
    actions.approve(seen(learner), by=manager)
    set_progress(learner, courses["java"], "declined", by=learner)
    own, theirs = as_user(learner), as_user(manager)
    for page in (own.get("/plan/"), theirs.get(reverse("review_plan", args=[learner.pk]))):
        for words in (
            "1 step added",
            "1 step dropped",
            "10 min more study",
            "800 EUR more",
            "approving again",
        ):
            assert words in page.text
    assert "Grew since approval</span>" in theirs.get(INBOX).text
    assert 'id="approval"' not in own.get("/plan/?objective=cheapest").text


def test_the_inbox_takes_no_query_a_row(as_user, learner, hr):
    client = as_user(hr)

    def queries():
        client.get(INBOX)
        with CaptureQueriesContext(connection) as made:
            client.get(INBOX, {"sort": "status"})
        return len(made)

    few = queries()
    for _ in range(10):
        factories.person(profile=learner.profile)
    assert queries() == few
