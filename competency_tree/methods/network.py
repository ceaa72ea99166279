"""A small network that gives each statement a probability for each possible parent.

It works in rounds. Each round guesses the parents, then lets statements and pairs look at what the guess
implies (who would be siblings, what a heading would cover, where the line above went) and guesses again.

The code runs on NumPy. Training passes JAX's arrays through the same code to get gradients.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

Array = Any  # NumPy's or JAX's
Weights = Mapping[str, Array]

ROUNDS = 3
HEADS = 4
IMPOSSIBLE = -1e4
ALIKE = 6  # the first pair features, on which a statement is compared with a parent's other children


class View(NamedTuple):
    """A list, and what to assume about it."""

    lines: Array
    grammar: Array
    vectors: Array
    pairs: Array
    present: Array  # 0 for the rows that pad a training batch
    bias: Array  # added to the score of each child and parent; this is how pins get in
    in_order: Array  # 1: every statement follows its parent, as in an outline. 0: positions are hidden
    one_root: Array  # 1: there is one root. 0: there may be several
    english: Array


class Guess(NamedTuple):
    parents: Array  # log probability by child and parent; a root is its own parent
    kinship: Array  # log odds by pair: are siblings, are on one level
    roles: Array  # log odds by statement: has children, has grandchildren, is in a forest, is in an outline


def guesses(weights: Weights, view: View) -> list[Guess]:
    """One guess a round; the last is the answer."""
    xp = view.pairs.__array_namespace__()
    size = len(view.present)
    itself = xp.eye(size, dtype=xp.float32)
    place = xp.arange(size, dtype=xp.float32)
    gap = place[:, None] - place[None]
    hidden = IMPOSSIBLE * (1 - view.present[None])
    barred = hidden + view.bias + IMPOSSIBLE * view.in_order * (gap < 0)

    def dense(name: str, *parts: Array) -> Array:
        return xp.concatenate(parts, axis=-1) @ weights[name] + weights[f"{name}.bias"]

    def spread(name: str, lines: Array) -> Array:
        return dense(f"{name}.child", lines)[:, None] + dense(f"{name}.parent", lines)[None]

    def relu(x: Array) -> Array:
        return xp.maximum(x, 0)

    def scaled(x: Array) -> Array:
        return x / xp.sqrt((x * x).mean(axis=-1, keepdims=True) + 0.1)

    def log_softmax(x: Array) -> Array:
        x = x - x.max(axis=-1, keepdims=True)
        return x - xp.log(xp.exp(x).sum(axis=-1, keepdims=True))

    def above(x: Array) -> Array:
        return view.in_order * xp.concatenate([0 * x[:1], x[:-1]])

    def below(x: Array) -> Array:
        return view.in_order * xp.concatenate([x[1:] * view.present[1:, None], 0 * x[:1]])

    count = view.present.sum()
    alike = xp.moveaxis(view.pairs[..., :ALIKE], 2, 0)
    position, nearness = _order_features(alike, gap, view.present)
    flags = xp.stack([view.in_order, view.one_root, view.english]) * xp.ones((size, 1), dtype=xp.float32)
    meaning = view.english * dense("meaning", view.vectors)
    meaning_here = meaning - view.present @ meaning / count
    lines = dense(
        "line",
        view.lines,
        view.english * view.grammar,
        meaning,
        meaning_here,
        view.in_order * position,
        flags,
    )
    lines = lines + dense("line.out", relu(lines))
    pairs = relu(
        dense("pair", view.pairs, view.in_order * nearness, itself[..., None]) + spread("pair", lines)
    )

    answers = []
    chances = xp.exp(log_softmax(dense("start", pairs)[..., 0] + barred))
    for step in range(ROUNDS):
        name = f"round{step}"
        root = (chances * itself).sum(axis=1, keepdims=True)
        parent = chances * (1 - itself) * view.present[:, None]
        children = parent.sum(axis=0)[:, None]
        grandparent = parent @ parent
        heading = 1 - xp.exp(-children)

        state = scaled(lines)
        attention = xp.exp(log_softmax(xp.moveaxis(dense(f"{name}.look", pairs), 2, 0) + hidden))
        offered = xp.moveaxis(dense(f"{name}.offer", state).reshape(size, HEADS, -1), 1, 0)
        seen = xp.moveaxis(attention @ offered, 0, 1).reshape(size, -1)
        shape = [root, parent @ root, grandparent @ root, xp.log1p(children), xp.log1p(parent.T @ children)]
        rivals = (view.present @ root - root, view.present @ heading / count + 0 * root)
        update = dense(
            f"{name}.line",
            *(state, seen, above(state), below(state), parent @ state, parent.T @ state / (1 + children)),
            (xp.moveaxis(attention[:2], 0, 1) @ pairs).reshape(size, -1),
            *shape,
            *(xp.tanh(rival) for rival in rivals),
        )
        lines = lines + dense(f"{name}.line.out", relu(update))

        headings_so_far = xp.cumsum(heading[:, 0])
        headings_between = view.in_order * xp.tanh(above(headings_so_far)[:, None] - headings_so_far[None])
        like_children = alike @ parent / (children.T - parent + 0.5)
        implied = [parent, parent.T, parent @ parent.T, grandparent, headings_between, *like_children]
        implied += [above(parent), above(grandparent), below(parent), below(grandparent)]
        update = dense(f"{name}.pair", pairs, xp.swapaxes(pairs, 0, 1), xp.stack(implied, axis=2))
        pairs = pairs + dense(f"{name}.pair.out", relu(update + spread(f"{name}.pair", scaled(lines))))

        scores = dense(f"{name}.score", pairs)
        guess = Guess(log_softmax(scores[..., 0] + barred), scores[..., 1:], dense(f"{name}.role", lines))
        chances = xp.exp(guess.parents)
        answers.append(guess)
    return answers


def _order_features(alike: Array, gap: Array, present: Array) -> tuple[Array, Array]:
    """For each line, how it fits the lines around it. For each pair, how it fits the lines between."""
    xp = alike.__array_namespace__()
    count, place = present.sum(), gap[:, 0]
    unusual = (alike - alike.sum(axis=2, keepdims=True) / count) * present * (gap != 0)

    def window(nearest: int, farthest: int) -> Array:
        inside = ((gap >= nearest) & (gap <= farthest)) * present
        return inside / xp.maximum(inside.sum(axis=1, keepdims=True), 1)

    around = [(unusual * window(*ends)).sum(axis=2) for ends in ((1, 1), (1, 3), (-1, -1), (-3, -1))]
    across = (window(1, 3) @ unusual[:2] * window(-2, 0)).sum(axis=2)  # low where the topic changes
    edges = xp.stack([place == 0, place == 1, place == count - 1, place / count])

    after = (gap > 0) * present
    span = xp.maximum(gap, 1)
    parent_to_run = xp.cumsum(xp.swapaxes(unusual, 1, 2) * after, axis=1) / span
    child_to_run = ((unusual * after) @ after) / span
    same_form = (alike[3] * alike[4] / 4) ** 2
    interrupted = xp.tanh(xp.cumsum(same_form * after, axis=0))
    distance = xp.stack([gap == 1, gap == 2, gap == -1, xp.sign(gap), xp.log1p(xp.abs(gap)) / 2, interrupted])
    return (
        xp.concatenate([edges, *around, across]).T,
        xp.moveaxis(xp.concatenate([distance, parent_to_run, child_to_run]), 0, 2),
    )
