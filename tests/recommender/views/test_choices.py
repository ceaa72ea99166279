import pytest
from django.urls import reverse

from core.models import AuditEntry
from lms.actions.progress import set_progress
from lms.models import LearningObject, Person
from recommender import api
from recommender.models.plans import StepSwap
from recommender.models.preferences import Rating
from recommender.plans.choices import alternatives
from tests import factories
from tests.recommender.views.reading import press, steps, text

MY_PLAN = "/plan/"


def pk(ident):
    return LearningObject.objects.get(ident=ident).pk


def idents(plan):
    return [step.learning_object.ident for step in plan.steps]


def swap(client, replaced, chosen):
    return press(client, replaced, "swap_step", chosen=pk(chosen))


@pytest.fixture
def three_ways(employee):
    factories.learning_object("quick", 100, ["B.1:1"], price=90, rating=1)
    factories.learning_object("free", 400, ["B.1:1"], price=0, rating=3)
    factories.learning_object("loved", 110, ["B.1:1"], price=90, rating=5)
    employee.profile = factories.profile(asks=["B.1:1"])
    employee.save()
    return employee


def test_style_breaks_ties_between_people_who_are_otherwise_alike(db):
    factories.learning_object("doing", 60, ["B.1:1"], activist=5, theorist=1)
    factories.learning_object("reading", 60, ["B.1:1"], activist=1, theorist=5)
    role = factories.profile(asks=["B.1:1"])
    people = [factories.person(profile=role, activist=90), factories.person(profile=role, theorist=90)]
    assert [idents(plan) for plan in api.plans_for(people)] == [["doing"], ["reading"]]
    people[0].activist, people[0].theorist = 10, 90
    assert idents(api.plan_for(people[0])) == ["reading"]


def test_a_rating_recomputes_only_the_best_fit(three_ways, colleague):
    three_ways.activist = 50
    done = set_progress(colleague, LearningObject.objects.get(ident="loved"), "completed", by=colleague)
    assert [idents(api.plan_for(three_ways, objective=each)) for each in ("shortest", "fit")] == [
        ["quick"],
        ["loved"],
    ]
    Rating.objects.create(progress=done, stars=1)
    assert api.plan_for(three_ways).seconds == 0
    assert api.plan_for(three_ways, objective="fit").seconds > 0


def test_the_kinds_stand_side_by_side(three_ways, as_user):
    page = text(as_user(three_ways).get(reverse("plan_kinds")))
    assert "Fastest Your plan Time 1 h 40 min Cost 90 EUR Fit 2.3 of 5" in page
    assert "Cheapest Time 6 h 40 min Cost no extra cost Fit 2.6 of 5" in page
    assert "Best fit Time 1 h 50 min Cost 90 EUR Fit 4.4 of 5" in page
    assert "the same steps" not in page
    LearningObject.objects.exclude(ident="quick").update(retired=True)
    assert "the same steps" in text(as_user(three_ways).get(reverse("plan_kinds")))


def test_the_choice_is_kept_and_is_what_the_manager_sees(three_ways, manager, colleague, as_user):
    client = as_user(three_ways)
    client.post(reverse("choose_plan"), {"objective": "fit"})
    assert client.post(reverse("choose_plan"), {"objective": "paper"}).status_code == 400
    assert steps(client.get(MY_PLAN)) == ["loved"]
    assert "have not chosen" in text(client.get(MY_PLAN, {"objective": "shortest"}))
    seen = as_user(manager).get(reverse("person_plan", args=[three_ways.pk]), {"objective": "cheapest"})
    assert steps(seen) == ["loved"]
    assert "Their plan: Best fit" in text(seen) and "of 5" not in text(seen)
    colleague.profile = three_ways.profile
    assert [idents(plan) for plan in api.chosen_plans([three_ways, manager, colleague])] == [
        ["loved"],
        ["quick"],
    ]
    assert idents(api.plan_for(three_ways)) == ["quick"]


def test_cheapest_gives_way_when_no_price_is_left(three_ways, as_user):
    as_user(three_ways).post(reverse("choose_plan"), {"objective": "cheapest"})
    LearningObject.objects.update(price=None)
    assert [idents(plan) for plan in api.chosen_plans([three_ways])] == [["quick"]]
    assert "Fastest Your plan" in text(as_user(three_ways).get(reverse("plan_kinds")))


