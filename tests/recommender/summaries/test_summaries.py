import datetime as dt

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from core import bulk, jobs, registry
from core.access import SYSTEM
from core.errors import Refused
from core.models import Job
from lms.models import LearningObject, LevelRecord, Person, Profile, Progress
from recommender.api import plan_for
from recommender.models import CriterionWeights, PlanChoice, StepSwap
from recommender.summaries import api, job, staleness, tasks
from recommender.summaries.models import PlanSummary, SummaryChunk
from tests import factories

DAY = dt.timedelta(days=1)
TODAY = timezone.localdate()


def everyone():
    return Person.objects.all()


def stale():
    return list(staleness.stale(everyone()))


def obj(ident):
    return LearningObject.objects.get(ident=ident)


def summary_of(person):
    assert api.bring_up_to_date(everyone()).current
    return api.summaries(everyone()).get(person=person)


def test_summary_has_the_figures_of_the_plan(worked_example):
    LearningObject.objects.filter(ident="d").update(price="12.50")
    worked_example.profile.tags.add(factories.tag("Cobol"))
    summary, plan = summary_of(worked_example), plan_for(worked_example)
    assert (summary.minutes, summary.step_count, summary.confirmed_match) == (300, 3, 0.2)
    assert (summary.known_cost, summary.unpriced_steps) == (12.5, 2)
    assert (summary.threshold_met, summary.reaches_role, summary.ready) == (True, False, False)
    steps = api.steps(everyone()).order_by("number")
    assert [step.learning_object for step in steps] == [step.learning_object for step in plan.steps]
    assert [(gap.tag.name, gap.cause) for gap in api.gaps(everyone())] == [("Cobol", "untaught")]


def test_only_confirmed_levels_count_and_unassessed_is_not_zero(worked_example):
    rated, none, expert = (factories.person(profile=worked_example.profile) for _ in range(3))
    factories.holds(rated, "B.1:3", "B.3:2", "Java", source="self")
    factories.holds(none, "B.1:0")
    factories.holds(expert, "B.1:3", "B.3:2")
    assert (summary_of(rated).confirmed_match, summary_of(rated).match_now) == (None, 1)
    assert summary_of(none).confirmed_match == 0
    assert (summary_of(expert).confirmed_match, summary_of(expert).ready) == (1, False)
    factories.holds(expert, "Java")
    assert summary_of(expert).ready


def raw(model, person, **values):
    bulk.update(model, {model.objects.filter(person=person).first().pk: values})


OWN_CHANGES = {
    "new level": lambda p: factories.holds(p, "B.3:1"),
    "level": lambda p: raw(LevelRecord, p, level=2),
    "source": lambda p: raw(LevelRecord, p, source="self"),
    "date": lambda p: raw(LevelRecord, p, date=TODAY),
    "expiry": lambda p: raw(LevelRecord, p, expires=TODAY),
    "competence": lambda p: raw(LevelRecord, p, competence_id=factories.competence("B.3").pk),
    "level gone": lambda p: p.level_records.all().delete(),
    "progress": lambda p: raw(Progress, p, state="declined"),
    "progress gone": lambda p: p.progress.all().delete(),
    "swap": lambda p: StepSwap.objects.create(
        person=p, profile=p.profile, replaced=obj("k2"), chosen=obj("b")
    ),
    "choice": lambda p: PlanChoice.objects.create(person=p, objective="cheapest"),
    "role": lambda p: bulk.update(Person, {p.pk: {"profile_id": Profile.objects.filter(shipped=True)[0].pk}}),
    "languages": lambda p: bulk.update(Person, {p.pk: {"unread_languages": ["de"]}}),
    "style": lambda p: bulk.update(Person, {p.pk: {"theorist": 40}}),
}


@pytest.mark.parametrize("change", OWN_CHANGES)
def test_a_change_makes_only_that_person_stale(worked_example, change):
    factories.person(profile=worked_example.profile)
    Progress.objects.create(person=worked_example, learning_object=obj("d"), state="started")
    api.refresh(everyone())
    assert stale() == []
    OWN_CHANGES[change](worked_example)
    assert stale() == [worked_example]
    api.refresh(everyone())
    assert stale() == []


