import datetime as dt
from decimal import Decimal

import pytest
from django.utils import timezone

from core.errors import Refused
from lms.actions.progress import set_progress
from lms.models import (
    Approval,
    Ban,
    Competence,
    ExchangeRate,
    Framework,
    LearningObject,
    Mark,
    Profile,
    Provider,
    Requirement,
)
from recommender import api
from recommender.paths import batch
from tests import factories

pytestmark = pytest.mark.django_db


def steps(person, *args, **kwargs):
    return [step.learning_object.ident for step in api.plan_for(person, *args, **kwargs).steps]


def item(ident):
    return LearningObject.objects.get(ident=ident)


def days_ago(days):
    return timezone.localdate() - dt.timedelta(days)


def test_a_plan_explains_its_steps(worked_example):
    plan = api.plan_for(worked_example)
    first = plan.steps[0]
    assert [skill.name for skill in first.delivers] == ["Application Development, level 2", "Java"]
    assert (first.learning_object, first.skipped, first.opens) == (item("k2"), [item("k1")], [item("e")])
    assert [(row.competence.code, row.now, row.after, row.target) for row in plan.levels] == [
        ("B.1", 1, 3, 3),
        ("B.3", 0, 2, 2),
    ]
    assert [(row.tag.name, row.now, row.after) for row in plan.tags] == [("Java", False, True)]
    assert api.comparison_for(plan) == api.Comparison(
        api.Effort(3, 300), api.Effort(2, 1260), True, api.Effort(6, 1920)
    )


def test_a_current_plan_is_served_as_stored(worked_example, django_assert_max_num_queries):
    worked_example.profile.tags.add(factories.tag("Kotlin"))
    factories.learning_object("late", 10, ["Kotlin", "B.2:3"])
    computed = api.plan_for(worked_example)
    with django_assert_max_num_queries(9):
        stored = api.plan_for(worked_example)
        shown = stored.steps, stored.uncovered
    assert shown == (computed.steps, computed.uncovered)
    assert stored.path == computed.path
    assert computed.seconds > stored.seconds == 0
    assert stored.uncovered[0].reason == (
        "What teaches it first needs Component Integration, level 2, which no path reaches."
    )


def _stack(person):
    person.profile.requirements.get(competence__code="B.3").stack.add(factories.tag("Java"))


def _unread(person):
    LearningObject.objects.filter(ident="k2").update(language="pt-BR")
    assert "k2" in steps(person)
    person.unread_languages = ["pt"]
    person.save()


def _retire_provider(person):
    factories.learning_object("quick", 1, ["B.3:1"], provider="Gone")
    assert "quick" in steps(person)
    Provider.objects.filter(name="Gone").update(retired=True)


CHANGES = {
    "duration": (lambda p: LearningObject.objects.filter(ident="b").update(minutes=10), "b d e"),
    "no duration": (lambda p: LearningObject.objects.filter(ident="k2").update(minutes=None), "b d e"),
    "level": (lambda p: factories.holds(p, "B.3:1"), "k2 e"),
    "threshold": (lambda p: Profile.objects.filter(pk=p.profile_id).update(threshold=40), "k2"),
    "declined": (lambda p: set_progress(p, item("k2"), "declined", by=p), "b d e"),
    "completed": (lambda p: set_progress(p, item("k2"), "completed", by=p), "d e"),
    "known": (lambda p: set_progress(p, item("d"), "known", by=p), "k2 e"),
    "started": (lambda p: set_progress(p, item("a"), "started", by=p), "a e"),
    "ban": (lambda p: Ban.objects.create(profile=p.profile, learning_object=item("e")), "k2 c d"),
    "approval": (
        lambda p: Approval.objects.create(
            profile=p.profile, learning_object=item("b"), tag=factories.tag("Java")
        ),
        "b d e",
    ),
    "stack": (_stack, "a e"),
    "language": (_unread, "b d e"),
    "provider": (_retire_provider, "k2 d e"),
}


@pytest.mark.parametrize(("change", "expected"), CHANGES.values(), ids=CHANGES)
def test_a_stored_plan_follows_every_input(worked_example, change, expected):
    assert steps(worked_example) == ["k2", "d", "e"]
    change(worked_example)
    assert steps(worked_example) == expected.split()


