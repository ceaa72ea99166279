import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from classes.actions.help import switch_peer_ratings
from classes.models import Attitude, Membership
from classes.suggestions.for_learners import suggested_classes
from tests import factories
from tests.classes.suggestions.scene import a_class, enter, learners, rate, strangers

pytestmark = pytest.mark.django_db


@pytest.fixture
def learner(db):
    return learners(1)[0]


def titles(person):
    return [each.klass.title for each in suggested_classes(person)]


def test_without_history_the_plan_decides(learner):
    a_class("Needed")
    a_class("Another topic", topic="Cobol")
    a_class("Cancelled", cancelled=True, starts=1)
    a_class("Over", starts=-30)

    (only,) = suggested_classes(learner)

    assert (only.klass.title, only.others) == ("Needed", [])
    assert only.purpose == "Your plan needs Java, in step 1."


def test_someone_without_a_role_gets_no_suggestion(employee, as_user):
    a_class()
    assert "Suggested for you" not in as_user(employee).get(reverse("classes")).text


def test_a_class_that_one_can_enter_comes_before_a_full_or_demanding_one(learner):
    a_class("Demanding", requires="Git", starts=1)
    a_class("Full", seats=1, members=strangers(1), starts=2)
    a_class("Open")

    (found,) = suggested_classes(learner)

    assert [option.klass.title for option in (found.option, *found.others)] == ["Open", "Full", "Demanding"]


def test_below_the_minimum_the_way_in_is_offered_and_above_it_skills_are_a_reason(learner, as_user):
    klass, client = a_class(requires="Git"), as_user(learner)
    page = client.get(reverse("classes")).text
    assert reverse("class_way_in", args=[klass.pk]) in page
    assert reverse("class_join", args=[klass.pk]) not in page

    factories.holds(learner, "Git")

    assert suggested_classes(learner)[0].reasons == ["You have the skills that it requires."]


@pytest.mark.parametrize("state", ["left", "declined", "requested", "member"])
def test_a_class_is_not_suggested_to_those_who_have_answered(learner, state):
    enter(a_class(), state, learner)
    assert titles(learner) == []


def test_good_help_draws_a_learner_until_ratings_are_switched_off(learner, hr):
    (friend,) = strangers(1)
    a_class("First", members=strangers(3), starts=5)
    peers = [friend, *strangers(2)]
    a_class("With a friend", members=peers)
    rate([learner], friend, 1)
    Attitude.objects.bulk_create(Attitude(person=person, value=0.9) for person in [learner, *peers])

    (found,) = suggested_classes(learner)
    assert found.klass.title == "With a friend"
    assert found.reasons == [
        "You found the help of 1 member useful.",
        "Its members ask for and offer help about as often as you do.",
    ]

    switch_peer_ratings(False, by=hr)

    (found,) = suggested_classes(learner)
    assert (found.klass.title, found.reasons) == ("First", [])


def test_what_others_think_of_members_counts_only_from_three_raters(learner):
    doubted = strangers(3)
    a_class("First", members=doubted, starts=5)
    a_class("Second", members=strangers(3))
    rate(strangers(2), doubted[0], 0)
    assert titles(learner) == ["First"]

    rate(strangers(1), doubted[0], 0)

    assert titles(learner) == ["Second"]


def test_a_distrusted_learner_gets_the_same_suggestion(learner):
    members = strangers(3)
    a_class("First", members=members, starts=5)
    a_class("Second", members=strangers(3))

    rate(members, learner, 0)

    assert titles(learner) == ["First"]


@pytest.mark.parametrize(("feedback", "moves"), [(0.45, False), (0, True)])
def test_only_a_clearly_better_class_is_suggested_as_a_move(learner, feedback, moves):
    (peer,) = strangers(1)
    own = a_class("Own", members=[learner, peer])
    a_class("Other", members=strangers(1))

    rate([learner], peer, feedback)

    found = [(each.klass.title, each.instead_of, each.reasons) for each in suggested_classes(learner)]
    assert found == ([("Other", own, ["It suits you clearly better than Own."])] if moves else [])


def test_the_plan_shows_a_class_in_its_step_to_the_learner_alone(as_user, hr):
    (learner,) = learners(1, ["Java", "Git"])
    a_class("<b>Git</b> club", topic="Git")
    own = as_user(learner).get("/", follow=True)

    steps = own.text.split('<li id="step-')[1:]

    assert sorted("&lt;b&gt;Git&lt;/b&gt; club" in step for step in steps) == [False, True]
    assert "It teaches Git." in own.text
    seen_by_hr = as_user(hr).get(reverse("person_plan", args=[learner.pk]))
    assert seen_by_hr.status_code == 200
    assert " club" not in seen_by_hr.text


def test_a_class_is_offered_for_what_the_catalogue_cannot_teach(as_user):
    learner = factories.person(profile=factories.profile(asks=["Java"]))
    a_class()
    assert "no step of your plan delivers it" in as_user(learner).get("/", follow=True).text


def test_the_plan_pays_a_few_queries_however_many_steps_and_classes_there_are(as_user):
    topics = ["Java", "Git", "SQL", "Go"]
    client = as_user(learners(1, topics)[0])

    def queries():
        with CaptureQueriesContext(connection) as seen:
            assert client.get("/", follow=True).status_code == 200
        return len(seen)

    for topic in topics * 3:
        a_class(topic=topic, members=strangers(3), requires="Linux", cancelled=True)
    queries()  # computes the plan
    without = queries()
    for topic in topics * 3:
        a_class(topic=topic, members=strangers(3), requires="Linux")

    assert queries() == without + 1
    rate(strangers(3), Membership.objects.last().person, 1)
    assert queries() == without + 2


def test_with_no_class_to_suggest_the_plan_pays_one_query_and_shows_invitations(as_user, learner):
    enter(a_class("Pottery", topic="Clay"), "invited", learner)
    a_class("Unrelated", topic="Go")
    with CaptureQueriesContext(connection) as seen:
        page = as_user(learner).get("/", follow=True).text

    assert "Pottery" in page
    assert "Unrelated" not in page
    assert sum("classes_" in query["sql"] for query in seen) == 1


def test_a_class_on_another_level_is_not_suggested():
    learner = factories.person(profile=factories.profile(asks=["B.1:1"]))
    a_class("Too high", topic="B.1:3")
    a_class("Right", topic="B.1:1")
    assert titles(learner) == ["Right"]


def test_suggestions_make_way_for_a_search(as_user, learner):
    a_class("Java together", topic="Java")

    assert "Suggested for you" in as_user(learner).get(reverse("classes")).text
    found = as_user(learner).get(reverse("classes"), {"q": "together"}).text
    assert "Java together" in found
    assert "Suggested for you" not in found
