import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from core.models import Job
from lms.models import Ban
from recommender.api import plan_for
from recommender.marking.results import Withheld
from recommender.models.proposals import Decision, MarkingRules
from recommender.proposals import actions, gaps, job
from tests import factories
from tests.recommender.proposals.making import marks_of, proposal


@pytest.fixture
def client(as_user, hr):
    return as_user(hr)


def shown(client, skip=0):
    return client.get(reverse("marking"), {"skip": skip}).context["card"].proposal


def test_what_closes_a_gap_comes_first_until_the_gap_is_closed(client):
    role = factories.profile("Java tester", ["B.3:1", "Java"])
    for _ in range(2):
        factories.person(profile=role)
    surest = proposal(("D.7", 0.99, (2,)))
    foreign = proposal(("B.3", 0.95, (1,)), uses=("Ruby",))
    banned = proposal(("B.3", 0.9, (1,)), uses=("Java",))
    Ban.objects.create(profile=role, learning_object_id=banned.pk)
    closer, spare = (proposal(("B.3", each, (1,)), uses=("Java",)) for each in (0.7, 0.6))
    gaps.refresh()

    assert [shown(client, skip) for skip in range(6)] == [closer, spare, surest, foreign, banned, closer]
    assert "Testing, level 1: 2 people aiming for" in client.get(reverse("marking")).text
    client.post(reverse("accept_proposal", args=[closer.pk]))
    assert shown(client) == surest
    client.post(reverse("undo_marking_decision", args=[Decision.objects.get().pk]))
    assert shown(client) == closer


def test_second_clicks_and_old_pages_change_nothing(client):
    made = proposal(("B.1", 0.9, (1,)))
    accept = reverse("accept_proposal", args=[made.pk])
    assert "changed while you were reading" in client.post(accept, {"seen": "older"}).text
    client.post(accept)
    assert "already decided" in client.post(reverse("reject_proposal", args=[made.pk])).text
    undo = reverse("undo_marking_decision", args=[Decision.objects.get().pk])
    assert marks_of(made) == ["B.1:1?"]
    client.post(undo)
    assert "undone already" in client.post(undo).text


@pytest.mark.parametrize("skip", ["-1", "x", "9" * 18, "9" * 40])
def test_any_position_shows_a_card(client, skip):
    made = proposal(("B.1", 0.9, (1,)))
    assert shown(client, skip) == made


def test_bulk_shows_its_counts_beforehand(client):
    made = [proposal(("B.1", each, (1,))) for each in (0.92, 0.85, 0.5)]
    url = reverse("accept_proposals")
    page = client.get(url).text
    assert "90%: 1 object" in page
    assert "80%: 2 objects (recommended)" in page
    assert "valid choice" in client.post(url, {"confidence": "nan"}).text
    assert "Accepted 2 in bulk" in client.post(url, {"confidence": "0.8"}, follow=True).text
    assert [marks_of(each) for each in made] == [["B.1:1?"], ["B.1:1?"], []]


@pytest.mark.parametrize(("for_every_role", "steps"), [(False, 0), (True, 1)])
def test_a_correction_reaches_foreign_roles_only_on_request(client, for_every_role, steps):
    java, ruby = (
        factories.person(profile=factories.profile(asks=["B.3:1", tag])) for tag in ("Java", "Ruby")
    )
    made = proposal(("B.1", 0.9, (1,)), uses=("Ruby",))
    data = {"rungs": f"{factories.competence('B.3').pk}:1", "used": "Ruby", "for_every_role": for_every_role}
    client.post(reverse("correct_proposal", args=[made.pk]), data)
    assert [len(plan_for(each).steps) for each in (java, ruby)] == [steps, 1]


def test_correcting(client):
    made = proposal(("B.1", 0.9, (1,)), teaches=("Kotlin",))
    url = reverse("correct_proposal", args=[made.pk])
    assert "Application Development, level 1 (B.1)" in client.get(url).text
    assert "or reject the proposal" in client.post(url).text
    client.post(url, {"rungs": f"{factories.competence('B.3').pk}:2", "used": "Kotlin"})
    assert marks_of(made) == ["B.3:2?", "uses Kotlin?"]
    assert "Corrected" in client.get(reverse("proposals"), {"state": "corrected"}).context["table"].rows[
        0
    ].get_cell("state")


def test_pages_say_why_an_object_awards_nothing_and_keep_markup_as_text(client, as_user, employee):
    made = proposal(("B.1", 0.9, (), Withheld.OVERVIEW), title="<b>Big Picture</b>")
    for url in (reverse("proposals"), made.get_absolute_url(), made.learning_object.get_absolute_url()):
        page = client.get(url).text
        assert "It is an overview" in page
        assert "<b>" not in page
    assert "It is an overview" not in as_user(employee).get(made.learning_object.get_absolute_url()).text
    client.post(reverse("reject_proposal", args=[made.pk]))
    assert "Rejected “&lt;b&gt;" in client.get(reverse("marking_decisions")).text


def test_saving_the_rules_proposes_again(client):
    factories.learning_object()
    url = reverse("marking_rules")
    values = {name: value for name, value in client.get(url).context["form"].initial.items() if value}
    assert "greater than or equal to 0" in client.post(url, values | {"tag_minutes": -1}).text
    assert not Job.objects.exists()
    client.post(url, values | {"level_2_minutes": 45, "max_age_years": ""})
    rules = MarkingRules.current().as_rules()
    assert (rules.level_minutes[2], rules.max_age_years, Job.objects.count()) == (45, None, 1)


def test_without_the_technology_rule_a_foreign_proposal_closes_a_gap(client):
    factories.person(profile=factories.profile("Java tester", ["B.3:1", "Java"]))
    proposal(("D.7", 0.99, (2,)))
    foreign = proposal(("B.3", 0.95, (1,)), uses=("Ruby",))
    MarkingRules.objects.create(own_technologies_only=False)
    gaps.refresh()
    assert shown(client) == foreign


@pytest.mark.parametrize(("marks", "offered"), [("", True), ("B.1:1", False)])
def test_an_unmarked_catalogue_leads_hr_to_the_proposals(client, run_jobs, monkeypatch, marks, offered):
    monkeypatch.setattr(job, "start", lambda by: None)
    file = SimpleUploadedFile("courses.csv", f"title,minutes,competences\nKotlin,200,{marks}\n".encode())
    preview = client.post(reverse("imports"), {"kind": "catalog", "file": file}, follow=True)
    assert "Review proposed marks" not in preview.text
    address = preview.redirect_chain[-1][0]
    with run_jobs():
        client.post(f"{address}apply/")
    page = client.get(address).text
    assert "The import is done" in page and ("Review proposed marks" in page) == offered


def test_many_are_accepted_and_undone_by_jobs(client, monkeypatch, run_jobs):
    monkeypatch.setattr(actions, "BATCH", 2)
    made = [proposal(("B.1", 0.9, (1,))) for _ in range(5)]
    with run_jobs():
        started = client.post(reverse("accept_proposals"), {"confidence": "0.8"})
        assert not any(map(marks_of, made))
    assert "Accepted 5 in bulk" in client.get(started.url, follow=True).text
    assert [marks_of(each) for each in made] == [["B.1:1?"]] * 5
    with run_jobs():
        client.post(reverse("undo_marking_decision", args=[Decision.objects.get().pk]))
        assert all(map(marks_of, made))
    assert not any(map(marks_of, made))
