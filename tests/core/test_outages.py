import errno
import sqlite3
from datetime import timedelta

import pytest
import redis
from django.db import OperationalError, connection, transaction
from django.utils import timezone

from core import jobs, outages
from core.access import SYSTEM
from core.models import Job

pytestmark = pytest.mark.django_db


def from_sqlite(*statements):
    """The error as Django hands it on."""
    database = sqlite3.connect(":memory:")
    with pytest.raises(sqlite3.OperationalError) as raised:
        database.executescript(";".join(statements))
    database.close()
    error = OperationalError(*raised.value.args)
    error.__cause__ = raised.value
    return error


def full_disk():
    return from_sqlite("PRAGMA max_page_count=2", "CREATE TABLE t AS SELECT zeroblob(100000)")


def write_to_a_full_disk(job):
    raise full_disk()


def test_a_fault_of_the_program_is_no_outage():
    assert outages.explain(from_sqlite("SELECT * FROM missing")) is None
    assert outages.explain(KeyError()) is None


def test_a_cancelled_query_on_postgresql_means_busy():
    if connection.vendor != "postgresql":
        pytest.skip("needs PostgreSQL")
    with pytest.raises(OperationalError) as raised, transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL statement_timeout = 1; SELECT pg_sleep(5)")
    assert "busy" in outages.explain(raised.value)


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [
        (full_disk, 503, "disk is full"),
        (lambda: OSError(errno.ENOSPC, "No space"), 503, "disk is full"),
        (lambda: OperationalError("connection refused"), 503, "cannot be reached"),
        (redis.ConnectionError, 503, "cannot reach Redis"),
        (ZeroDivisionError, 500, "Something went wrong"),
    ],
)
def test_a_page_names_the_outage_even_in_loading_the_session(hr, as_user, monkeypatch, error, status, words):
    def fail(session):
        raise error()

    client = as_user(hr)
    client.raise_request_exception = False
    monkeypatch.setattr("django.contrib.sessions.backends.db.SessionStore.load", fail)
    page = client.get("/jobs/")
    assert (page.status_code, "Retry-After" in page) == (status, status == 503)
    assert words in page.text


def test_a_job_is_tried_again_in_an_outage_and_then_names_it(run_jobs):
    with run_jobs():
        job = jobs.start(write_to_a_full_disk, "Write", by=SYSTEM)
    for _ in range(jobs.MAX_ATTEMPTS - 1):
        assert Job.objects.unfinished().update(lease_until=timezone.now() - timedelta(seconds=1))
        with run_jobs():
            jobs.sweep()
    job.refresh_from_db()
    assert (job.state, job.attempts) == ("failed", jobs.MAX_ATTEMPTS)
    assert "disk is full" in job.error
