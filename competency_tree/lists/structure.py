"""The tree that a list's headings, numbering and indentation give, where they really give one."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from competency_tree.forests import is_forest
from competency_tree.lists.lines import Line
from competency_tree.lists.markers import Marked, Path
from competency_tree.methods import Parents

NESTED_SHARE = 1 / 4  # of the lines; fewer indented ones are slips of the hand


@dataclass(frozen=True)
class _Item:
    heading: int
    indent: int
    style: str
    path: Path


def given_parents(lines: Sequence[Line], marks: Sequence[Marked]) -> Parents | None:
    indented = any(line.sublevel for line in lines) or _indentation_counts([line.indent for line in lines])
    items = [
        _Item(line.heading or mark.heading, line.indent * indented, mark.style, mark.path)
        for line, mark in zip(lines, marks, strict=True)
    ]
    by_number = _by_number(items)
    parents = _nest(items, by_style=True)
    if by_number:
        # Numbers hold wherever a line stands, even in a shuffled list.
        parents = [by_number.get(at, parent) for at, parent in enumerate(parents)]
        if not is_forest(dict(enumerate(parents))):
            parents = [by_number.get(at) for at in range(len(items))]
        return tuple(parents)
    if not _styles_count(parents, marks):
        parents = _nest(items, by_style=False)
    # A title over a plain list says nothing of the statements under it.
    if len(set(parents) - {None}) < (1 if indented else 2):
        return None
    return tuple(parents)


def _indentation_counts(indents: list[int]) -> bool:
    """Stray spaces are few, or narrow, or return to a depth that no earlier line had."""
    margin = min(indents)
    deeper = [indent - margin for indent in indents if indent > margin]
    if indents[0] > margin or len(deeper) < len(indents) * (0.6 if 1 in deeper else NESTED_SHARE):
        return False
    open_depths, strays = [margin], 0
    for indent in indents:
        went_back = indent < open_depths[-1]
        open_depths = [depth for depth in open_depths if depth <= indent]
        if indent > open_depths[-1]:
            strays += went_back
            open_depths.append(indent)
    return strays <= len(indents) / 10


def _by_number(items: list[_Item]) -> dict[int, int]:
    """2.1 stands under the last 2 before it, or else under the first 2 after it."""
    owners = {item.path: at for at, item in reversed(list(enumerate(items))) if item.path}
    parents = {}
    for at, item in enumerate(items):
        owners[item.path] = at
        for length in range(len(item.path) - 1, 0, -1):
            if item.path[:length] in owners:
                parents[at] = owners[item.path[:length]]
                break
    return parents


def _nest(items: list[_Item], *, by_style: bool) -> list[int | None]:
    parents: list[int | None] = []
    trail: list[int] = []
    for at, item in enumerate(items):
        keep = next(
            (depth for depth, up in enumerate(trail) if not _holds(items[up], item, by_style)), len(trail)
        )
        del trail[keep:]
        parents.append(trail[-1] if trail else None)
        trail.append(at)
    return parents


def _holds(upper: _Item, item: _Item, by_style: bool) -> bool:
    """Whether a line that is still open goes on past this later one."""
    if upper.heading or item.heading:
        return bool(upper.heading) and (not item.heading or upper.heading < item.heading)
    if upper.indent != item.indent:
        return upper.indent < item.indent
    if upper.path and item.path:
        return len(upper.path) < len(item.path) and item.path[: len(upper.path)] == upper.path
    return by_style and bool(item.style) and upper.style != item.style


def _styles_count(parents: list[int | None], marks: Sequence[Marked]) -> bool:
    """A change of marker is a change of level only if siblings share theirs and count up in order."""
    families = defaultdict(list)
    for parent, mark in zip(parents, marks, strict=True):
        families[parent].append(mark)
    if len(families) < 3 or all(
        len(family) == 1 for parent, family in families.items() if parent is not None
    ):
        return False
    in_order = all(
        first.style == second.style and (not first.count or second.count == first.count + 1)
        for family in families.values()
        for first, second in pairwise(family)
    )
    # Numbers may run on from one group to the next, but a lone “7.” among bullets starts nothing.
    return in_order and all(len(family) > 1 or family[0].count <= 1 for family in families.values())
