import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from competency_tree.forests import is_forest

FLAT = ["Write programs in Python", "Write loops in Python", "Write functions in Python"]


@pytest.fixture
def files(tmp_path):
    (tmp_path / "flat.txt").write_text("".join(f"- {text}\n" for text in FLAT))
    (tmp_path / "numbered.txt").write_text("2 Bake\n1 Cook\n2.1 Knead\n")
    return str(tmp_path / "flat.txt"), str(tmp_path / "numbered.txt")


def test_json_has_a_line_a_file_with_nodes_in_input_order(files):
    call_command("tree", *files, "--json", stdout=(out := StringIO()))
    flat, numbered = map(json.loads, out.getvalue().splitlines())
    assert (flat["file"], [node["text"] for node in flat["nodes"]]) == (files[0], FLAT)
    assert is_forest({at: node["parent"] for at, node in enumerate(flat["nodes"])})
    assert [node["parent"] for node in numbered["nodes"]] == [None, None, 0]


def test_prints_an_indented_tree(files):
    call_command("tree", files[1], stdout=(out := StringIO()))
    assert out.getvalue() == "Bake\n  Knead\nCook\n"


def test_a_bad_file_is_named_and_the_others_are_done(files):
    with pytest.raises(CommandError, match=r"missing\.txt: The file cannot be read"):
        call_command("tree", "missing.txt", files[1], stdout=(out := StringIO()))
    assert "Knead" in out.getvalue()
