import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from core.errors import NotAllowed, Refused
from core.models import Notice
from lms.actions.levels import last_record
from lms.assessments import rounds
from lms.assessments.queries import count_waiting
from lms.assessments.tasks import send_reminders
from lms.models import Person, Round
from tests import factories
from tests.lms.assessments.test_inbox import day, standing


@pytest.fixture
def second(manager):
    return factories.person("Sia Second", manager=manager)


@pytest.fixture
def spring(hr, employee, second, colleague):
    role = factories.profile(asks=["B.1:3", "B.3:2", "Java"])
    Person.objects.filter(pk__in=[employee.pk, second.pk, colleague.pk]).update(profile=role, department="IT")
    return rounds.open_round("Spring <i>", "IT", day(14), by=hr)


def page_of(round, person):
    return round.assessments.get(person=person).get_absolute_url()


def answer(person, level, evidence=""):
    name = f"competence-{factories.competence('B.1').pk}"
    return {name: level, f"{name}-evidence": evidence, "seen": last_record(person)}


def told(words):
    return sorted(Notice.objects.filter(text__contains=words).values_list("recipient__name", flat=True))


def test_from_self_rating_to_the_next_person(spring, manager, employee, second, as_user):
    assert told("Rate yourself") == ["Cora Colleague", "Emil Employee", "Sia Second"]
    url = page_of(spring, employee)
    assert url in as_user(employee).get("/", follow=True).text
    for person in (employee, second):
        as_user(person).post(page_of(spring, person), answer(person, 3, "Built <the> importer"))
    assert standing(employee, "B.1").confirmed is None
    assert told("has rated themselves") == ["Mara Manager"] * 2

    page = as_user(manager).get(url).text
    assert "Built &lt;the&gt; importer" in page
    assert "Save and go to Sia Second" in page
    assert as_user(manager).post(url, answer(employee, 2, "Nearly")).url == page_of(spring, second)
    assert as_user(manager).post(page_of(spring, second), answer(second, 3)).url == spring.get_absolute_url()

    assert (standing(employee, "B.1").confirmed, standing(employee, "B.3").confirmed) == (2, None)
    assert count_waiting(manager) == 0
    result = as_user(employee).get(url).text
    assert "Nearly" in result
    assert "Differs" in result
    assert "can no longer change" in as_user(employee).post(url, answer(employee, 1)).text


@pytest.mark.parametrize("where", ["round", "person"])
def test_the_second_of_two_raters_is_shown_the_first(spring, hr, manager, employee, as_user, where):
    url = page_of(spring, employee) if where == "round" else reverse("confirm_levels", args=[employee.pk])
    assert 'name="seen" value="0"' in as_user(hr).get(url).text
    late = answer(employee, 1, "Typed with care") | {"evidence": "Typed with care"}
    as_user(manager).post(url, answer(employee, 3))

    refused = as_user(hr).post(url, late)
    for words in ("nothing was saved", "Level 3, confirmed", "Typed with care"):
        assert words in refused.text
    assert standing(employee, "B.1").confirmed == 3
    as_user(hr).post(url, late | {"seen": refused.context["seen"].record})
    assert standing(employee, "B.1").confirmed == 1


def test_a_review_keeps_the_expiry_unless_it_is_changed(spring, manager, employee, as_user):
    factories.holds(employee, "B.1:2", expires=day(20))
    url, name = page_of(spring, employee), f"competence-{factories.competence('B.1').pk}-expires"
    assert f'name="{name}" value="{day(20)}"' in as_user(manager).get(url).text
    as_user(manager).post(url, answer(employee, 2) | {name: day(300)})
    assert standing(employee, "B.1").expires == day(300)


def test_nobody_reviews_themselves_or_saves_nothing(spring, manager, employee, as_user):
    own = spring.assessments.get(person=employee)
    with pytest.raises(NotAllowed):
        rounds.submit_review(own, {factories.competence("B.1"): 3}, {}, {}, by=employee)
    url = own.get_absolute_url()
    assert "at least one level" in as_user(manager).post(url).text
    assert "to go with what you wrote" in as_user(manager).post(url, answer(employee, "", "Words")).text
    assert "valid choice" in as_user(manager).post(url, answer(employee, 9)).text


