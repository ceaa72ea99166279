"""The help board, and the measures that follow from it."""

import pytest
from django.urls import reverse

from classes import tasks
from classes.actions import help as board
from classes.grades import grades
from classes.models import Attitude, HelpRequest, Rating, Reputation, Trust
from core import registry
from core.errors import NotAllowed, Refused
from nextrung.celery import app
from tests import factories
from tests.classes.records import a_class, help_given, noon


@pytest.fixture
def klass(teacher, employee, colleague):
    return a_class(teacher, members=[employee, colleague])


@pytest.fixture
def ratings_on(hr):
    board.switch_peer_ratings(True, by=hr)


def rate(offer, by=None, feedback=0.8, relevance=0.8):
    board.rate_help(offer, feedback=feedback, relevance=relevance, by=by or offer.request.asker)


def test_ask_offer_done_and_rate_on_the_page(klass, employee, colleague, ratings_on, as_user, run_jobs):
    asker, helper, page = as_user(employee), as_user(colleague), reverse("class_help", args=[klass.pk])
    for _double_click in range(2):
        asker.post(reverse("help_ask", args=[klass.pk]), {"text": "<b>Why?</b>"})
    question = HelpRequest.objects.get()
    assert "&lt;b&gt;Why?" in helper.get(page).text
    helper.post(reverse("help_offer", args=[klass.pk, question.pk]), {"note": "At three"})
    offer = question.offers.get()
    asker.post(reverse("help_done", args=[klass.pk, question.pk]), {"helped": offer.pk})
    assert "Rate the help from Cora" in asker.get(page).text
    url = reverse("help_rate", args=[klass.pk, question.pk, offer.pk])
    assert asker.post(url, {"feedback": 9, "relevance": 5}).status_code == 400
    with run_jobs():
        asker.post(url, {"feedback": 5, "relevance": 5})
    assert "Rate the help from" not in asker.get(page).text
    assert Trust.objects.get(rater=employee, rated=colleague).value == pytest.approx(0.75)


def test_ratings_are_off_until_hr_switches_them_on(klass, employee, colleague, teacher, as_user):
    with pytest.raises(Refused, match="switched off"):
        rate(help_given(klass, employee, colleague))
    assert "Rate the help" not in as_user(employee).get(reverse("class_help", args=[klass.pk])).text
    with pytest.raises(NotAllowed):
        board.switch_peer_ratings(True, by=teacher)


def test_rating_oneself_twice_or_without_an_interaction_is_refused(
    klass, employee, colleague, manager, ratings_on
):
    question = board.ask_for_help(klass, "Why?", by=employee)
    with pytest.raises(Refused, match="your own question"):
        board.offer_help(question, by=employee)
    offer = board.offer_help(question, by=colleague)
    with pytest.raises(Refused, match="marked as done"):
        rate(offer)
    with pytest.raises(NotAllowed):
        board.mark_done(question, [offer], by=colleague)
    board.mark_done(question, [offer], by=employee)
    with pytest.raises(Refused, match="yourself"):
        rate(offer, by=colleague)
    with pytest.raises(Refused, match="that you asked for"):
        rate(offer, by=manager)
    with pytest.raises(Refused, match="how good"):
        rate(offer, feedback=float("nan"))
    rate(offer)
    with pytest.raises(Refused, match="already"):
        rate(offer)
    assert Rating.objects.count() == 1


def test_the_board_is_for_members(klass, manager):
    with pytest.raises(Refused, match="for the members"):
        board.ask_for_help(klass, "Why?", by=manager)


def test_switching_off_forgets_trust_and_erasing_the_ratings(
    klass, employee, colleague, hr, ratings_on, run_jobs
):
    with run_jobs():
        rate(help_given(klass, employee, colleague))
    board.switch_peer_ratings(False, by=hr)
    tasks.recompute_measures()
    assert not Trust.objects.exists() and not Reputation.objects.exists()
    with run_jobs():
        board.switch_peer_ratings(True, by=hr)
    assert Trust.objects.count() == 1
    board.switch_peer_ratings(False, by=hr)
    board.erase_ratings(by=hr)
    assert not Rating.objects.exists()


def test_the_schedule_catches_up_with_a_lost_task_and_an_erased_rater(klass, employee, colleague, ratings_on):
    scheduled = [app.tasks[name] for name in registry.schedule if name.startswith("classes.tasks.")]
    rate(help_given(klass, employee, colleague))
    for expected in (1, 0):
        for task in scheduled:
            task()
        assert Reputation.objects.count() == expected
        HelpRequest.objects.all().delete()


def test_the_worked_example_through_the_database(teacher, ratings_on, run_jobs):
    ann, bo, cy, di = (factories.person() for _ in range(4))
    klass = a_class(teacher, members=[ann, bo, cy], skills={"B.1:2": 6, "B.3:4": 4})
    for rater, rated, relevance, feedback in [
        (ann, bo, 0.8, 0.9),
        (ann, bo, 1, 0.4),
        (cy, bo, 0.6, 0.6),
        (bo, ann, 0.9, 0.8),
        (bo, cy, 0.1, 1),
        (ann, cy, 0.9, 0.2),
    ]:
        with run_jobs():
            rate(help_given(klass, rater, rated), feedback=feedback, relevance=relevance)
    # A finished week. The six above fall in this one, which does not count yet.
    questions = [
        HelpRequest.objects.create(asker=asker, at=noon(-7)) for asker in [ann] * 3 + [bo] + [cy] * 4
    ]
    for helper, answered in ((ann, questions[-2:]), (bo, questions[-4:]), (cy, questions[:1])):
        for question in answered:
            question.offers.create(helper=helper, at=noon(-7))
    tasks.update_attitudes()
    factories.holds(di, "B.1:1", "B.3:3")

    def close_to(values):
        return pytest.approx(values, abs=0.001)

    trust = {(row.rater, row.rated): row.value for row in Trust.objects.all()}
    assert trust == close_to(
        {(ann, bo): 0.546, (cy, bo): 0.55, (bo, ann): 0.641, (bo, cy): 0.406, (ann, cy): 0.4}
    )
    assert {row.person: row.value for row in Reputation.objects.all()} == close_to(
        {ann: 0.641, bo: 0.548, cy: 0.43}
    )
    assert {row.person: row.value for row in Attitude.objects.all()} == close_to(
        {ann: 0.45, bo: 0.65, cy: 0.35}
    )
    assert grades([di.pk], [klass]) == close_to({(di.pk, klass.pk): 0.6})
