import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from competency_tree.methods import describe, propose
from core.errors import Refused
from tests.competency_tree.methods import lists


@pytest.mark.parametrize("method", ["best", "paper"])
@settings(max_examples=25, deadline=None, derandomize=True, database=None)
@given(data=st.data())
def test_any_list_gives_forests_that_hold_each_statement_once_and_keep_the_pins(method, data):
    if method == "paper":
        lists.need_wordnet()
    texts = data.draw(lists.statements)
    pins = data.draw(lists.pins(len(texts)))
    proposal = propose(texts, method, pins=pins)
    assert len(proposal.descriptions) == len(texts)
    assert 1 <= len({candidate.parents for candidate in proposal.candidates}) == len(proposal.candidates) <= 3
    for candidate in proposal.candidates:
        parents = candidate.parents
        assert len(parents) == len(texts)
        assert lists.is_forest(parents)
        assert all(parents[child] == parent for child, parent in pins.items())
        assert all(parents[child] is None for heading in candidate.headings for child in heading.children)
        for node, placement in enumerate(candidate.placements):
            assert placement.confidence is None or 0 <= placement.confidence <= 1
            for other, _ in placement.alternatives:
                assert other != placement.parent
                assert lists.is_forest((*parents[:node], other, *parents[node + 1 :]))


@pytest.mark.parametrize(
    ("texts", "options", "message"),
    [
        ([], {}, "empty"),
        (["a"] * 5001, {}, "5,001 statements"),
        (["a", "b" * 2001], {}, "Statement 2 has 2,001"),
        (["a", "b"], {"pins": {0: 1, 1: 0}}, "under itself"),
        (["a", "b"], {"pins": {0: 0}}, "under itself"),
        (["a", "b"], {"pins": {0: 2}}, "not in the list"),
        (["a"], {"bloom_verbs": {"weld": 7}}, "weld"),
        (["a"], {"method": "worst"}, "best or paper"),
    ],
)
def test_bad_input_is_refused_with_its_cause(texts, options, message):
    with pytest.raises(Refused, match=message):
        propose(texts, **options)


def test_descriptions_give_the_highest_bloom_level_and_the_nouns():
    both, negated, label, misspelt = describe(
        [
            "List and evaluate the risks of a loan",
            "Solve equations without a calculator",
            "Optics",
            "Anaylse data",
        ]
    )
    assert (both.bloom_level, both.key_nouns) == (6, ("risk", "loan"))
    assert (negated.bloom_level, negated.key_nouns) == (3, ("equation",))
    assert label.bloom_level is None
    assert misspelt.bloom_level == 4


def test_everyday_verbs_have_a_bloom_level():
    texts = ["Give first aid", "Call for help", "Treat a burn", "Clean a wound", "Negotiate a contract"]
    assert [one.bloom_level for one in describe(texts)] == [2, 3, 3, 3, 5]


def test_a_teacher_can_add_verbs_in_any_language():
    assert describe(["Rivet two plates"])[0].bloom_level is None
    assert describe(["Rivet two plates"], {"Rivet": 3})[0].bloom_level == 3
    assert describe(["Оценивать риски проекта"], {"оценивать": 6})[0].bloom_level == 6


def test_importing_loads_nothing_heavy():
    heavy = "{'spacy', 'onnxruntime', 'numpy', 'django'}"
    code = f"import sys, competency_tree.methods; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
