from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.trees.corpus import Tree, joined, written_sources
from benchmarks.trees.measures import accuracy
from competency_tree.forests import lineage
from competency_tree.methods import best, propose
from core.language import EmbeddingModel
from tests.competency_tree.methods.lists import BEE_PARENTS, BEES, is_forest

GERMAN = [
    "Honigbienen halten",
    "Den Bienenstock durch das Jahr betreuen",
    "Den Bienenstock im Frühling kontrollieren",
    "Den Bienenstock im Herbst füttern",
    "Honig ernten",
    "Honig aus den Waben schleudern",
    "Honig filtern und abfüllen",
]


def first(texts, **options):
    return propose(texts, **options).candidates[0]


def test_an_outline_gets_its_tree_and_a_good_verdict():
    shares = []
    proposal = propose(BEES, progress=shares.append)
    assert proposal.candidates[0].parents == BEE_PARENTS
    assert proposal.verdict.kind == "tree"
    assert shares == sorted(shares) and shares[-1] == 1


def test_misspellings_change_little():
    typed = [text.replace("hive", "hiev", n % 2).replace("disease", "desease") for n, text in enumerate(BEES)]
    assert accuracy(first(typed).parents, BEE_PARENTS) > 0.8


def test_an_alphabetical_list_is_arranged_by_meaning():
    tree = Tree(tuple(BEES), BEE_PARENTS).pick(sorted(range(len(BEES)), key=BEES.__getitem__))
    candidate = first(tree.texts)
    assert "by meaning" in candidate.label
    assert candidate.parents[0] is not None


def test_moving_a_lines_siblings_casts_doubt_on_its_own_parent():
    before, after = (first(BEES, pins=pins).placements[4] for pins in ({}, {2: 0, 3: 0}))
    assert after.parent != before.parent or after.confidence < before.confidence - 0.1


@pytest.mark.parametrize("parent", [2, 4, 6, 7, 9, 10])
def test_a_leaf_that_is_given_a_child_does_not_become_the_root(parent):
    texts = sorted(BEES)
    parent = texts.index(BEES[parent])
    candidate = first(texts, pins={texts.index("Harvest honey"): parent})
    assert "by meaning" in candidate.label
    assert candidate.parents[parent] is not None


@pytest.mark.parametrize("node", [0, 1, 10])
def test_a_line_typed_twice_stands_beside_itself_and_changes_nothing_else(node):
    parents = first(BEES[: node + 1] + BEES[node:]).parents
    assert parents[node] == parents[node + 1]
    others = [up if up is None or up <= node else up - 1 for up in parents[:node] + parents[node + 1 :]]
    assert tuple(others) == BEE_PARENTS


@settings(max_examples=15, deadline=None, derandomize=True, database=None)
@given(st.lists(st.sampled_from([*BEES[:4], BEES[1].upper() + "."]), min_size=2, max_size=12))
def test_no_statement_stands_below_a_copy_of_itself(texts):
    for candidate in propose(texts).candidates:
        for node in range(len(texts)):
            path = [texts[up].lower().rstrip(".") for up in lineage(candidate.parents, node)]
            assert len(set(path)) == len(path)


def test_a_list_without_a_top_is_offered_as_a_forest_with_a_heading():
    forest = Tree(tuple(BEES), BEE_PARENTS).pick(range(1, len(BEES)))
    [candidate] = [one for one in propose(forest.texts).candidates if one.parents == forest.parents]
    [heading] = candidate.headings
    assert heading.children == (0, 4, 7)
    assert any(word in heading.text.lower() for word in ("bee", "hive", "honey"))


def test_unrelated_statements_do_not_suit_a_tree():
    texts = ["Tune a piano", "Shear a sheep", "Repair a roof", "Forge a key", "Brew green tea", "Row a boat"]
    assert not propose(texts).verdict.suits_a_tree


def test_another_language_is_read_with_the_multilingual_model():
    if not best.MULTILINGUAL.weights.endswith("safetensors"):
        pytest.skip("the multilingual model (470 MB) has not been fetched")
    assert first(GERMAN).parents == (None, 0, 1, 1, 0, 4, 4)


def test_without_the_multilingual_model_there_is_a_tree_and_a_warning(monkeypatch, tmp_path):
    def offline(*args, **kwargs):
        raise ConnectionError

    propose(BEES)  # fetches the English models
    monkeypatch.setattr(best, "MULTILINGUAL", EmbeddingModel("someone/absent", "model.onnx"))
    monkeypatch.setattr("huggingface_hub.get_hf_file_metadata", offline)
    proposal = propose(GERMAN)
    assert is_forest(proposal.candidates[0].parents)
    assert "someone--absent" in proposal.warnings[0]


@pytest.mark.parametrize(("shuffled", "least"), [(False, 0.75), (True, 0.3)])
def test_a_long_list_is_put_together_from_its_parts_with_its_pins(shuffled, least):
    forest = joined(written_sources()["course-outcomes"][:12])
    if shuffled:
        forest = forest.pick(Random(0).sample(range(len(forest.texts)), len(forest.texts)))
    parents = first(forest.texts, pins={3: 100, 90: None}).parents
    assert is_forest(parents)
    assert (parents[3], parents[90]) == (100, None)
    assert accuracy(parents, forest.parents) > least


def test_a_long_list_of_repeats_gives_a_forest():
    assert is_forest(first(["Safety"] * 120).parents)
