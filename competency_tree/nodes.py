"""A draft's tree, stored and sent to the editor: nodes in the list's order, named by lasting codes."""

from collections.abc import Sequence
from typing import TypedDict

from competency_tree.forests import lineage, top_down
from competency_tree.methods import Candidate


class Place(TypedDict):
    parent: str | None
    doubtful: bool
    alternatives: list[str | None]  # the next best parents


class Node(Place):
    code: str  # survives renaming and moving, so that people's records do
    text: str
    levels: list[int]
    pinned: bool  # the teacher chose or confirmed its parent
    bloom: int | None
    nouns: list[str]


class OfferedHeading(TypedDict):
    text: str
    children: list[str]


class Arrangement(TypedDict):
    """A candidate tree. It names nodes by code, so it still applies after edits."""

    label: str
    places: dict[str, Place]
    headings: list[OfferedHeading]


def new_node(code: str, text: str, parent: str | None = None, levels: Sequence[int] = (1,)) -> Node:
    return Node(
        code=code,
        text=text,
        parent=parent,
        levels=list(levels),
        pinned=False,
        doubtful=False,
        alternatives=[],
        bloom=None,
        nouns=[],
    )


def parents_of(nodes: Sequence[Node]) -> dict[str, str | None]:
    return {node["code"]: node["parent"] for node in nodes}


def reading_order(nodes: Sequence[Node]) -> list[Node]:
    """For generating again: in a list that reads as an outline, what was moved stands at its new place.

    Left where it was, it would pull the lines in between under its new parent too.
    """
    by_code = {node["code"]: node for node in nodes}
    outline = [by_code[code] for code, _ in top_down(parents_of(nodes))]
    moved: set[str | None] = set()
    for node in outline:
        if node["parent"] in moved or (node["pinned"] and node["parent"]):
            moved.add(node["code"])
    unmoved = [[node["code"] for node in order if node["code"] not in moved] for order in (nodes, outline)]
    return outline if unmoved[0] == unmoved[1] else list(nodes)


def pins_of(nodes: Sequence[Node]) -> dict[int, int | None]:
    position: dict[str | None, int] = {node["code"]: at for at, node in enumerate(nodes)}
    return {at: position.get(node["parent"]) for at, node in enumerate(nodes) if node["pinned"]}


def arrangement_of(candidate: Candidate, nodes: Sequence[Node]) -> Arrangement:
    def code(at: int | None) -> str | None:
        return None if at is None else nodes[at]["code"]

    places = {
        node["code"]: Place(
            parent=code(placement.parent),
            doubtful=placement.doubtful,
            alternatives=[code(parent) for parent, _ in placement.alternatives],
        )
        for node, placement in zip(nodes, candidate.placements, strict=True)
    }
    headings = [
        OfferedHeading(text=heading.text, children=[nodes[at]["code"] for at in heading.children])
        for heading in candidate.headings
    ]
    return Arrangement(label=candidate.label, places=places, headings=headings)


def arranged(nodes: Sequence[Node], arrangement: Arrangement) -> list[Node]:
    """The teacher's moves win, even those made since the arrangement was worked out."""
    places = arrangement["places"]
    free = {node["code"] for node in nodes if not node["pinned"] and node["code"] in places}
    parents = {node["code"]: None if node["code"] in free else node["parent"] for node in nodes}
    placed = []
    for node in nodes:
        code, node = node["code"], node.copy()
        if code in free:
            wanted = places[code]["parent"]
            fits = wanted is None or (wanted in parents and code not in lineage(parents, wanted))
            node["parent"] = parents[code] = wanted if fits else None
            node["doubtful"] = places[code]["doubtful"] or not fits
            node["alternatives"] = places[code]["alternatives"]
        placed.append(node)
    return placed
