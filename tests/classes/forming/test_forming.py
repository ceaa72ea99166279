from collections import Counter

import pytest
from django.urls import reverse

from classes.actions import seats
from classes.forming import actions
from classes.forming.census import take_census
from classes.forming.models import ClassProposal, Degree, Demand, Need, Placement
from classes.models import Class, Membership
from core.errors import NotAllowed, Refused
from core.models import Job
from tests import factories
from tests.classes.records import day
from tests.classes.suggestions.scene import a_class, enter, learners, rate, strangers

pytestmark = pytest.mark.django_db


@pytest.fixture
def form(hr, run_jobs):
    """Forms the classes on Java, and gives each person's row."""

    def formed():
        take_census()
        with run_jobs():
            job = actions.start_forming(Demand.objects.get(name="Java"), by=hr)
        job.refresh_from_db()
        assert job.state == Job.State.DONE, job.error
        return {row.person: row for row in Placement.objects.all()}

    return formed


@pytest.fixture
def send(hr, run_jobs):
    def sent():
        with run_jobs():
            actions.send(ClassProposal.objects.get(), by=hr)
        return set(Membership.objects.filter(state="invited").values_list("person", "klass"))

    return sent


def test_a_need_keeps_its_day_while_it_lasts_and_ends_when_it_is_met():
    waiting, done = learners(2)
    take_census()
    Need.objects.update(since=day(-30))
    factories.holds(done, "Java")

    take_census()

    assert list(Need.objects.values_list("person", "since")) == [(waiting.pk, day(-30))]
    assert Demand.objects.get().people == 1


def test_a_higher_level_is_needed_later():
    learners(1, ["B.1:1"])
    factories.learning_object(teaches=["B.1:2"])
    person = factories.person(profile=factories.profile(asks=["B.1:2"]))

    take_census()

    degrees = dict(person.class_needs.values_list("demand__level", "degree"))
    assert degrees == {1: Degree.NEXT, 2: Degree.LATER}


def test_topics_without_a_class_are_listed_most_needed_first(hr, as_user):
    learners(1, ["Cobol"])
    learners(2, ["Kotlin"])
    learners(3)
    a_class()
    take_census()

    table = as_user(hr).get(reverse("class_topics"), {"served": "no"}).context["table"]

    assert [(row.name, row.people) for row in table.data.data] == [("Kotlin", 2), ("Cobol", 1)]


def test_everyone_is_dealt_evenly_and_nobody_hears_before_it_is_sent(form, send):
    people = learners(8)
    a_class("One", seats=6)
    a_class("Two", seats=6)

    rows = form()

    assert set(rows) == set(people)
    assert Counter(row.klass.title for row in rows.values()) == {"One": 4, "Two": 4}
    assert not Membership.objects.exists()
    assert send() == {(person.pk, row.klass_id) for person, row in rows.items()}
    with pytest.raises(Refused, match="sent already"):
        send()
    assert form() == {}


def test_a_short_seat_goes_to_the_longest_wait_however_distrusted(form, hr, as_user):
    valued, doubted = learners(2)
    klass = a_class(seats=1)
    rate(strangers(3), valued, 1)
    rate(strangers(3), doubted, 0)
    take_census()
    doubted.class_needs.update(since=day(-5))

    rows = form()

    assert (rows[doubted].klass, rows[valued].state) == (klass, "no_seat")
    assert "to make room" in as_user(hr).get(Demand.objects.get().get_absolute_url()).text


def test_grades_seats_held_and_earlier_answers_are_respected(form):
    member, said_no, asked, unskilled = people = learners(4)
    for person in people[:3]:
        factories.holds(person, "Git")
    one, two = a_class("One", members=[member], requires="Git"), a_class("Two", requires="Git")
    enter(one, "left", said_no)
    enter(two, "requested", asked)

    rows = form()

    assert {person: (row.klass, row.state) for person, row in rows.items()} == {
        said_no: (two, "placed"),
        asked: (two, "placed"),
        unskilled: (None, "below_grade"),
    }


