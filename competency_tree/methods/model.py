"""The learned part of the default method: a few networks that vote, and the judge of a list's order."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from scipy.special import expit

from competency_tree.methods.features import Features
from competency_tree.methods.network import IMPOSSIBLE, View, Weights, guesses
from competency_tree.methods.pinning import pin_matrix
from competency_tree.methods.results import Pins

WEIGHTS = Path(__file__).with_name("weights.npz")


@dataclass(frozen=True)
class Reading:
    """What is assumed about a list."""

    in_order: bool
    one_root: bool


@dataclass(frozen=True)
class Belief:
    chances: np.ndarray  # child, parent; the diagonal is the chance of being a root
    forest: float  # log odds of several roots, if the reading allows them
    in_order: float  # log odds that the order follows the tree, if the reading shows the positions


@dataclass(frozen=True)
class Model:
    networks: Sequence[Weights]
    order: np.ndarray  # a coefficient for each of order_signs, then the intercept

    def believe(self, seen: Features, reading: Reading, pins: Pins) -> Belief:
        size = len(seen.lines)
        pinned = pin_matrix(size, pins)
        # Weaker than the order, which a pin may contradict.
        bias = IMPOSSIBLE / 4 * (pinned.sum(axis=1, keepdims=True) - pinned)
        flags = np.array([reading.in_order, reading.one_root, seen.english], dtype=np.float32)
        view = View(
            seen.lines, seen.grammar, seen.vectors, seen.pairs, np.ones(size, np.float32), bias, *flags
        )
        answers = [guesses(network, view)[-1] for network in self.networks]
        chances = np.mean([np.exp(answer.parents) for answer in answers], axis=0)
        if pins and not reading.in_order:
            # A pinned child says nothing of where its parent belongs, yet the networks would promote it.
            adopters = [node for node in set(pins.values()) if node is not None and node not in pins]
            chances[adopters] = self.believe(seen, reading, {}).chances[adopters]
        return Belief(
            chances=chances,
            forest=float(np.mean([answer.roles[:, 2] for answer in answers])),
            in_order=float(np.mean([answer.roles[:, 3] for answer in answers])),
        )

    def chance_of_order(self, signs: np.ndarray) -> float:
        return float(expit(self.order @ np.append(signs, 1)))

    def save(self, path: Path) -> None:
        arrays = {
            name: np.array([net[name] for net in self.networks], np.float16) for name in self.networks[0]
        }
        np.savez_compressed(path, allow_pickle=False, order=self.order, **arrays)


@cache
def load_model(path: Path = WEIGHTS) -> Model:
    with np.load(path) as file:
        arrays = {name: file[name].astype(np.float32) for name in file}
    order = arrays.pop("order")
    return Model([dict(zip(arrays, net, strict=True)) for net in zip(*arrays.values(), strict=True)], order)
