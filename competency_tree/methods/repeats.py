"""A statement that is given twice belongs beside its copy, or under another heading, but never below it."""

from collections.abc import Sequence

from competency_tree.forests import lineage
from competency_tree.methods.arranging import Choice
from competency_tree.methods.features import Statement
from competency_tree.methods.model import Model
from competency_tree.methods.readings import Arrangements, arrangements
from competency_tree.methods.results import Parents, Pins


def arrangements_with_repeats(statements: Sequence[Statement], model: Model, pins: Pins) -> Arrangements:
    """A line that repeats the one above is hidden from the network, and goes where that one goes."""
    pinned = {*pins, *pins.values()}
    shown: list[int] = []
    rows = []  # for each statement, its place among those shown
    for node, one in enumerate(statements):
        if not node or one.key != statements[node - 1].key or pinned & {node, node - 1}:
            shown.append(node)
        rows.append(len(shown) - 1)
    if len(shown) == 1:
        yield "since the lines are all the same", [Choice(None, {None: 1})] * len(statements)
        return

    def original(row: int | None) -> int | None:
        return None if row is None else shown[row]

    kept = {rows[child]: None if parent is None else rows[parent] for child, parent in pins.items()}
    for how, found in arrangements([statements[node] for node in shown], model, kept):
        choices = [
            Choice(original(one.parent), {original(row): chance for row, chance in one.chances.items()})
            for one in found
        ]
        yield how, [choices[row] for row in rows]


def without_nested_repeats(parents: Parents, statements: Sequence[Statement], pins: Pins) -> Parents:
    """A statement that stands below a copy of itself rises to stand beside that copy, unless pinned."""
    keys, moved = [one.key for one in statements], list(parents)
    for node in sorted(range(len(parents)), key=lambda node: len(list(lineage(parents, node)))):
        copies = [up for up in lineage(moved, moved[node]) if keys[up] == keys[node]]
        if copies and node not in pins:
            moved[node] = moved[copies[-1]]
    return tuple(moved)
