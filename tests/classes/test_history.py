"""Importing past help."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from classes.actions.help import switch_peer_ratings
from classes.models import Attitude, Offer, Rating, Trust
from core.errors import NotAllowed
from core.models import Upload
from lms.imports import Options, apply_import, parse
from tests import factories

HEADER = "asker,helper,date,feedback,relevance\n"


@pytest.fixture(autouse=True)
def _people(hr):
    switch_peer_ratings(True, by=hr)
    for ident in ("ann", "bo"):
        factories.person(ident=ident, email=f"{ident}@example.com")


def load(rows, by):
    options = Options(skip_rejected=True)
    return apply_import(
        "interactions", parse("interactions", (HEADER + rows).encode(), options), options, by=by
    )


def test_rows_count_in_time_order_and_only_once(hr, run_jobs):
    rows = "ann,bo,2024-03-05,0.4,1\nANN@example.com,bo,2024-03-04,0.9,0.8\nbo,ann,2024-03-04,,\n"
    with run_jobs():
        assert load(rows, hr).created == 3
    assert Trust.objects.get().reliability == pytest.approx(0.545, abs=0.001)
    assert Attitude.objects.get(person__ident="bo").value == pytest.approx(0.25 + 1 / 3)
    assert load(rows, hr).unchanged == 3
    assert load(rows.replace("0.4", "0.5"), hr).updated == 1
    assert (Offer.objects.count(), sorted(Rating.objects.values_list("feedback", flat=True))) == (
        3,
        [0.5, 0.9],
    )


@pytest.mark.parametrize("mark", ["4", "4/5", "4 / 5", "75%", "0.75", '"0,75"'])
def test_ways_to_write_a_mark(mark, hr):
    load(f"ann,bo,2024-03-04,{mark},{mark}\n", hr)
    assert Rating.objects.values_list("feedback", "relevance").get() == (0.75, 0.75)


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("ann,ann,2024-03-04,4,4", "themselves"),
        ("ann,zed,2024-03-04,4,4", "Nobody has this id"),
        ("ann,bo,,4,4", "needs an asker"),
        ("ann,bo,2099-03-04,4,4", "still to come"),
        ("ann,bo,2024-03-04,4,", "needs both"),
        ("ann,bo,2024-03-04,1,4", "lowest mark or the highest"),
        ("ann,bo,2024-03-04,7,4", "from"),
    ],
)
def test_a_bad_row_is_rejected_with_its_cause(row, reason, hr):
    assert reason in load(row, hr).rejected[0].reason
    assert not Offer.objects.exists()


def test_with_ratings_off_the_help_is_kept_and_the_marks_can_follow(hr):
    switch_peer_ratings(False, by=hr)
    assert "ratings are left out" in load("ann,bo,2024-03-04,4,4", hr).warnings[0]
    assert (Offer.objects.count(), Rating.objects.count()) == (1, 0)
    switch_peer_ratings(True, by=hr)
    load("ann,bo,2024-03-04,4,4", hr)
    assert (Offer.objects.count(), Rating.objects.count()) == (1, 1)


def test_only_hr_imports(teacher):
    with pytest.raises(NotAllowed):
        load("ann,bo,2024-03-04,4,4", teacher)


def upload(client, text):
    data = {"kind": "interactions", "file": SimpleUploadedFile("help.csv", text.encode())}
    return client.post(reverse("imports"), data, follow=True)


def test_the_browser_imports_without_showing_a_mark(hr, as_user, run_jobs):
    client = as_user(hr)
    preview = upload(client, HEADER + "ann,bo,2024-03-04,0.8125,0.5\nbo,ann,2024-03-04,0.8125x,0.5\n")
    assert "2024-03-04" in preview.text and "8125" not in preview.text
    with run_jobs():
        client.post(reverse("import_apply", args=[Upload.objects.get().pk]), {"skip_rejected": 1})
    assert Rating.objects.get().feedback == 0.8125


def test_the_browser_names_a_missing_column(hr, as_user):
    assert "no column for date" in upload(as_user(hr), "asker,helper\nann,bo\n").text
