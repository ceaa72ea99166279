"""Providers' exports. The samples have the well-known headers and made-up courses."""

import pytest

from lms.models import LearningObject, TagMark
from tests.lms.imports.files import SAMPLES, counts, exported, load
from tests.needs import shared

pytestmark = pytest.mark.django_db

EXPECTED = {
    "udemy": (
        ("id", "minutes", "price", "released"),
        [
            ("102", "35", "0.00", "2016-12-19"),
            ("103", "2340", "95.00", "2017-03-09"),
            ("104", "", "20.00", "2016-01-02"),
            ("101", "90", "200.00", "2017-01-18"),
        ],
    ),
    "udemy_text": (
        ("minutes", "price", "currency", "rating", "language"),
        [
            ("1320", "84.99", "USD", "4.6012", "en"),
            ("", "3199.00", "INR", "", "en"),
            ("37", "0.00", "", "4.1", "es"),
        ],
    ),
    "edx": (
        ("provider", "minutes", "estimated", "price", "language"),
        [
            ("Example University", "900", "no", "0.00", "en"),
            ("Universidad de Ejemplo", "1440", "no", "199.00", "es"),
            ("Example University", "2400", "yes", "0.00", "zh"),
        ],
    ),
    "linkedin": (
        ("minutes", "released", "retired", "skills", "tags"),
        [
            ("145", "2022-01-14", "no", "Spreadsheets; Data Analysis", ""),
            ("38", "2019-03-02", "yes", "Leadership", ""),
        ],
    ),
    "skillshare": (("minutes", "price"), [("79", ""), ("42", ""), ("125", "")]),
    "udacity": (("minutes", "estimated"), [("3120", "yes"), ("300", "no"), ("10400", "no")]),
    "coursera": (("minutes", "rating", "difficulty"), [("1200", "4.8", "Beginner level"), ("7200", "", "")]),
}


@pytest.mark.parametrize("name", EXPECTED)
def test_an_export_imports_as_it_is(name):
    columns, rows = EXPECTED[name]
    plan = load("catalog", SAMPLES / f"{name}.csv", skip_rejected=True)
    assert exported("catalog", *columns) == rows
    assert [row.row for row in plan.rejected] == ([7] if name == "udemy" else [])
    assert counts(load("catalog", SAMPLES / f"{name}.csv", skip_rejected=True)) == (0, 0, len(rows))


@pytest.mark.parametrize("provider", ["", "Pluralsight"])
def test_the_pluralsight_catalogue_and_its_marks(provider):
    assert counts(load("catalog", shared("catalogs/pluralsight_courses.csv"), provider=provider)) == (
        8016,
        0,
        0,
    )
    assert counts(load("catalog", shared("catalogs/pluralsight_marks.csv"))) == (0, 72, 0)
    objects = LearningObject.objects
    assert (objects.filter(retired=True).count(), objects.filter(minutes=None).count()) == (903, 1)
    assert objects.get(ident="abts-advanced-topics").minutes == 370


def test_the_coursera_catalogue():
    assert counts(load("catalog", shared("catalogs/coursera_courses.csv"), provider="Coursera")) == (
        1000,
        0,
        0,
    )
    found = LearningObject.objects.get(title="Administración de Empresas")
    assert found.minutes_estimated and found.price is None and "Gestión" in found.skills
    assert not TagMark.objects.exists()