def test_catalogue_and_profiles_reach_everyone(worked_example):
    api.refresh(everyone())
    LearningObject.objects.filter(ident="d").update(minutes=10)
    assert summary_of(worked_example).minutes == 220
    worked_example.profile.requirements.filter(competence__code="B.3").delete()
    assert summary_of(worked_example).confirmed_match == pytest.approx(1 / 3)


@pytest.mark.parametrize("own", [True, False])
def test_weights_matter_only_to_the_best_fit_plan(worked_example, own):
    fit = factories.person(profile=worked_example.profile)
    PlanChoice.objects.create(person=fit, objective="fit")
    api.refresh(everyone())
    for person in (fit, worked_example) if own else (None,):
        CriterionWeights.objects.create(person=person, style=1, quality=2, time=3, price=4)
    assert stale() == [fit]


def test_a_level_lapses_with_the_calendar(worked_example, monkeypatch):
    factories.holds(worked_example, "B.3:2", date=TODAY - 9 * DAY, expires=TODAY + DAY)
    assert summary_of(worked_example).confirmed_match == 0.6
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now + DAY)
    assert stale() == []
    monkeypatch.setattr(timezone, "now", lambda: now + 2 * DAY)
    assert summary_of(worked_example).confirmed_match == 0.2


@pytest.mark.parametrize("how", ["left", "no role", "retired role"])
def test_people_who_no_longer_have_a_plan_are_left_out(worked_example, how):
    api.refresh(everyone())
    if how == "retired role":
        Profile.objects.update(retired=True)
    else:
        everyone().update(**{"is_active": False} if how == "left" else {"profile": None})
    assert api.bring_up_to_date(everyone()).current
    assert not any(rows(everyone()) for rows in (api.summaries, api.steps, api.match_spans))


def test_current_rows_cost_two_queries(worked_example):
    api.refresh(everyone())
    with CaptureQueriesContext(connection) as queries:
        api.bring_up_to_date(everyone())
    assert len(queries) == 2


@pytest.fixture
def crowd(worked_example, monkeypatch):
    monkeypatch.setattr(api, "INLINE", 2)
    monkeypatch.setattr(job, "CHUNK", 2)
    return [worked_example, *(factories.person(profile=worked_example.profile) for _ in range(6))]


def test_many_stale_rows_share_one_job(crowd, run_jobs):
    with run_jobs():
        first, second = api.bring_up_to_date(everyone()), api.bring_up_to_date(everyone())
        assert (first.stale, first.job, PlanSummary.objects.count()) == (7, second.job, 0)
        with pytest.raises(Refused, match="brought up to date"):
            api.require_current(everyone())
    assert (Job.objects.get().state, stale(), SummaryChunk.objects.count()) == ("done", [], 0)


def test_helpers_share_the_chunks_and_one_may_die(crowd, monkeypatch):
    real, done_by_helpers = job.invite_helper, []

    def helper():
        monkeypatch.setattr(job, "invite_helper", real)
        tasks.help_refresh()
        done_by_helpers.append(PlanSummary.objects.count())
        job.take()  # and is never heard of again

    monkeypatch.setattr(job, "invite_helper", helper)
    jobs.run(job.start().pk)
    assert (done_by_helpers, stale()) == ([2], [])


def test_the_job_makes_way_for_other_work(crowd):
    first = job.start()
    other = Job.objects.create(title="Import", handler="other", lease_until=timezone.now())
    jobs.run(first.pk)
    assert len(stale()) == 5
    other.delete()
    jobs.run(job.unfinished().pk)
    assert stale() == []


def test_imports_and_the_schedule_refresh(crowd, run_jobs):
    assert job.after_import in registry.after_import
    assert tasks.refresh_summaries.name in registry.schedule
    with run_jobs():
        job.after_import("levels", SYSTEM)
    tasks.refresh_summaries()
    assert (stale(), Job.objects.count()) == ([], 1)
    factories.holds(crowd[1], "Java")
    with run_jobs():
        tasks.refresh_summaries()
    assert (stale(), Job.objects.count()) == ([], 2)


def test_a_page_says_that_it_waits_then_reloads(crowd, hr, as_user):
    client = as_user(hr)
    assert "The plans of 7 people are being worked out" in client.get("/dashboard/").text
    assert "<progress" in client.get("/dashboard/updating/").text
    Job.objects.update(state="failed")
    assert "That failed" in client.get("/dashboard/updating/").text
    Job.objects.update(state="done")
    assert client.get("/dashboard/updating/")["HX-Refresh"] == "true"
