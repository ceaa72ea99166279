import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.tables import Unreadable
from core.tables.durations import DurationColumn
from core.tables.numbers import decimal_mark


def column(header, cells, **options):
    return DurationColumn.of(header, cells, hours_per_week=4, mark=decimal_mark(cells), **options)


def read(cell, header="duration", effort=""):
    return column(header, [cell], has_effort=bool(effort)).read(cell, effort)


@pytest.mark.parametrize(
    ("minutes", "cells"),
    [
        (
            90,
            [
                "90",
                "90.0",
                "1:30:00",
                "1:30",
                "01:29:45",
                "1h30",
                "1 hr 30 min",
                "1,5 h",
                "1½ hours",
                "PT1H30M",
            ],
        ),
        (90, ["1 hour and 30 minutes", "90 mins.", "1-2 hours", "1 to 2 hours", "1 Std. 30 Min.", "5400s"]),
        (79, ["1h 19m", "1h19m", "12 Lessons (1h 19m)", "1 hour, 19 minutes"]),
        (
            1320,
            ["22 total hours", "Approx. 22 hours to complete", "22 hours (approximately)", "22-hour course"],
        ),
        (900, ["6 weeks, 2–3 hours per week", "6 weeks of study, 2-3 hours/week"]),
        (45, ["30 min - 1 hour"]),
        (30, ["half an hour"]),
        (1, ["20 seconds"]),
    ],
)
def test_study_time(minutes, cells):
    assert {cell: read(cell) for cell in cells} == dict.fromkeys(cells, (minutes, False))


@pytest.mark.parametrize(
    ("cell", "minutes"),
    [("1 - 3 Months", 2080), ("1 - 4 Weeks", 600), ("P2W", 480), ("2 days", 960), ("Less Than 2 Hours", 120)],
)
def test_estimates(cell, minutes):
    assert read(cell) == (minutes, True)


@pytest.mark.parametrize(
    "cell",
    [
        "38 questions",
        "Self-paced",
        "3 x 2 hours",
        "2 hours per week",
        "2 hours a day",
        "-5",
        "-5 min",
        "1e30",
        "45:10",
    ],
)
def test_what_is_not_guessed(cell):
    with pytest.raises(Unreadable):
        read(cell)


@pytest.mark.parametrize(
    ("header", "cell", "minutes"),
    [
        ("DurationInSeconds", "22198", 370),
        ("DURATIONINSECONDS", "90", 2),
        ("Length (h)", "2,5", 150),
        ("content_duration", "1.5", 90),
        ("content_length_min", "5", 5),
        ("Duration (mm:ss)", "4:30", 5),
        ("Duration (hh:mm)", "45:10", 2710),
        ("Duration (hh:mm:ss)", "1:05:10", 65),
    ],
)
def test_the_header_names_the_unit(header, cell, minutes):
    assert read(cell, header).minutes == minutes


@pytest.mark.parametrize("length", ["6 Weeks", "6"])
@pytest.mark.parametrize("effort", ["2–3 hours per week", "2.5", "2-3 h/week"])
def test_weeks_with_an_effort_column(length, effort):
    assert read(length, "length", effort) == (900, False)


@pytest.mark.parametrize("cells", [["1.5", "22", "3"], ["2", "3", "8", "1", "16"], ["22198", "8570", "3412"]])
def test_bare_numbers_that_do_not_look_like_minutes_need_a_unit(cells):
    with pytest.raises(Unreadable, match="unit"):
        column("duration", cells).read(cells[0])
    assert column("duration", cells, unit="hours").read("2").minutes == 120


def test_an_effort_in_total_is_not_multiplied():
    assert read("6 weeks", effort="20 hours total") == (1200, False)


def test_an_assumed_unit_is_stated():
    assert "minutes" in column("duration", ["90"]).assumptions[0]
    assert not column("minutes", ["90"]).assumptions


def test_zero_is_no_duration():
    assert read("0") is None and read("0 hours") is None


@given(
    st.lists(st.sampled_from([*"0159.,:-/ ()", "h", "min", "weeks", "PT", "P", "e", "per week"])).map("".join)
)
def test_any_cell_gives_a_positive_duration_or_a_reason(cell):
    try:
        duration = read(cell, effort=cell)
    except Unreadable as error:
        assert str(error)
    else:
        assert duration is None or duration.minutes > 0
