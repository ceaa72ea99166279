"""Gradient descent on the network, with JAX."""

from collections.abc import Sequence

import jax
import jax.numpy as jnp
import numpy as np
import optax
from jax.flatten_util import ravel_pytree

from benchmarks.trees.examples import Example
from competency_tree.methods.network import ALIKE, HEADS, ROUNDS, Array, View, Weights, guesses

LINE, PAIR, MEANING = 32, 16, 6  # widths
BATCHES = {13: 18, 23: 10, 40: 5}  # padded length -> lists in a batch
IN_ORDER, ENGLISH, TOLD_ONE_ROOT = 0.5, 0.9, 0.65  # shares of the examples
MISLED = 0.18  # of the lists shown with positions: shuffled, to learn to tell
# So few trees are soon learned by heart, unless everything is blurred.
DECAY, SHAKE = 0.3, 0.15  # of the weights
VECTOR_JITTER, LINE_JITTER, PAIR_JITTER = 0.1, 0.45, 0.12
BLANKED = 0.17
OPTIMISER = optax.chain(optax.clip_by_global_norm(1), optax.scale_by_adam(b2=0.98))


def fresh_weights(example: Example, seed: int) -> Weights:
    seen = example.features
    shapes = {
        "meaning": (seen.vectors.shape[1], MEANING),
        "line": (seen.lines.shape[1] + seen.grammar.shape[1] + 2 * MEANING + 4 * ALIKE + 9, LINE),
        "line.out": (LINE, LINE),
        "pair": (seen.pairs.shape[2] + 2 * ALIKE + 7, PAIR),
        "pair.child": (LINE, PAIR),
        "pair.parent": (LINE, PAIR),
        "start": (PAIR, 1),
    }
    each_round = {
        "look": (PAIR, HEADS),
        "offer": (LINE, LINE),
        "line": (6 * LINE + 2 * PAIR + 7, 2 * LINE),
        "line.out": (2 * LINE, LINE),
        "pair": (2 * PAIR + 9 + ALIKE, 2 * PAIR),
        "pair.child": (LINE, 2 * PAIR),
        "pair.parent": (LINE, 2 * PAIR),
        "pair.out": (2 * PAIR, PAIR),
        "score": (PAIR, 3),
        "role": (LINE, 4),
    }
    shapes |= {f"round{step}.{name}": shape for step in range(ROUNDS) for name, shape in each_round.items()}
    random = np.random.default_rng(seed)
    weights = {}
    for name, (inputs, outputs) in shapes.items():
        spread = (0.3 if name.endswith("out") else 0.8) / inputs**0.5
        weights[name] = random.normal(0, spread, (inputs, outputs)).astype(np.float32)
        weights[f"{name}.bias"] = np.zeros(outputs, dtype=np.float32)
    return weights


def learn(weights: Weights, examples: Sequence[Example], steps: int, rate: float, seed: int) -> Weights:
    random = np.random.default_rng(seed)
    by_length: dict[int, list[Example]] = {}
    for example in examples:
        by_length.setdefault(min(n for n in BATCHES if n >= len(example.tree.texts)), []).append(example)
    lengths = list(by_length)
    shares = np.array([len(by_length[length]) / BATCHES[length] for length in lengths])
    names = sorted(weights)  # the order in which JAX flattens
    ends = np.cumsum([weights[name].size for name in names])

    def unflattened(flat: np.ndarray) -> Weights:
        return {
            name: part.reshape(weights[name].shape)
            for name, part in zip(names, np.split(flat, ends[:-1]), strict=True)
        }

    flat = np.concatenate([weights[name].ravel() for name in names])
    state = OPTIMISER.init(flat)
    for done in range(steps):
        length = random.choice(lengths, p=shares / shares.sum())
        chosen = random.integers(len(by_length[length]), size=BATCHES[length])
        views, answers, misled = _batch([by_length[length][i] for i in chosen], length, random)
        now = rate * min((done + 1) / 50, 1 - done / steps)
        # The gradient is taken at randomly shaken weights, which does the work of dropout.
        shaken = unflattened(np.asarray(flat) * (1 + SHAKE * random.standard_normal(len(flat), np.float32)))
        flat, state = _step(flat, state, shaken, views, answers, misled, np.float32(now))
    return unflattened(np.asarray(flat))


