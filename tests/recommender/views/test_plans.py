from django.urls import reverse

from core import registry
from lms.models import LearningObject, Profile, Provider
from tests import factories
from tests.recommender.views.reading import press, steps, text

MY_PLAN = "/plan/"


def test_plan_shows_its_figures_and_the_reason_for_each_step(lena):
    response = lena.get(MY_PLAN)
    page = text(response)
    assert steps(response) == ["k2", "d", "e"]
    for expected in [
        "Match now 20% 1 of 5 levels",
        "Match after this plan 100%",
        "Study time 5 h to prepare for an assessment",
        "Proven shortest",
        "Next step Object k2",
        "Prepares for Application Development, level 2 Java Opens Object e",
        "Skip Object k1 (known already)",
    ]:
        assert expected in page
    assert "self-ratings" not in page
    assert "How this was computed" not in page


def test_people_can_open_the_records_behind_their_levels(lena, worked_example):
    records = reverse("level_history", args=[worked_example.pk])
    assert f'href="{records}"' in lena.get(MY_PLAN).text
    assert "Application Development" in text(lena.get(records))


def test_unknown_prices_are_never_shown_as_free(lena):
    page = text(lena.get(MY_PLAN))
    assert "Cost Unknown 3 steps have no known price" in page
    assert "free" not in page and "Cheapest" not in page
    LearningObject.objects.filter(ident="d").update(price=40, minutes_estimated=True)
    page = text(lena.get(MY_PLAN))
    assert "At least 40 EUR 2 steps have no known price" in page
    assert "partly estimated" in page and "1 h 30 min (estimated)" in page
    Provider.objects.update(subscribed=True)
    assert "Cost No extra cost" in text(lena.get(MY_PLAN))


def test_cheapest_is_offered_once_prices_are_known(lena):
    for objective in ["cheapest", "paper", "nonsense"]:
        assert steps(lena.get(MY_PLAN, {"objective": objective})) == ["k2", "d", "e"]
    LearningObject.objects.update(price=100)
    response = lena.get(MY_PLAN, {"objective": "cheapest"})
    assert steps(response) == ["a", "e"]
    assert "Proven cheapest" in text(response)
    assert steps(press(lena, "a", query="?objective=cheapest", state="completed")) == ["e"]


def test_ladders_say_in_words_where_each_rung_stands(lena, worked_example):
    factories.holds(worked_example, "Java", source="self")
    press(lena, "d", state="completed")
    LearningObject.objects.filter(ident__in=["c", "e"]).update(retired=True)
    page = text(lena.get(MY_PLAN))
    assert "B.1 Level 1: Confirmed Level 2: In this plan Level 3: The catalogue cannot teach it" in page
    assert "B.3 Level 1: Completed, not yet confirmed" in page
    assert "Java: Self-rated" in page
    assert "It rests on self-ratings" in page
    assert "the match stops at 60%, short of the 80%" in page


def test_someone_never_assessed_is_asked_to_rate_above_their_plan(lena, worked_example):
    worked_example.level_records.all().delete()
    page = text(lena.get(MY_PLAN))
    assert page.index("Rate myself in two minutes") < page.index("Next step Object k1")


def test_pages_without_steps_say_why(lena, worked_example, employee, as_user):
    assert "You have no target role yet" in text(as_user(employee).get(MY_PLAN))
    LearningObject.objects.update(retired=True)
    assert "The catalogue is still empty" in text(lena.get(MY_PLAN))
    factories.learning_object()
    assert "The catalogue has no step to offer" in text(lena.get(MY_PLAN))
    factories.holds(worked_example, "B.1:3", "B.3:2", "Java")
    assert "Nothing left to study for this role The confirmed levels" in text(lena.get(MY_PLAN))
    Profile.objects.update(retired=True)
    assert "Java developer, has been retired" in text(lena.get(MY_PLAN))


def test_checklist_follows_the_installation(hr, as_user):
    def done():
        return [task.done for task in as_user(hr).get(MY_PLAN).context["checklist"]]

    factories.person(is_hr=True)  # a colleague who helps to set up is not yet "people"
    assert done() == [False] * 5
    assert f'href="{reverse("imports")}?kind=people"' in as_user(hr).get(MY_PLAN).text
    factories.learning_object()
    assert done() == [True, False, False, False, False]
    assert f'href="{reverse("marking")}"><strong>Mark what' in as_user(hr).get(MY_PLAN).text
    factories.learning_object(teaches=["B.1:1"])
    role, person = factories.profile(asks=["B.1:1"]), factories.person()
    assert done() == [True, True, True, True, False]
    assert "Set up Nextrung" not in text(as_user(person).get(MY_PLAN))
    factories.person(profile=role)
    assert done() == []


def test_a_manager_reads_the_plan_without_its_buttons(worked_example, manager, as_user):
    worked_example.manager = manager
    worked_example.save()
    address = reverse("person_plan", args=[worked_example.pk])
    page = text(as_user(manager).get(address))
    assert "Plan for Lena Learner" in page and "Next step Object k2" in page
    assert "Mark completed" not in page and "How this was computed" not in page
    assert address in as_user(manager).get(worked_example.get_absolute_url()).content.decode()


def test_hr_sees_the_comparison(worked_example, hr, as_user):
    address = reverse("plan_computation", args=[worked_example.pk, worked_example.profile_id])
    assert address in as_user(hr).get(reverse("person_plan", args=[worked_example.pk])).content.decode()
    page = text(as_user(hr).get(address))
    assert "This plan 5 h The greedy plan 21 h Every matching object 32 h" in page
    assert "This plan 3 The greedy plan 2 Every matching object 6" in page


def test_a_greedy_plan_that_misses_the_goal_is_not_compared(worked_example, hr, as_user):
    LearningObject.objects.filter(ident__in=["a", "b"]).update(retired=True)
    LearningObject.objects.get(ident="k1").marks.all().delete()
    address = reverse("plan_computation", args=[worked_example.pk, worked_example.profile_id])
    response = as_user(hr).get(address)
    assert [bar.label for bar in response.context["bars"]] == ["This plan", "Every matching object"]
    assert "The greedy plan is left out" in text(response)


def test_markup_in_names_stays_text(lena, worked_example, hr, as_user):
    markup = '<img src="x">'
    LearningObject.objects.update(title=markup, url="https://example.com/")
    Provider.objects.update(name=markup)
    Profile.objects.filter(pk=worked_example.profile_id).update(name=markup)
    worked_example.name = markup
    worked_example.save()
    other = factories.profile(f"{markup}2", ["B.1:2"])
    for response in [
        lena.get(MY_PLAN),
        press(lena, "d", state="declined", note=markup),
        lena.get(reverse("my_history")),
        lena.get(reverse("rate_for_target")),
        lena.get(reverse("closest_roles")),
        lena.get(reverse("try_role", args=[other.pk])),
        as_user(hr).get(reverse("person_plan", args=[worked_example.pk])),
    ]:
        assert markup in text(response)
        assert markup not in response.content.decode()


def test_a_stored_plan_takes_few_queries(lena, django_assert_max_num_queries, monkeypatch):
    for place in list(registry.panels):  # what other features add to the page is theirs to count
        monkeypatch.setitem(registry.panels, place, [])
    lena.get(MY_PLAN)
    with django_assert_max_num_queries(14):
        lena.get(MY_PLAN)
