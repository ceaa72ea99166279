"""What both readers share: from a file's rows to a tree, with the rows that cannot be part of it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from core.errors import Refused
from core.tables import Rejection
from lms.frameworks.outline import MAX_CODE_LENGTH, Node, Outline, check_count, fault_of


class Row(NamedTuple):
    number: int
    node: Node


@dataclass
class Reading:
    """`outline` holds the good rows."""

    outline: Outline
    rejected: list[Rejection] = field(default_factory=list)
    repeats: list[Rejection] = field(default_factory=list)
    flags: list[Rejection] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    encoding: str = ""


def assemble(head: Outline, rows: list[Row], *, id_column: str, parent_column: str) -> Reading:
    """Of rows with one ID the last stands, as in Moodle, unless it is its own parent."""
    check_count(len(rows))
    if len(head.ident) > MAX_CODE_LENGTH:
        raise Refused(f"The framework's ID is longer than the limit of {MAX_CODE_LENGTH} characters.")
    rejected, repeats = [], []
    standing: dict[str, Row] = {}
    for row in rows:
        code = row.node.code
        if fault := fault_of(row.node):
            rejected.append(Rejection(row.number, id_column, code[:MAX_CODE_LENGTH], fault))
        elif row.node.parent == code:
            rejected.append(Rejection(row.number, parent_column, code, "It is its own parent."))
        else:
            if earlier := standing.pop(code, None):
                reason = f"Row {row.number} has the same ID."
                if earlier.node == row.node:
                    repeats.append(Rejection(earlier.number, id_column, code, reason))
                else:  # two competences, of which one would be lost
                    rejected.append(
                        Rejection(earlier.number, id_column, code, f"{reason} Give each its own.")
                    )
            standing[code] = row

    whole = Outline(head.name, nodes=tuple(row.node for row in standing.values()))
    placed = {node.code: node for node, _ in whole.walk()}
    stray = {code: row for code, row in standing.items() if code not in placed}
    circling, numbers = _in_cycles(stray), {row.node.code: row.number for row in rows}
    for code, (number, node) in stray.items():
        if code in circling:
            reason = "Its parents form a cycle that leads back to it."
        elif node.parent in numbers:
            reason = (
                f"Its parent, in row {standing.get(node.parent, (numbers[node.parent],))[0]}, is rejected."
            )
        else:
            reason = "This parent is not in the file."
        rejected.append(Rejection(number, parent_column, (node.parent or "")[:MAX_CODE_LENGTH], reason))
    outline = Outline(head.name, head.description, tuple(placed.values()), head.ident)
    return Reading(outline, rejected, repeats)


def _in_cycles(rows: dict[str, Row]) -> set[str]:
    found: set[str] = set()
    reached_from: dict[str, str] = {}
    for start in rows:
        path, code = [], start
        while code in rows and code not in reached_from:
            reached_from[code] = start
            path.append(code)
            code = rows[code].node.parent or ""
        if code in path:
            found.update(path[path.index(code) :])
    return found
