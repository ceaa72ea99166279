"""A tree as SVG, growing from left to right. Its text stays text, to be searched and edited."""

import textwrap
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, tostring

from competency_tree.forests import top_down
from competency_tree.nodes import Node, parents_of
from core.tables.cells import tidy

BOX_WIDTH, PADDING, LINE_HEIGHT = 260, 10, 18
GAP_ACROSS, GAP_DOWN, MARGIN = 44, 10, 16
CHARACTERS_A_LINE = 33
INK, EDGE, BRANCH_FILL = "#18211f", "#7f8c89", "#e0f1ee"


def draw(name: str, nodes: Sequence[Node]) -> bytes:
    parents = parents_of(nodes)
    outline = list(top_down(parents))
    lines = {node["code"]: _wrap(node["text"]) for node in nodes}
    heights = {code: len(wrapped) * LINE_HEIGHT + 2 * PADDING for code, wrapped in lines.items()}
    middles, bottom = _middles(outline, parents, heights)
    lefts = {code: MARGIN + depth * (BOX_WIDTH + GAP_ACROSS) for code, depth in outline}
    width, height = max(lefts.values()) + BOX_WIDTH + MARGIN, bottom + MARGIN
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {width} {height}")
    svg.attrib |= {"width": str(width), "height": str(height), "font-family": "sans-serif", "font-size": "13"}
    SubElement(svg, "title").text = tidy(name)
    _add(svg, "rect", width=width, height=height, fill="white")
    branches = set(parents.values())
    for code, _ in outline:
        left, top = lefts[code], middles[code] - heights[code] // 2
        if (parent := parents[code]) is not None:
            elbow = f"M{left - GAP_ACROSS} {middles[parent]}h{GAP_ACROSS // 2}V{middles[code]}H{left}"
            _add(svg, "path", d=elbow, fill="none", stroke=EDGE)
        fill = BRANCH_FILL if code in branches else "white"
        _add(svg, "rect", x=left, y=top, width=BOX_WIDTH, height=heights[code], rx=8, fill=fill, stroke=EDGE)
        text = _add(svg, "text", fill=INK)
        for number, line in enumerate(lines[code], 1):
            baseline = top + PADDING + number * LINE_HEIGHT - 5
            _add(text, "tspan", x=left + PADDING, y=baseline).text = f"{line} "
    return tostring(svg, encoding="utf-8", xml_declaration=True)


def _middles(
    outline: list[tuple[str, int]], parents: dict[str, str | None], heights: dict[str, int]
) -> tuple[dict[str, int], int]:
    """Each subtree gets a band of its own, with its root in the middle. Also returns where the last ends."""
    children_need: defaultdict[str | None, int] = defaultdict(int)
    bands = {}
    for code, _ in reversed(outline):
        bands[code] = max(heights[code] + GAP_DOWN, children_need[code])
        children_need[parents[code]] += bands[code]
    free_from: dict[str | None, int] = {None: MARGIN}
    middles = {}
    for code, _ in outline:
        top = free_from[parents[code]]
        free_from[parents[code]] += bands[code]
        free_from[code] = top + (bands[code] - children_need[code]) // 2
        middles[code] = top + bands[code] // 2
    return middles, free_from[None]


def _wrap(text: str) -> list[str]:
    room = CHARACTERS_A_LINE
    if any(unicodedata.east_asian_width(letter) == "W" for letter in text):
        room //= 2
    elif text.isupper():
        room = room * 3 // 4
    return textwrap.wrap(tidy(text), room)


def _add(parent: Element, tag: str, **attributes: str | int) -> Element:
    return SubElement(parent, tag, {name: str(value) for name, value in attributes.items()})