def test_an_alternative_shows_what_the_whole_plan_gains(lena):
    page = text(lena.get(reverse("step_alternatives", args=[pk("k2")])))
    # Object a also stands in for d, so it adds less than its own 20 hours minus k2's.
    assert page.index("Adds 30 min") < page.index("Adds 16 h to")


def test_a_swap_is_kept_and_can_be_undone(lena):
    response = swap(lena, "d", "a")
    assert steps(response) == ["a", "e"]
    assert "In place of Object d" in text(response) and "Started" not in text(response)
    factories.learning_object("new", 10, ["B.3:1"])
    assert steps(lena.get(MY_PLAN)) == ["a", "e"]
    assert steps(press(lena, "a", "undo_swap")) == ["k2", "new", "e"]
    assert AuditEntry.objects.filter(verb="swapped in").count() == 1


def test_the_replaced_step_leaves_even_if_it_was_started_or_would_still_help(lena):
    LearningObject.objects.filter(ident="b").update(retired=True)
    factories.learning_object("java", 30, ["Java"])
    factories.learning_object("plain", 200, ["B.1:2"])
    press(lena, "k2", state="started")
    response = swap(lena, "k2", "java")
    assert set(steps(response)) == {"plain", "java", "d", "e"}
    assert not response.context["plan"].dropped


def test_a_swap_lapses_when_its_object_is_withdrawn(lena):
    assert steps(swap(lena, "k2", "b")) == ["b", "d", "e"]
    LearningObject.objects.filter(ident="b").update(retired=True)
    response = lena.get(MY_PLAN)
    assert steps(response) == ["k2", "d", "e"] and not response.context["plan"].dropped


def test_swaps_chain_and_undo_one_at_a_time(lena):
    swap(lena, "k2", "b")
    assert steps(swap(lena, "b", "a")) == ["a", "e"]
    assert steps(press(lena, "a", "undo_swap")) == ["b", "d", "e"]
    assert steps(swap(lena, "b", "k2")) == ["k2", "d", "e"]


def test_a_swap_never_costs_part_of_the_goal(lena):
    LearningObject.objects.filter(ident__in=["a", "b"]).update(retired=True)
    factories.learning_object("java", 30, ["Java"])
    assert "No other object" in text(lena.get(reverse("step_alternatives", args=[pk("k2")])))
    assert swap(lena, "k2", "java").status_code == 400


def test_stale_and_bad_swaps_change_nothing(lena):
    swap(lena, "k2", "b")
    assert swap(lena, "k2", "b").status_code == swap(lena, "d", "c").status_code == 400
    for chosen in ("", "x", 10**30):
        assert press(lena, "d", "swap_step", chosen=chosen).status_code == 404
    Person.objects.update(profile=None)
    assert swap(lena, "d", "a").status_code == 400
    assert StepSwap.objects.count() == 1


def test_a_partial_stand_in_is_offered_last_and_only_if_it_saves_time(employee):
    step = factories.learning_object("both", 100, ["B.1:1", "Java"])
    factories.learning_object("whole", 500, ["B.1:1", "Java"], rating=1)
    factories.learning_object("half", 120, ["B.1:1"], rating=5)
    employee.profile = factories.profile(asks=["B.1:1", "Java"])
    employee.save()

    def offered():
        return [each.step.learning_object.ident for each in alternatives(api.plan_for(employee), step)]

    assert offered() == ["whole"]
    factories.learning_object("rest", 130, ["Java"], rating=4)
    assert offered() == ["whole", "half", "rest"]


def test_a_step_that_is_there_only_because_it_was_started_offers_no_swap(lena):
    idle = factories.learning_object("idle", 30, ["C.1:1"])
    factories.learning_object("also-java", 30, ["C.1:1", "Java"])
    person = lena.get(MY_PLAN).context["plan"].person
    set_progress(person, idle, "started", by=person)

    page = lena.get(MY_PLAN)

    assert "idle" in steps(page)
    assert reverse("step_alternatives", args=[idle.pk]) not in page.text
    assert alternatives(page.context["plan"], idle) == []
