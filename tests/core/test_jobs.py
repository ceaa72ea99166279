from datetime import timedelta

import pytest
from django.utils import timezone

from core import jobs
from core.access import SYSTEM
from core.errors import Refused
from core.models import Job

pytestmark = pytest.mark.django_db


def double(job, number):
    jobs.report(job, 1, 2, "Half way")
    return {"doubled": number * 2, "percent_seen": Job.objects.get(pk=job.pk).percent}


def refuse(job):
    raise Refused("The file has no title column.")


def crash(job):
    raise KeyError("an internal detail")


def abandoned(attempts):
    job = jobs.start(double, "Double", by=SYSTEM, number=4)
    Job.objects.update(state="running", attempts=attempts, lease_until=timezone.now() - timedelta(seconds=1))
    return job


def test_a_job_runs_after_commit_and_keeps_its_result(run_jobs):
    with run_jobs():
        job = jobs.start(double, "Double", by=SYSTEM, number=21)
        assert Job.objects.get().state == "queued"
    job.refresh_from_db()
    assert (job.state, job.result) == ("done", {"doubled": 42, "percent_seen": 50})


def test_a_second_delivery_does_nothing():
    job = jobs.start(double, "Double", by=SYSTEM, number=1)
    jobs.run(job.pk)
    jobs.run(job.pk)
    assert Job.objects.get().attempts == 1


def test_a_refusal_is_shown_and_a_crash_is_not(run_jobs, hr, as_user):
    with run_jobs():
        refused, crashed = jobs.start(refuse, "A", by=hr), jobs.start(crash, "B", by=hr)
    assert "no title column" in as_user(hr).get(refused.get_absolute_url()).text
    page = as_user(hr).get(crashed.get_absolute_url()).text
    assert "Something went wrong" in page
    assert "internal detail" not in page


def test_the_sweep_runs_a_dead_workers_job_again(run_jobs):
    job = abandoned(attempts=1)
    with run_jobs():
        jobs.sweep()
    job.refresh_from_db()
    assert (job.state, job.attempts) == ("done", 2)


def test_a_job_that_keeps_killing_its_worker_fails_visibly(run_jobs):
    job = abandoned(attempts=jobs.MAX_ATTEMPTS)
    with run_jobs():
        jobs.sweep()
    job.refresh_from_db()
    assert job.state == "failed"
    assert "stopped 3 times" in job.error


def test_the_sweep_leaves_a_live_lease_alone(run_jobs):
    jobs.start(double, "Double", by=SYSTEM, number=1)
    Job.objects.update(state="running")
    with run_jobs():
        jobs.sweep()
    assert Job.objects.get().state == "running"


def test_the_list_pages_and_searches(hr, as_user):
    for number in range(30):
        jobs.start(double, f"Job <b>{number}</b>", by=hr, number=number)
    client = as_user(hr)
    assert "26–30 of 30" in client.get("/jobs/", {"page": "999", "sort": "title"}).text
    found = client.get("/jobs/", {"q": "job 17"}).text
    assert "1–1 of 1" in found
    assert "Job &lt;b&gt;17" in found
