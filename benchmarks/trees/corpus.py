"""Reference trees: published ones from ../shared/data/trees, and the model-written ones in written/."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from competency_tree.methods.results import Parents

PUBLISHED = Path(__file__).resolve().parents[3] / "shared" / "data" / "trees"
WRITTEN = Path(__file__).with_name("written")
PAPER = "paper"


@dataclass(frozen=True)
class Tree:
    texts: tuple[str, ...]
    parents: Parents

    def pick(self, nodes: Sequence[int]) -> "Tree":
        """These nodes in this order, each under its nearest ancestor among them."""
        place = {node: at for at, node in enumerate(nodes)}

        def parent(node: int) -> int | None:
            above = self.parents[node]
            return None if above is None else place[above] if above in place else parent(above)

        return Tree(tuple(self.texts[node] for node in nodes), tuple(parent(node) for node in nodes))

    def depth(self, node: int) -> int:
        above = self.parents[node]
        return 0 if above is None else 1 + self.depth(above)

    def subtree(self, node: int) -> list[int]:
        """The node and all below it, as an outline lists them."""
        return [node, *(below for child in self.children(node) for below in self.subtree(child))]

    def is_outline(self) -> bool:
        return [node for root in self.children(None) for node in self.subtree(root)] == list(
            range(len(self.texts))
        )

    def children(self, node: int | None) -> list[int]:
        return [child for child, parent in enumerate(self.parents) if parent == node]


def joined(trees: Sequence[Tree]) -> Tree:
    """A forest of the trees, one after the other."""
    texts: list[str] = []
    parents: list[int | None] = []
    for tree in trees:
        parents += [None if parent is None else parent + len(texts) for parent in tree.parents]
        texts += tree.texts
    return Tree(tuple(texts), tuple(parents))


def published(name: str) -> list[Tree]:
    lines = (PUBLISHED / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    trees = [json.loads(line)["nodes"] for line in lines]
    return [Tree(tuple(n["text"] for n in nodes), tuple(n["parent"] for n in nodes)) for nodes in trees]


def published_sources() -> dict[str, list[Tree]]:
    """Every published source but the paper's cases, which nothing may learn from."""
    names = sorted(path.stem for path in PUBLISHED.glob("*.jsonl"))
    if not names:
        raise SystemExit(f"The published trees are not in {PUBLISHED}.")
    return {name: published(name) for name in names if name != PAPER}


def written_sources() -> dict[str, list[Tree]]:
    return {path.stem: outlines(path) for path in sorted(WRITTEN.glob("*.txt"))}


def outlines(path: Path) -> list[Tree]:
    """Trees indented by one space a level. A line that is not indented starts a new one."""
    texts = [line for line in path.read_text(encoding="utf-8").splitlines() if line]
    parents: list[int | None] = []
    above: list[int] = []
    for node, line in enumerate(texts):
        del above[len(line) - len(line.lstrip()) :]
        parents.append(above[-1] if above else None)
        above.append(node)
    forest = Tree(tuple(line.strip() for line in texts), tuple(parents))
    return [forest.pick(forest.subtree(root)) for root in forest.children(None)]