def test_an_expiry_lets_a_completed_object_be_planned_again(monkeypatch):
    person = factories.person(profile=factories.profile(asks=["B.1:1"]))
    basics = factories.learning_object("basics", 60, ["B.1:1"])
    set_progress(person, basics, "completed", by=person, date=days_ago(30))
    factories.holds(person, "B.1:1", date=days_ago(20), expires=days_ago(0))
    assert steps(person) == []
    tomorrow = days_ago(-1)
    monkeypatch.setattr(timezone, "localdate", lambda: tomorrow)
    assert steps(person) == ["basics"]


def test_a_known_object_returns_when_the_manager_disagrees(worked_example):
    set_progress(worked_example, item("d"), "known", by=worked_example, date=days_ago(1))
    factories.holds(worked_example, "B.3:0", date=days_ago(0))
    assert steps(worked_example) == ["k2", "d", "e"]


def test_a_started_step_is_not_charged_to_an_unrelated_role(worked_example):
    set_progress(worked_example, item("c"), "started", by=worked_example)
    assert steps(worked_example, factories.profile(asks=["B.3:1"])) == ["d"]


def test_prices_are_converted_and_a_currency_without_a_rate_is_unknown():
    person = factories.person(profile=factories.profile(asks=["Java"]))
    factories.learning_object("yen", 10, ["Java"], price=1000, currency="JPY")
    assert (api.plan_for(person).unpriced_steps, api.plan_for(person).path.has_prices) == (1, False)
    with pytest.raises(Refused, match="known price"):
        api.plan_for(person, objective="cheapest")

    factories.learning_object("euro", 20, ["Java"], price=10, currency="EUR")
    factories.learning_object("dear", 20, ["Java"], price=90)
    assert steps(person, objective="cheapest") == ["euro"]
    ExchangeRate.objects.create(currency="JPY", into="EUR", rate=Decimal("0.006"))
    assert api.plan_for(person, objective="cheapest").known_cost == 6
    factories.learning_object("included", 99, ["Java"], price=500, provider="Library")
    Provider.objects.filter(name="Library").update(subscribed=True)
    assert steps(person, objective="cheapest") == ["included"]


def test_a_parent_competence_asks_for_its_leaves():
    framework = Framework.objects.create(slug="own", name="Our own")

    def add(code, parent=None, **fields):
        return Competence.objects.create(framework=framework, code=code, name=code, parent=parent, **fields)

    root = add("1")
    taught, _untaught = add("1.1.1", add("1.1", root)), add("1.2", root)
    add("1.3", root, retired=True)
    Mark.objects.create(learning_object=factories.learning_object("leaf"), competence=taught, level=1)
    profile = factories.profile(threshold=100)
    Requirement.objects.create(profile=profile, competence=root, level=1, rank=1)
    plan = api.plan_for(factories.person(), profile)
    assert (plan.path.total_rungs, [step.learning_object.ident for step in plan.steps]) == (2, ["leaf"])
    assert [gap.skill.code for gap in plan.uncovered] == ["own/1.2:1"]


def test_a_role_that_cannot_be_taught_does_not_look_close(worked_example):
    factories.profile("Tester", ["B.3:1"])
    factories.profile("Kotlin tester", ["B.3:1", "Kotlin"])
    factories.profile("Old", ["B.1:1"], retired=True)
    factories.profile("Empty")
    plans = api.closest_roles(worked_example)
    assert [plan.profile.name for plan in plans if plan.path.reaches_role] == ["Tester", "Java developer"]
    assert [plan.profile.name for plan in plans[:2]] == ["Tester", "Java developer"]
    assert {plan.profile.name for plan in plans} & {"Old", "Empty", "Kotlin tester"} == {"Kotlin tester"}
    assert any(plan.path.minutes == 0 for plan in plans[2:])


def test_people_alike_share_one_solution(worked_example, monkeypatch, django_assert_max_num_queries):
    people = [factories.person(profile=worked_example.profile) for _ in range(30)]
    solved, plan = [], batch.plan
    monkeypatch.setattr(batch, "plan", lambda *args, **scores: solved.append(args) or plan(*args))
    with django_assert_max_num_queries(28):
        plans = list(api.plans_for([*people, worked_example, factories.person()]))
        assert [sum(step.minutes for step in plan.steps) for plan in plans] == [420] * 30 + [300]
    assert len(solved) == 2


def test_refusals_name_the_cause(worked_example):
    with pytest.raises(Refused, match="no target role"):
        api.plan_for(factories.person())
    with pytest.raises(Refused, match="shortest, cheapest"):
        api.plan_for(worked_example, objective="fastest")