def _batch(
    examples: list[Example], length: int, random: np.random.Generator
) -> tuple[View, np.ndarray, np.ndarray]:
    count, first = len(examples), examples[0].features
    lines, grammar, vectors = (
        np.zeros((count, length, part.shape[1]), np.float32)
        for part in (first.lines, first.grammar, first.vectors)
    )
    pairs = np.zeros((count, length, length, first.pairs.shape[2]), np.float32)
    answers = np.zeros((count, length, length), np.float32)

    def sometimes(share: float, *shape: int) -> np.ndarray:
        return (random.random((count, *shape)) < share).astype(np.float32)

    in_order = sometimes(IN_ORDER)
    misled = in_order * sometimes(MISLED)
    for row, example in enumerate(examples):
        seen, parents = example.features, example.tree.parents
        size = len(parents)
        at = random.permutation(size) if misled[row] else np.arange(size)
        lines[row, at], grammar[row, at], vectors[row, at] = seen.lines, seen.grammar, seen.vectors
        pairs[row, at[:, None], at] = seen.pairs
        answers[row, at, at[[node if up is None else up for node, up in enumerate(parents)]]] = 1

    def jittered(values: np.ndarray, spread: float) -> np.ndarray:
        return values + spread * random.standard_normal(values.shape, np.float32)

    # One draw serves the whole batch, since pairs are many.
    pairs += jittered(0 * pairs[0], PAIR_JITTER) * (1 - np.eye(length, dtype=np.float32))[..., None]
    # Blanking a feature for a whole list stops the network from leaning on any one author's habit.
    view = View(
        lines=jittered(lines, LINE_JITTER) * sometimes(1 - BLANKED, 1, lines.shape[2]),
        grammar=jittered(grammar, LINE_JITTER) * sometimes(1 - 2 * BLANKED, 1, grammar.shape[2]),
        vectors=jittered(vectors, VECTOR_JITTER),
        pairs=pairs * sometimes(1 - BLANKED / 2, 1, 1, pairs.shape[3]),
        present=answers.sum(axis=2),
        bias=np.zeros(count, np.float32),
        in_order=in_order,
        one_root=sometimes(TOLD_ONE_ROOT) * (answers.trace(axis1=1, axis2=2) == 1),
        english=sometimes(ENGLISH),
    )
    return view, answers, misled


def _loss(weights: Weights, view: View, answer: Array, misled: Array) -> Array:
    """Parents are the aim. Siblings and roles are asked too, since they teach more from each list."""
    count = view.present.sum()
    both = view.present[:, None] * view.present[None]
    parent = answer * (1 - jnp.eye(len(answer)))
    whole = [jnp.full(len(answer), fact) for fact in (answer.trace() > 1, misled == 0)]
    roles = jnp.stack([parent.any(axis=0), (parent @ parent).any(axis=0), *whole], axis=1)
    levels = [answer.diagonal()]
    for _ in range(4):
        levels.append(parent @ levels[-1])
    kinship = jnp.stack([parent @ parent.T, jnp.array(levels).T @ jnp.array(levels)], axis=2)
    total = 0
    for step, guess in enumerate(guesses(weights, view)):
        kin = optax.sigmoid_binary_cross_entropy(guess.kinship, kinship).sum(axis=2) * both
        role = view.present @ optax.sigmoid_binary_cross_entropy(guess.roles, roles)
        structure = -(guess.parents * answer).sum() + kin.sum() / count + 0.5 * role[:3].sum()
        loss = (1 - misled) * structure + 0.5 * view.in_order * role[3]
        total += loss / count * (1 if step == ROUNDS - 1 else 0.3)
    return total


@jax.jit
def _step(
    flat: Array, state: Array, shaken: Weights, views: View, answers: Array, misled: Array, rate: Array
) -> tuple[Array, Array]:
    gradient = jax.grad(lambda net: jax.vmap(_loss, (None, 0, 0, 0))(net, views, answers, misled).sum() / 16)(
        shaken
    )
    change, state = OPTIMISER.update(ravel_pytree(gradient)[0], state)
    return flat - rate * (change + DECAY * flat), state
