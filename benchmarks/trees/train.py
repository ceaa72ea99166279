"""Rebuilds the shipped weights: python -m benchmarks.trees.train"""

from collections.abc import Mapping, Sequence
from random import Random

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.trees.corpus import Tree, published_sources, written_sources
from benchmarks.trees.examples import Example, cut_or_forest, examples, read_all
from benchmarks.trees.learning import fresh_weights, learn
from competency_tree.methods.best import impression
from competency_tree.methods.features import Statement
from competency_tree.methods.model import WEIGHTS, Model
from competency_tree.methods.network import Weights

NETWORKS = 3
PER_WRITTEN_TREE, PER_PUBLISHED_SOURCE = 40, 500  # examples
FIRST_STEPS, FIRST_RATE = 1500, 5e-3
SECOND_STEPS, SECOND_RATE = 500, 3e-3
ORDER_EXAMPLES = 50  # for each published source, in order and out of it


class Trainer:
    """Learns from the written trees once, then from any choice of the published sources."""

    def __init__(self) -> None:
        written, published = written_sources(), published_sources()
        self.known = read_all([tree for trees in (written | published).values() for tree in trees])
        self.written = [
            example
            for trees in written.values()
            for example in examples(trees, self.known, PER_WRITTEN_TREE * len(trees))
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
        mixed = self.written[::2] + [example for name in sources for example in self.published[name]]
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
        shuffled = random.sample(nodes, len(nodes))
        other = random.choices(
            [
                shuffled,
                sorted(nodes, key=lambda node: tree.texts[node].casefold()),
                sorted(nodes, key=tree.depth),
            ],
            weights=[8, 1, 1],
        )[0]
        for order in (nodes, other):
            signs = impression([known[tree.texts[node]] for node in order], model).signs
            made.append((signs, tree.pick(order).is_outline()))
    return made


def order_judge(pairs: Sequence[tuple[np.ndarray, bool]]) -> np.ndarray:
    signs, in_order = zip(*pairs, strict=True)
    # Most lists that people paste are in order.
    fit = LogisticRegression(class_weight={True: 2, False: 1}, max_iter=1000).fit(signs, in_order)
    return np.append(fit.coef_[0], fit.intercept_)


if __name__ == "__main__":
    trainer = Trainer()
    if not trainer.published:
        raise SystemExit("The published trees are not in ../shared/data/trees.")
    trainer.model(list(trainer.published)).save(WEIGHTS)
