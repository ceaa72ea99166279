"""A competence tree as plain values."""

import uuid
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from core.errors import Refused
from core.tables.cells import tidy

MAX_NODES = 50_000
MAX_DEPTH = 100
MAX_CODE_LENGTH = 255
MAX_NAME_LENGTH = 300
MAX_TEXT_LENGTH = 20_000


@dataclass(frozen=True, slots=True)
class Node:
    code: str  # stays the same when the node is reworded or moved
    text: str
    description: str = ""
    parent: str | None = None  # a code
    levels: tuple[int, ...] = ()  # none given: those that it has already, or a single one
    ident: str = ""  # its UUID, if it came from a CASE file


@dataclass(frozen=True)
class Outline:
    """Siblings stand in the order of `nodes`; a child may come before its parent."""

    name: str
    description: str = ""
    nodes: tuple[Node, ...] = ()
    ident: str = ""  # how files name the framework

    @cached_property
    def children(self) -> dict[str | None, list[Node]]:
        """By the parent's code; the top nodes are under None."""
        found = defaultdict(list)
        for node in self.nodes:
            found[node.parent].append(node)
        return dict(found)

    def walk(self) -> Iterator[tuple[Node, int]]:
        """Each node with its depth from 0, in reading order."""
        waiting = [(node, 0) for node in reversed(self.children.get(None, []))]
        while waiting:
            node, depth = waiting.pop()
            yield node, depth
            waiting += [(child, depth + 1) for child in reversed(self.children.get(node.code, []))]

    def tidied(self) -> "Outline":
        """In reading order, without stray space. Raises `Refused` unless it is a tree within the limits."""
        self._check()
        nodes = (
            replace(node, text=one_line(node.text), description=paragraphs(node.description))
            for node, _ in self.walk()
        )
        return Outline(one_line(self.name), paragraphs(self.description), tuple(nodes), self.ident)

    def _check(self) -> None:
        if not 0 < len(one_line(self.name)) <= MAX_NAME_LENGTH:
            raise Refused(f"A framework needs a name of at most {MAX_NAME_LENGTH} characters.")
        if not self.nodes:
            raise Refused("A framework needs at least one competence.")
        check_count(len(self.nodes))
        uses = Counter(node.code for node in self.nodes)
        for node in self.nodes:
            if fault := fault_of(node):
                raise Refused(f"“{node.code[:80]}”: {fault}")
            if uses[node.code] > 1:
                raise Refused(f"Several competences have the code “{node.code}”.")
        depths = {node.code: depth for node, depth in self.walk()}
        if stray := next((node for node in self.nodes if node.code not in depths), None):
            raise Refused(f"The parents of “{stray.code}” do not lead to the top of the tree.")
        if max(depths.values()) >= MAX_DEPTH:
            raise Refused(f"The tree is deeper than the limit of {MAX_DEPTH} levels.")


def fault_of(node: Node) -> str:
    """Why this node cannot be stored, whatever the others are."""
    if not node.code:
        return "This competence has no ID."
    if len(node.code) > MAX_CODE_LENGTH:
        return f"The ID is longer than the limit of {MAX_CODE_LENGTH} characters."
    if not one_line(node.text):
        return "This competence has no name or statement."
    if max(len(node.text), len(node.description)) > MAX_TEXT_LENGTH:
        return f"The statement or description is longer than the limit of {MAX_TEXT_LENGTH:,} characters."
    return ""


def check_count(count: int) -> None:
    if count > MAX_NODES:
        raise Refused(f"The framework has more than the limit of {MAX_NODES:,} competences.")


def one_line(text: str) -> str:
    return tidy(" ".join(tidy(" ".join(text.split())).split()))


def paragraphs(text: str) -> str:
    return "\n".join(filter(None, map(one_line, text.splitlines())))


def as_uuid(ident: str) -> str:
    """The identifier itself if it is a UUID, or else one that it always gives."""
    try:
        return str(uuid.UUID(ident))
    except ValueError:
        return str(uuid.uuid5(uuid.NAMESPACE_URL, f"nextrung:{ident}"))
