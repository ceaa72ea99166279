"""Candidate trees side by side."""

from collections.abc import Sequence
from dataclasses import dataclass

from competency_tree.forests import lineage, top_down
from competency_tree.nodes import Arrangement, Node, arranged, parents_of

WHOLE_UP_TO = 60  # statements; a larger tree is cut down to its differences
MOST_ROWS = 120


@dataclass(frozen=True)
class Row:
    text: str
    depth: int
    differs: bool


@dataclass(frozen=True)
class Preview:
    label: str
    rows: list[Row]
    left_out: int
    differences: int  # statements whose parent is not the one in the present tree
    roots: int
    depth: int


def previews(nodes: Sequence[Node], candidates: Sequence[Arrangement]) -> list[Preview]:
    present = parents_of(nodes)
    texts = {node["code"]: node["text"] for node in nodes}
    shown = []
    for candidate in candidates:
        parents = parents_of(arranged(nodes, candidate))
        outline = list(top_down(parents))
        moved = [code for code, _ in outline if parents[code] != present[code]]
        wanted = {up for code in moved[:MOST_ROWS] for up in lineage(parents, code)}
        whole = len(nodes) <= WHOLE_UP_TO or not moved
        rows = [
            Row(texts[code], depth, parents[code] != present[code])
            for code, depth in outline
            if whole or code in wanted
        ][:MOST_ROWS]
        depths = [depth for _, depth in outline]
        shown.append(
            Preview(
                candidate["label"], rows, len(nodes) - len(rows), len(moved), depths.count(0), max(depths) + 1
            )
        )
    return shown
