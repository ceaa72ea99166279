import datetime as dt
from contextlib import contextmanager

import pytest
from django.db import connection, transaction
from django.urls import reverse
from django.utils import timezone

from core import registry
from lms.levels import holdings
from lms.models import LearningObject, LevelRecord, Person, Profile, Progress
from nextrung import demo
from nextrung.context import installation
from nextrung.demo import cast, gaps, learning
from recommender.api import plan_for, plans_for
from recommender.budget.gaps import catalogue_gaps
from recommender.summaries import staleness

pytestmark = pytest.mark.django_db


@pytest.fixture
def company(settings):
    settings.DEMO = True
    demo.ensure_company()


def history():
    return list(
        LevelRecord.objects.order_by("pk").values_list(
            "person__ident", "competence__code", "tag__name", "level", "source", "date"
        )
    )


def test_the_company_is_fictional_and_has_a_year_of_every_kind_of_record(company):
    assert Person.objects.count() == Person.objects.filter(email__endswith="@example.com").count() == 62
    assert Person.objects.filter(is_active=False).count() == 1
    assert LearningObject.objects.count() > 380
    assert not LearningObject.objects.exclude(url="").exists()
    assert set(LearningObject.objects.values_list("kind", flat=True)) == set(LearningObject.Kind)
    assert set(Progress.objects.values_list("state", flat=True)) >= {"started", "completed", "declined"}

    today = timezone.localdate()
    assert not LevelRecord.objects.filter(date__gt=today).exists()
    held = holdings(Person.objects.all())
    standings = [standing for each in held.values() for standing in each.competences.values()]
    assert sum(not held[person.pk].assessed for person in Person.objects.employees().active()) == 5
    assert {standing.basis for standing in standings if standing.awaits_confirmation} == {
        "self",
        "completion",
    }
    assert any(standing.expires and standing.expires < today + dt.timedelta(30) for standing in standings)


def test_a_later_start_keeps_what_visitors_changed(company):
    Person.objects.filter(ident=cast.EMPLOYEE).update(name="Renamed")
    before = history()

    demo.ensure_company()

    assert Person.objects.get(ident=cast.EMPLOYEE).name == "Renamed"
    assert history() == before


@contextmanager
def unordered_rows_reversed():
    """PostgreSQL returns unordered rows as it likes. SQLite can be told to be as unhelpful."""
    if connection.vendor != "sqlite":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA reverse_unordered_selects=ON")
        try:
            yield
        finally:
            cursor.execute("PRAGMA reverse_unordered_selects=OFF")


def test_every_first_start_makes_the_same_company():
    with unordered_rows_reversed(), transaction.atomic():
        demo.ensure_company()
        first = history()
        transaction.set_rollback(True)

    demo.ensure_company()

    assert history() == first


def test_a_failed_start_leaves_no_half_company(monkeypatch):
    monkeypatch.setattr(learning, "SHOWCASE_COMPLETIONS", {"no-such-object": 1})

    with pytest.raises(LearningObject.DoesNotExist):
        demo.ensure_company()

    assert not Person.objects.exists()
    assert not LearningObject.objects.exists()


def test_building_sets_off_no_work_that_could_download_a_model(monkeypatch):
    imported = []
    monkeypatch.setattr(registry, "after_import", [lambda kind, by: imported.append(kind)])

    demo.ensure_company()

    assert imported == []


def test_the_employees_plan_shows_what_the_planner_can_do(company):
    employee = Person.objects.get(ident=cast.EMPLOYEE)

    fastest, cheapest = plan_for(employee), plan_for(employee, objective="cheapest")

    assert (fastest.profile.name, fastest.path.total_rungs) == ("Middle Java developer", 11)
    assert 5 <= len(fastest.steps) <= 8
    assert [part.title for part in fastest.steps[0].skipped] == ["Java back ends 1: The language"]
    assert [gap.skill.code for gap in fastest.uncovered] == ["B.5:3"]
    assert fastest.path.minutes < cheapest.path.minutes
    assert fastest.known_cost > cheapest.known_cost


def test_one_role_is_held_back_and_only_java_developers_study_java(company):
    newcomer = Person.objects.create(name="Newcomer")
    plans = [plan_for(newcomer, profile) for profile in Profile.objects.filter(shipped=False)]
    plans += plans_for(Person.objects.employees())

    for plan in plans:
        assert plan.path.reaches_role == (plan.profile.name != gaps.ROLE)
        if plan.profile.name != "Middle Java developer":
            assert len(plan.uncovered) == (plan.profile.name == gaps.ROLE)
            assert not any(step.learning_object.ident.startswith("java-") for step in plan.steps)

    assert not staleness.stale(Person.objects.all()).exists()
    worst = catalogue_gaps(Person.objects.all())[0]
    assert (worst.name, worst.blocked) == (gaps.UNTAUGHT, 3)


def test_one_click_shows_the_employees_plan(company, client):
    page = client.get(reverse("account_login")).text
    assert "fictional company" in page
    offered = [page.index(reverse("demo_sign_in", args=[part.person.ident])) for part in cast.parts()]
    assert len(offered) == 6
    assert page.index(reverse("demo_sign_in", args=[cast.EMPLOYEE])) == min(offered)

    plan = client.post(reverse("demo_sign_in", args=[cast.EMPLOYEE]), follow=True).text

    assert "Middle Java developer" in plan
    assert "Java back ends 2: Services with Spring" in plan


def test_each_part_has_its_role_and_the_deactivated_are_not_offered(company):
    employee, manager, hr, teacher, administrator, provider = (part.person for part in cast.parts())
    assert employee.manager == manager
    assert (hr.is_hr, teacher.is_teacher, administrator.is_superuser) == (True, True, True)
    assert provider.provider.submissions.count() == 3

    Person.objects.filter(pk=teacher.pk).update(is_active=False)

    assert [part.person for part in cast.parts()] == [employee, manager, hr, administrator, provider]


def test_other_pages_pay_no_query_for_the_demo(rf, settings, django_assert_num_queries):
    settings.DEMO = True
    with django_assert_num_queries(0):
        assert installation(rf.get("/"))["demo"]
