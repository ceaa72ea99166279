"""The shipped weights against the shared catalogues. The full figures are the benchmarks'."""

import pytest

from benchmarks.marking.__main__ import precision_and_recall
from benchmarks.marking.catalogues import ecf
from benchmarks.marking.labelled import catalogue_rows, invented, measuring_rows
from tests.needs import shared


@pytest.fixture(scope="module")
def rows():
    shared("catalogs/labels.csv")
    return measuring_rows()


def test_no_measured_course_is_trained_on(rows):
    trained = {each.listing.title.lower() for each in catalogue_rows() + invented()}
    assert trained & {row.listing.title.lower() for row in rows} == set()


def test_precision_and_recall(rows, propose):
    proposals = propose(*(row.listing for row in rows), competences=ecf())
    firsts = [next(iter(proposal.marks), None) for proposal in proposals]
    precision, recall = precision_and_recall(list(zip(rows, firsts, strict=True)))
    assert precision >= 0.88
    assert recall >= 0.80
