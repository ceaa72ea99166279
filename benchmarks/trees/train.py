"""Rebuilds the shipped weights: python -m benchmarks.trees.train"""

from collections.abc import Mapping, Sequence
from random import Random

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.trees.corpus import Tree, joined, published_sources, written_sources
from benchmarks.trees.examples import Example, cut_or_forest, examples, read_all
from benchmarks.trees.learning import fresh_weights, learn
from competency_tree.methods.features import Statement
from competency_tree.methods.model import WEIGHTS, Model
from competency_tree.methods.network import Weights
from competency_tree.methods.readings import impression

NETWORKS = 2
PER_WRITTEN_STATEMENT, PER_PUBLISHED_SOURCE = 2, 1000  # examples
FIRST_STEPS, FIRST_RATE = 2400, 7e-3
SECOND_STEPS, SECOND_RATE = 700, 3e-3
ORDER_EXAMPLES = 100  # lists from each published source, in order and out of it


class Trainer:
    """Learns from the written trees once, then from any choice of the published sources."""

    def __init__(self) -> None:
        written, published = written_sources(), published_sources()
        self.known = read_all([tree for trees in (written | published).values() for tree in trees])
        self.written = [
            example
            for trees in written.values()
            for example in examples(trees, self.known, PER_WRITTEN_STATEMENT * len(joined(trees).texts))
        ]
        self.published = {
            name: examples(trees, self.known, PER_PUBLISHED_SOURCE) for name, trees in published.items()
        }
        self.first = [first_stage(self.written, seed) for seed in range(NETWORKS)]
        # These networks have seen no published tree, so the signs are as noisy as on a user's list.
        self.signs = {
            name: order_examples(trees, self.known, self.first) for name, trees in published.items()
        }

    def model(self, sources: Sequence[str]) -> Model:
        mixed = self.written + [example for name in sources for example in self.published[name]]
        networks = [learn(net, mixed, SECOND_STEPS, SECOND_RATE, seed) for seed, net in enumerate(self.first)]
        return Model(networks, order_judge([pair for name in sources for pair in self.signs[name]]))


def first_stage(written: Sequence[Example], seed: int) -> Weights:
    return learn(fresh_weights(written[0], seed), written, FIRST_STEPS, FIRST_RATE, seed)


def order_examples(
    trees: Sequence[Tree], known: Mapping[str, Statement], networks: Sequence[Weights]
) -> list[tuple[np.ndarray, bool]]:
    random, model = Random(0), Model(networks, np.empty(0))
    made = []
    for _ in range(ORDER_EXAMPLES):
        tree = cut_or_forest(trees, random)
        nodes = list(range(len(tree.texts)))
        by_text = sorted(nodes, key=lambda node: tree.texts[node].casefold())
        others = [random.sample(nodes, len(nodes)), by_text, sorted(nodes, key=tree.depth)]
        for listed in (tree, tree.pick(random.choices(others, weights=[8, 1, 1])[0])):
            signs = impression([known[text] for text in listed.texts], model).signs
            made.append((signs, listed.is_outline()))
    return made


def order_judge(pairs: Sequence[tuple[np.ndarray, bool]]) -> np.ndarray:
    fit = LogisticRegression(C=0.3, max_iter=1000).fit(*zip(*pairs, strict=True))
    return np.append(fit.coef_[0], fit.intercept_)


if __name__ == "__main__":
    trainer = Trainer()
    trainer.model(list(trainer.published)).save(WEIGHTS)
