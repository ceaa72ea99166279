"""The fault benchmark's audit notices each kind of harm."""

import pytest
from django.utils import timezone

from benchmarks.faults.ledger import Ledger
from benchmarks.faults.visitor import Answer
from core.models import Job
from lms.models import LearningObject
from nextrung.demo import cast
from tests import factories


@pytest.fixture
def ledger(db):
    for ident in (cast.HR_MANAGER, cast.TEACHER):
        factories.person(ident, ident=ident)
    ledger = Ledger("")
    ledger.answers.append(Answer("POST", "/imports/", 503, 0.1))
    return ledger


def job(state, error=""):
    return Job.objects.create(title="Work", state=state, error=error, lease_until=timezone.now()).pk


def harms(ledger):
    ledger.audit()
    return [each for each in ledger.violations if "nothing was tested" not in each]


def test_a_503_and_a_visible_failure_are_no_harm(ledger):
    ledger.batches, ledger.imports = {"a": 2}, {"a": job("failed", "The worker stopped 3 times.")}
    assert harms(ledger) == []


def test_lost_writes(ledger):
    ledger.ratings, ledger.batches, ledger.imports = {(1, 2, 3)}, {"a": 2}, {"a": job("done")}
    assert harms(ledger) == ["acknowledged and lost: rating (1, 2, 3)", "acknowledged and lost: a"]


def test_half_an_import(ledger):
    LearningObject.objects.filter(pk=factories.learning_object("One").pk).update(ident="a-1")
    ledger.batches = {"a": 2}
    assert ["half applied" in each for each in harms(ledger)] == [True]


def test_a_stuck_job_and_a_bare_500(ledger):
    stuck = job("running")
    ledger.answers.append(Answer("GET", "/plan/", 500, 0.1))
    assert harms(ledger) == [f"job {stuck} (Work) is still running", "GET /plan/ gave a bare 500"]
