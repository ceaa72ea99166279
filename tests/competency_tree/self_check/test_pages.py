import pytest

from lms.frameworks import Node, Outline, store
from lms.models import ECF, Framework, LevelRecord, Mark, Requirement
from recommender.api import plan_for
from tests import factories

NODES = (
    Node("sql", "Use <b>SQL</b>"),
    Node("read", "Read data", parent="sql"),
    Node("filter", "Filter rows", parent="read"),
    Node("join", "Join tables", parent="read"),
    Node("tune", "Tune queries", parent="sql", levels=(1, 2)),
)


@pytest.fixture
def framework(teacher):
    return store(Outline("Data", nodes=NODES), by=teacher)


@pytest.fixture
def browser(employee, as_user):
    return as_user(employee)


@pytest.fixture
def answer(browser, framework):
    def click(code, choice):
        data = {"topic": framework.competences.get(code=code).pk, "answer": choice}
        return browser.post(f"/self-check/{framework.pk}/", data, follow=True).text

    return click


def ratings():
    return list(LevelRecord.objects.filter(source="self").values_list("competence__code", "level"))


def test_the_result_becomes_self_ratings_and_shortens_the_plan(browser, framework, answer, employee):
    employee.profile = factories.profile()
    employee.save()
    by_code = {competence.code: competence for competence in framework.competences.all()}
    Requirement.objects.create(profile=employee.profile, competence=by_code["sql"], level=1, rank=1)
    for code, minutes in (("filter", 10), ("join", 20), ("tune", 40)):
        course = factories.learning_object(minutes=minutes)
        Mark.objects.create(learning_object=course, competence=by_code[code], level=1)
    assert plan_for(employee).path.minutes == 70

    assert "Check myself" in browser.get(framework.get_absolute_url()).text
    assert "Use &lt;b&gt;SQL" in browser.get(f"/self-check/{framework.pk}/").text
    assert "<h2>Read data" in answer("sql", "some")
    page = answer("read", "all")
    assert "<h2>Tune queries" in page and "2 of 3" in page and "At level 2" in page
    assert "mastered 2 of 3" in answer("tune", "0") and ratings() == []
    for _ in range(2):
        page = browser.post(f"/self-check/{framework.pk}/save/", follow=True).text
    assert "mastered 2 of 3" in page and "Open my plan" in page
    assert sorted(ratings()) == [("filter", 1), ("join", 1), ("tune", 0)]
    assert plan_for(employee).path.minutes == 40


def test_going_back_and_stopping_early(browser, framework, answer):
    answer("sql", "some")
    page = answer("read", "all")
    back = f"?topic={framework.competences.get(code='read').pk}"
    assert f'href="{back}"' in page
    assert 'value="all" aria-current' in browser.get(f"/self-check/{framework.pk}/{back}").text
    answer("read", "none")
    assert "1 not rated" in browser.post(f"/self-check/{framework.pk}/save/", follow=True).text
    assert sorted(ratings()) == [("filter", 0), ("join", 0)]


def test_stale_and_senseless_answers_are_passed_over(browser, framework, answer):
    for code, choice in (("tune", "1"), ("sql", "7"), ("sql", "")):
        assert "Question 1" in answer(code, choice)
    answer("sql", "all")
    assert "Question 1" in browser.post(f"/self-check/{framework.pk}/discard/", follow=True).text
    assert browser.get(f"/self-check/{Framework.objects.get(slug=ECF).pk}/").status_code == 404


def test_confirmed_competences_are_not_asked_about(framework, answer, employee):
    for competence in framework.competences.filter(code__in=["filter", "join"]):
        LevelRecord.objects.create(person=employee, competence=competence)
    assert "<h2>Tune queries" in answer("sql", "some")