def test_hr_adjusts_within_the_seats(form, send, hr, teacher):
    learners(2)
    a_class("One", seats=1)
    a_class("Two", seats=1)
    first, second = form().values()
    wanted = second.klass
    with pytest.raises(Refused, match="is full"):
        actions.place(first, wanted, by=hr)
    with pytest.raises(Refused, match="on this topic"):
        actions.place(first, a_class(topic="Cobol"), by=hr)
    with pytest.raises(NotAllowed):
        actions.place(first, None, by=teacher)

    actions.place(second, None, by=hr)
    actions.place(first, wanted, by=hr)

    assert send() == {(first.person_id, wanted.pk)}


def test_what_changed_since_the_proposal_fails_one_invitation_and_not_the_rest(form, send, hr):
    gone, staying = learners(2)
    klass = a_class()
    form()
    other = a_class("Elsewhere")
    seats.ask_to_join(other, gone, by=gone)
    seats.accept(other, gone, by=hr)

    assert send() == {(staying.pk, klass.pk)}
    assert Placement.objects.get(person=gone).note == f"{gone} has since joined Elsewhere."


def test_a_stale_page_cannot_change_or_send_a_newer_proposal(form, hr, as_user):
    learners(1)
    a_class()
    (old,) = form().values()
    (new,) = form().values()
    client = as_user(hr)

    client.post(reverse("class_placement", args=[old.pk]), {"class": ""})
    client.post(reverse("class_proposal_send", args=[old.proposal_id]))
    client.post(reverse("class_placement", args=[new.pk]), {"class": "junk"})

    assert list(Placement.objects.values_list("klass", "proposal__sent_at")) == [(new.klass_id, None)]


def test_from_a_topic_without_classes_to_invitations(hr, teacher, as_user, run_jobs):
    learners(13)
    take_census()
    client, demand = as_user(hr), Demand.objects.get()
    with pytest.raises(Refused, match="Add one first"):
        actions.start_forming(demand, by=hr)
    assert "Who needs it" in client.get(demand.get_absolute_url()).text
    add = reverse("class_topic_add", args=[demand.pk])
    values = client.get(add).context["form"].initial | {"manager": teacher.pk, "ends": day(30)}
    assert "after today" in client.post(add, values | {"starts": day(0)}).text

    client.post(add, values | {"starts": day(7)})
    with run_jobs():
        client.post(reverse("class_topic_form", args=[demand.pk]))

    assert [klass.title for klass in Class.objects.all()] == ["Java: group 1", "Java: group 2"]
    assert "Send 13 invitations" in client.get(demand.get_absolute_url(), {"sort": "klass"}).text
    with run_jobs():
        client.post(reverse("class_proposal_send", args=[demand.proposal.pk]))
    assert Membership.objects.filter(state="invited").count() == 13
    assert "Sent " in client.get(demand.get_absolute_url()).text


def test_the_classes_of_a_proposal_are_paged(form, hr, as_user):
    learners(2)
    for number in range(12):
        a_class(f"Group {number}")
    form()

    def shown(**query):
        page = as_user(hr).get(Demand.objects.get().get_absolute_url(), query)
        return [klass.title for klass, _spare, _proposed in page.context["classes"]]

    assert len(shown()) == len(shown(classes="x")) == 10
    assert shown(classes=2) == ["Group 10", "Group 11"]


def test_surplus_classes_stay_empty_unless_someone_needs_them(form):
    people = learners(6)
    first = a_class("First", seats=8, starts=5, requires="Git")
    second, _third = (a_class(seats=8, starts=days) for days in (6, 7))
    for person in people:
        factories.holds(person, "Git")
    assert {row.klass for row in form().values()} == {first}

    newcomer = factories.person(profile=people[0].profile)
    rows = form()
    assert rows[newcomer].klass == second
    assert {row.klass for row in rows.values()} <= {first, second}


def test_each_row_of_a_proposal_offers_every_class_with_its_own_chosen(form, hr, as_user):
    learners(1)
    titles = {a_class(f"<b>{name}").pk: f"&lt;b&gt;{name}" for name in ("Early", "Late")}
    (row,) = form().values()

    page = as_user(hr).get(Demand.objects.get(name="Java").get_absolute_url()).text

    assert f'<option selected value="{row.klass_id}">{titles.pop(row.klass_id)}</option>' in page
    ((other, title),) = titles.items()
    assert page.count(f'<option value="{other}">{title}</option>') == 2  # the filter has it too
