import csv
import io
import json
from collections import Counter

import pytest
from django.core.management import CommandError, call_command


def simulate(*arguments):
    output = io.StringIO()
    call_command("simulate", *map(str, arguments), stdout=output, stderr=io.StringIO())
    return output.getvalue()


@pytest.fixture
def ratings(tmp_path):
    path = tmp_path / "ratings.csv"
    path.write_text("".join(f"{100 + number},{101 + number},{number % 21 - 10}\n" for number in range(29)))
    return path


@pytest.mark.parametrize("trust", ["dense", "sparse"])
def test_json_is_one_line_with_each_method(trust):
    (line,) = simulate("--trust", trust, "--classes", 4, "--json").splitlines()
    result = json.loads(line)
    assert list(result) == ["random", "cf", "best"]
    for figures in result.values():
        assert figures.keys() >= {"mac", "dac", "worst_tenth", "placed", "seconds"}
        assert figures["placed"] == 1
    assert result["best"]["worst_tenth"] > result["random"]["worst_tenth"]


def test_text_explains_its_figures_and_says_who_was_left_out():
    text = simulate("--trust", "sparse", "--classes", 1, "--learners", 40, "--fit", "complementary")
    assert text.count("50.0%") == 3
    assert "MAC is" in text
    assert "Unreliable learners left without a seat: Random" in text


@pytest.mark.parametrize(
    ("options", "sizes"), [([], {"1": 15, "2": 15}), (["--classes", 1], {"1": 20, "": 10})]
)
def test_the_roster_lists_every_id_of_the_file(ratings, tmp_path, options, sizes):
    simulate("--trust", ratings, "--output", tmp_path / "roster.csv", *options)
    header, *rows = csv.reader((tmp_path / "roster.csv").read_text().splitlines())
    assert header == ["learner", "attitude", "class"]
    assert [row[0] for row in rows] == [str(number) for number in range(100, 130)]
    assert Counter(row[2] for row in rows) == sizes


def test_a_seed_gives_its_own_roster_every_time(tmp_path):
    rosters = []
    for seed in (1, 1, 2):
        simulate("--trust", "sparse", "--classes", 2, "--seed", seed, "--output", tmp_path / "roster.csv")
        rosters.append((tmp_path / "roster.csv").read_text())
    assert rosters[0] == rosters[1] != rosters[2]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--trust", "dense", "--classes", 501], "limit is 10,000 learners"),
        (["--trust", "sparse", "--classes", 5001], "at most 5,000 classes"),
        (["--trust", "sparse", "--learners", 100_001], "at most 100,000 learners"),
        (["--trust", "sparse", "--classes", 0], "whole number of at least 1"),
        (["--trust", "sparse", "--seed", -1], "whole number of at least 0"),
        (["--trust", "denze"], "takes dense, sparse or a file"),
        (["--trust", "a.csv", "--learners", 5], "every id is a learner"),
        (["--trust", "sparse", "--output", "no/such/folder.csv"], "folder that exists"),
    ],
)
def test_refusals_name_the_cause(arguments, message):
    with pytest.raises(CommandError, match=message):
        simulate(*arguments)


def test_the_roster_never_overwrites_the_ratings(ratings):
    with pytest.raises(CommandError, match="would overwrite"):
        simulate("--trust", ratings, "--output", ratings)


@pytest.mark.parametrize(("worst", "best"), [(-1, 1), (1, 5)])
def test_another_scale_is_noticed_and_can_be_named(worst, best, tmp_path):
    def figures(low, high, *options):
        path = tmp_path / "ratings.csv"
        path.write_text("".join(f"{n},{n + 1},{high if n % 3 else low}\n" for n in range(29)))
        return json.loads(simulate("--trust", path, "--json", *options))["best"]["mac"]

    assert figures(-10, 10) == figures(worst, best, "--scale", worst, best)
    remarks = io.StringIO()
    call_command("simulate", "--trust", str(tmp_path / "ratings.csv"), stdout=io.StringIO(), stderr=remarks)
    assert f"add --scale {worst} {best}" in remarks.getvalue()
    with pytest.raises(CommandError, match="worst rating and then"):
        figures(worst, best, "--scale", best, worst)