def test_totals_count_the_line_and_no_leaver(spring, hr, manager, employee, second, as_user):
    as_user(employee).post(page_of(spring, employee), answer(employee, 2))
    url = spring.get_absolute_url()
    assert as_user(hr).get(url).context["progress"] == {"total": 3, "employee": 2, "manager": 1, "done": 0}
    mine = as_user(manager).get(url, {"stage": "employee"})
    assert [row.record.person for row in mine.context["table"].page] == [second]
    assert "Cora" not in as_user(manager).get(url).text
    as_user(manager).post(page_of(spring, employee), answer(employee, 2))
    assert "1 of 2" in as_user(manager).get(reverse("rounds")).text
    assert "1 of 3" in as_user(hr).get(reverse("rounds")).text
    Person.objects.filter(pk=second.pk).update(is_active=False)
    assert as_user(hr).get(url).context["progress"] == {"total": 2, "employee": 1, "manager": 0, "done": 1}


def test_opening_adding_and_closing(spring, hr, employee, as_user):
    client = as_user(hr)
    form = {"name": "Again", "department": "IT", "due": day(5)}
    assert "Nobody there can be assessed" in client.post(reverse("new_round"), form).text
    assert "has passed" in client.post(reverse("new_round"), form | {"due": day(-1)}).text
    assert Round.objects.count() == 1

    new = factories.person("Nia New", department="IT")
    assert "1 person is left out" in client.get(spring.get_absolute_url()).text
    Person.objects.filter(pk=new.pk).update(profile=factories.profile(asks=["B.1:1"]))
    client.post(reverse("add_to_round", args=[spring.pk]))
    assert told("Rate yourself").count("Nia New") == 1

    client.post(reverse("close_round", args=[spring.pk]))
    late = as_user(employee).post(page_of(spring, employee), answer(employee, 2, "Too late")).text
    assert "This round is closed" in late
    assert "Too late" in late
    with pytest.raises(Refused):
        rounds.remind(spring, by=hr)
    assert client.post(reverse("new_round"), form).url == Round.objects.get(name="Again").get_absolute_url()


def test_reminders_go_once_to_whoever_is_next(spring, hr, employee, colleague, as_user):
    for person in (employee, colleague):
        as_user(person).post(page_of(spring, person), answer(person, 2))
    send_reminders()
    assert told("still missing") == []
    for _ in range(2):
        as_user(hr).post(reverse("remind_round", args=[spring.pk]))
    assert told("still missing") == ["Hanna Resources", "Mara Manager", "Sia Second"]

    Round.objects.update(opened_on=day(-20), due=day(-3))
    send_reminders()
    send_reminders()
    assert told("It was due") == ["Hanna Resources", "Mara Manager", "Sia Second"]
    assert told("rating of 2 people") == ["Mara Manager"]


def test_queries_do_not_grow_with_the_round(spring, hr, manager, as_user):
    def queries():
        client = as_user(hr)
        with CaptureQueriesContext(connection) as made:
            client.get(spring.get_absolute_url())
            rounds.remind(spring, by=hr)
        return len(made)

    queries()
    few = queries()
    for _ in range(10):
        spring.assessments.create(person=factories.person(manager=manager))
    assert queries() == few


def test_a_notice_is_new_until_what_it_asks_for_is_done(spring, hr, manager, employee, second, as_user):
    def new(person):
        texts = Notice.objects.filter(recipient=person, read_at=None).values_list("text", flat=True)
        return sorted(" ".join(text.split()[:2]) for text in texts)

    as_user(employee).post(page_of(spring, employee), answer(employee, 3))
    assert (new(employee), new(manager), new(second)) == ([], ["Emil Employee"], ["Rate yourself"])

    as_user(manager).post(page_of(spring, employee), answer(employee, 2))
    assert (new(employee), new(manager), new(second)) == (["You have"], [], ["Rate yourself"])

    rounds.set_closed(spring, True, by=hr)
    assert (new(employee), new(second)) == (["You have"], [])
