"""Training examples: many cuts and restylings of each reference tree."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

from benchmarks.trees.corpus import Tree, joined
from competency_tree.methods.features import Features, Statement, features, statement
from competency_tree.methods.wording import parse
from core.language import embed_tokens

LONGEST = 40
FORESTS = 0.2


@dataclass(frozen=True)
class Example:
    tree: Tree
    features: Features


def read_all(trees: Sequence[Tree]) -> dict[str, Statement]:
    texts = sorted({text for tree in trees for text in tree.texts})
    return {s.text: s for s in map(statement, texts, parse(texts), embed_tokens(texts))}


def examples(trees: Sequence[Tree], known: Mapping[str, Statement], count: int) -> list[Example]:
    random = Random(0)
    made = []
    for _ in range(count):
        tree = cut_or_forest(trees, random)
        # The English model ignores case and all but ignores a full stop, so its vectors still hold.
        texts = _restyled(tree, random)
        statements = [replace(known[old], text=new) for old, new in zip(tree.texts, texts, strict=True)]
        made.append(Example(tree, features(statements)))
    return made


def cut_or_forest(trees: Sequence[Tree], random: Random) -> Tree:
    while True:
        tree = _forest(trees, random) if random.random() < FORESTS else _cut(random.choice(trees), random)
        if 4 <= len(tree.texts) <= LONGEST:
            return tree


def _cut(tree: Tree, random: Random) -> Tree:
    """A branch of the tree, perhaps without some of its branches, its lowest level or its middle level."""
    branches = [node for node in range(1, len(tree.texts)) if len(tree.subtree(node)) >= 5]
    if branches and random.random() < 0.22:
        tree = tree.pick(tree.subtree(random.choice(branches)))
    depths = [tree.depth(node) for node in range(len(tree.texts))]
    if max(depths) > 1 and random.random() < (0.3 if max(depths) > 2 else 0.1):
        level = random.choice([max(depths), max(depths), 1])
        tree = tree.pick([node for node, depth in enumerate(depths) if depth != level])
    dropped, bare = random.choice([0, 0, 0.15, 0.3, 0.45]), random.choice([0, 0, 0, 0.25])
    mixed = random.random() < 0.5

    def kept(node: int) -> list[int]:
        children = tree.children(node)
        if node and random.random() < bare:
            return [node]
        chosen = [child for child in children if random.random() >= dropped]
        if len(chosen) < 2 and random.random() < 0.85:
            chosen = sorted(random.sample(children, min(2, len(children))))
        if mixed:
            random.shuffle(chosen)
        return [node, *(below for child in chosen for below in kept(child))]

    return tree.pick(kept(0))


def _forest(trees: Sequence[Tree], random: Random) -> Tree:
    """Unrelated statements, a tree without its root, its leaves alone, or a stretch of a long list."""
    tree, kind = _cut(random.choice(trees), random), random.random()
    if kind < 0.07:
        loose = {
            random.choice(other.texts[1:]): None for other in random.choices(trees, k=random.randint(5, 20))
        }
        return Tree(tuple(loose), tuple(loose.values()))
    if kind < 0.5:
        return tree.pick(range(1, len(tree.texts)))
    if kind < 0.62:
        return tree.pick([node for node in range(len(tree.texts)) if not tree.children(node)])
    forest = joined([tree, *(_cut(other, random) for other in random.sample(trees, 2))])
    if kind < 0.72:
        return forest.pick(range(min(len(forest.texts), LONGEST)))
    start = random.randrange(len(tree.texts))
    above = [node for node in range(start) if start in forest.subtree(node)]
    return forest.pick([*above, *range(start, len(forest.texts))][: random.randint(20, LONGEST)])


def _restyled(tree: Tree, random: Random) -> list[str]:
    """Often takes away what case and punctuation tell of the levels, and sometimes adds to it."""
    style = random.random()
    if style < 0.5:
        return list(tree.texts)
    texts = [text.rstrip(".:;") for text in tree.texts]
    texts = [text.capitalize() if _is_title(text) else text[0].upper() + text[1:] for text in texts]
    if style < 0.8:
        ending, lower = random.choice(["", "."]), random.random() < 0.15
        return [(text.lower() if lower else text) + ending for text in texts]
    titled, stops = random.choice([0, 1, 1, 2]), random.choice(["leaves", "below titles", "none"])
    title = random.choice([str.title, str.title, str.title, str.upper])
    for node, text in enumerate(texts):
        if tree.depth(node) < titled and tree.children(node) and len(text.split()) < 8:
            texts[node] = title(text)
        elif stops == "below titles" or (stops == "leaves" and not tree.children(node)):
            texts[node] += "."
    return texts


def _is_title(text: str) -> bool:
    return all(word[0].isupper() for word in text.split() if len(word) > 4)
