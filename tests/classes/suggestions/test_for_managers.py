import pytest
from django.urls import reverse

from classes.actions import seats
from classes.forming.census import take_census
from classes.suggestions.for_managers import ranked_requests, worth_inviting
from core.errors import NotAllowed
from tests import factories
from tests.classes.suggestions.scene import a_class, enter, learners, rate, strangers

pytestmark = pytest.mark.django_db


@pytest.fixture
def klass(teacher):
    return a_class(manager=teacher, members=strangers(3))


def ranking(klass):
    return [(row.person, row.fit) for row in ranked_requests(klass, by=klass.manager)]


def test_requests_are_ranked_in_words_and_the_last_can_still_be_accepted(klass, teacher, as_user):
    doubted, unknown, valued = strangers(3)
    enter(klass, "requested", doubted, unknown, valued)
    rate(strangers(3), doubted, 0)
    rate(strangers(3), valued, 1)

    assert ranking(klass) == [(valued, "Strong fit"), (unknown, ""), (doubted, "Looser fit")]
    page = as_user(teacher).get(reverse("class_roster", args=[klass.pk])).text
    assert page.index(valued.name) < page.index("Strong fit") < page.index(doubted.name)
    assert seats.accept(klass, doubted, by=teacher).state == "member"


def test_fewer_than_three_raters_besides_the_viewer_change_neither_words_nor_order(klass, teacher):
    first, second = strangers(2)
    enter(klass, "requested", first, second)

    rate([teacher, *(row.person for row in klass.memberships.members()[:2])], first, 0)

    assert ranking(klass) == [(first, ""), (second, "")]


def test_only_whoever_runs_the_class_is_told(klass, as_user):
    other = factories.person(is_teacher=True)
    for ask in (ranked_requests, worth_inviting):
        with pytest.raises(NotAllowed):
            ask(klass, by=other)
    assert as_user(other).get(reverse("class_worth_inviting", args=[klass.pk])).status_code == 404


def test_worth_inviting_are_those_who_need_the_topic_and_can_join(teacher):
    klass = a_class(manager=teacher, requires="Git", members=strangers(1))
    doubted, valued, served, said_no, unskilled = people = learners(5)
    for person in {*people, *strangers(1)} - {unskilled}:
        factories.holds(person, "Git")
    a_class("Elsewhere", members=[served])
    enter(klass, "left", said_no)
    rate(strangers(3), doubted, 0)
    rate(strangers(3), valued, 1)
    take_census()

    assert [row.person for row in worth_inviting(klass, by=teacher)] == [valued.pk, doubted.pk]


def test_the_list_asks_for_plans_to_be_read_and_is_then_searched_and_paged(klass, teacher, as_user, run_jobs):
    people = learners(26)
    factories.person("Zora Unique", profile=people[0].profile)
    client, url = as_user(teacher), reverse("class_worth_inviting", args=[klass.pk])
    assert "not yet looked at who needs this topic" in client.get(url).text

    with run_jobs():
        client.post(reverse("class_read_plans"), {"class": klass.pk})

    def shown(query=None, **headers):
        return client.get(url, query, headers=headers).text.count('name="person"')

    assert (shown(), shown({"page": 2}), shown(HX_Request="true")) == (25, 2, 5)
    assert (shown({"q": "zora"}), shown({"q": "\0%", "page": "x"})) == (1, 0)


def test_requests_are_paged(teacher, as_user):
    klass = a_class(manager=teacher)
    enter(klass, "requested", *strangers(27))
    url, accept = (reverse(name, args=[klass.pk]) for name in ("class_roster", "class_accept"))

    assert [as_user(teacher).get(url, {"page": page}).text.count(accept) for page in (1, 2)] == [25, 2]
