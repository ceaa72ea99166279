"""Accuracy, Robinson-Foulds distance and moves, for both methods and the first-line guess."""

from collections.abc import Callable, Mapping, Sequence
from importlib.util import find_spec
from random import Random

import numpy as np

from benchmarks.trees.corpus import PAPER, Tree, joined, published, published_sources
from benchmarks.trees.measures import accuracy, moves, robinson_foulds
from competency_tree.methods import Candidate, Parents, propose
from competency_tree.methods.best import candidates
from competency_tree.methods.features import Statement
from competency_tree.methods.model import Model

Guesser = Callable[[Sequence[str]], Parents]
BASELINES: dict[str, Guesser] = {
    "paper": lambda texts: propose(texts, "paper").candidates[0].parents,
    "first line": lambda texts: (None, *[0] * (len(texts) - 1)),
}


def papers_cases() -> None:
    trees = published(PAPER)
    guessers = {"best": lambda texts: propose(texts).candidates[0].parents} | BASELINES
    _table("The paper's six cases", {name: _scores(guess, trees) for name, guess in guessers.items()})
    print("best, case by case:", *(f"{_scores(guessers['best'], [tree])[0]:.0%}" for tree in trees))


def sources_left_out() -> None:
    if not find_spec("optax"):
        print("\nSources left out of training: skipped, since it trains models. Run: pip install jax optax")
        return
    from benchmarks.trees.train import Trainer

    trainer, sources = Trainer(), published_sources()
    models = {name: trainer.model([other for other in sources if other != name]) for name in sources}
    report_left_out(sources, models, trainer.known)


def report_left_out(
    sources: Mapping[str, list[Tree]], models: Mapping[str, Model], known: Mapping[str, Statement]
) -> None:
    """`models` holds, for each source, a model that has not seen it."""

    def offered(source: str, texts: Sequence[str]) -> list[Candidate]:
        return candidates([known[text] for text in texts], models[source], {})

    random = Random(0)
    mixed = {name: [_shuffled(tree, random) for tree in trees] for name, trees in sources.items()}
    for title, lists in (("Sources left out of training", sources), ("The same, shuffled", mixed)):
        found = {name: [(offered(name, tree.texts), tree) for tree in lists[name]] for name in lists}
        scores = {
            name: np.mean([_measures(offers[0].parents, tree) for offers, tree in pairs], axis=0)
            for name, pairs in found.items()
        }
        rows = {"best": np.mean(list(scores.values()), axis=0)}
        for method, guess in BASELINES.items():
            rows[method] = np.mean([_scores(guess, trees) for trees in lists.values()], axis=0)
        _table(title, rows)
        print("best, by source:", ", ".join(f"{name} {score[0]:.0%}" for name, score in scores.items()))
        _report_doubts([pair for pairs in found.values() for pair in pairs])

    forests = {name: joined(trees) for name, trees in sources.items()}
    shares = [accuracy(offered(name, one.texts)[0].parents, one.parents) for name, one in forests.items()]
    print(f"\nEach source as one long list: best {np.mean(shares):.1%}")


def _report_doubts(found: list[tuple[list[Candidate], Tree]]) -> None:
    placed = [pair for offers, tree in found for pair in zip(offers[0].placements, tree.parents, strict=True)]
    right = np.array([placement.parent == parent for placement, parent in placed])
    doubtful = np.array([placement.doubtful for placement, _ in placed])
    at_hand = np.array([parent in dict(placement.alternatives) for placement, parent in placed])
    print(
        f"marked doubtful: {doubtful.mean():.0%}; right when marked: {right[doubtful].mean():.0%}, "
        f"when not: {right[~doubtful].mean():.0%}; errors with the right parent among the next best: "
        f"{at_hand[~right].mean():.0%}"
    )


def _shuffled(tree: Tree, random: Random) -> Tree:
    return tree.pick(random.sample(range(len(tree.texts)), len(tree.texts)))


def _measures(found: Parents, tree: Tree) -> list[float]:
    return [measure(found, tree.parents) for measure in (accuracy, robinson_foulds, moves)]


def _scores(guess: Guesser, trees: Sequence[Tree]) -> np.ndarray:
    return np.mean([_measures(guess(tree.texts), tree) for tree in trees], axis=0)


def _table(title: str, rows: Mapping[str, np.ndarray]) -> None:
    print(f"\n{title}\n{'':12}{'accuracy':>9}{'RF':>7}{'moves':>7}")
    for name, (share, distance, count) in rows.items():
        print(f"{name:12}{share:9.1%}{distance:7.2f}{count:7.1f}", flush=True)
