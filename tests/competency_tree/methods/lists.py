"""Lists for the tests. None of them is in the training data."""

from hypothesis import strategies as st

from competency_tree.methods.wordnet import wordnet_folder
from core.errors import Refused
from tests.needs import need

BEES = [
    "Keep honey bees",
    "Look after a hive through the year",
    "Inspect the hive in spring",
    "Feed the hive in autumn",
    "Insulate the hive for winter",
    "Control diseases of bees",
    "Recognise foulbrood disease",
    "Treat bees against varroa mites",
    "Harvest honey",
    "Extract honey from the combs",
    "Filter and bottle honey",
]
BEE_PARENTS = (None, 0, 1, 1, 1, 0, 5, 5, 0, 8, 8)

ODD = ["", " ", "42", "?!", "Safety", "Not", "Писать отчёты", "理解函数", "كتابة التقارير", "🐝", "a" * 2000]
statements = st.lists(st.sampled_from(BEES + ODD) | st.text(max_size=30), min_size=1, max_size=14)


@st.composite
def forests(draw, size):
    order = draw(st.permutations(range(size)))
    parents = {node: draw(st.sampled_from([None, *order[:at]])) for at, node in enumerate(order)}
    return tuple(parents[node] for node in range(size))


@st.composite
def pins(draw, size):
    return {node: parent for node, parent in enumerate(draw(forests(size))) if draw(st.integers(0, 3)) == 3}


def is_forest(parents):
    nodes = range(len(parents))
    for _ in parents:
        nodes = {parents[node] for node in nodes} - {None}
    return not nodes


def need_wordnet():
    try:
        wordnet_folder()
    except Refused:
        need(False, "WordNet (wordnet-base)")
