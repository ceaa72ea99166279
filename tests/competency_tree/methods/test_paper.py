import pytest

from competency_tree.methods import propose
from competency_tree.methods.paper import form_tree
from competency_tree.methods.wordnet import wordnet, wordnet_folder
from core.errors import Refused
from tests.competency_tree.methods.lists import need_wordnet


def by_rank(*ranks):
    return lambda a, b: int(ranks[a] > ranks[b])


def test_an_only_child_moves_up_a_level():
    assert form_tree([[1, 2], [0, 3]], by_rank(1, 0, 0)) == (None, 0, 0)


def test_a_child_that_outranks_most_of_its_siblings_becomes_their_parent():
    one_by_one = [[0, 1], [4, 2], [5, 3]]
    assert form_tree(one_by_one, by_rank(2, 0, 1, 0)) == (None, 2, 0, 2)
    assert form_tree(one_by_one, by_rank(2, 0, 0, 0)) == (None, 0, 0, 0)


@pytest.mark.parametrize(
    "texts",
    [["Name the engine", "Evaluate the engine"], ["Jog on a track", "Run on a track"]],
    ids=["higher Bloom level", "more general verb"],
)
def test_the_superior_statement_becomes_the_parent(texts):
    need_wordnet()
    assert propose(texts, "paper").candidates[0].parents == (1, None)


def test_word_similarity_gives_the_two_figures_that_the_paper_quotes():
    need_wordnet()
    senses = wordnet(wordnet_folder()).synsets
    pairs = [("list", "tree"), ("addition", "multiplication")]
    assert [round(senses(a)[0].wup_similarity(senses(b)[0]), 2) for a, b in pairs] == [0.12, 0.29]


def test_without_wordnet_it_says_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setenv("NEXTRUNG_WORDNET_DIR", str(tmp_path))
    with pytest.raises(Refused, match="wordnet-base"):
        propose(["Name the engine"], "paper")
