"""Softmax regression. It builds the shipped weights, and corrects them from a company's verdicts."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from scipy import optimize, sparse, special

Matrix: TypeAlias = np.ndarray | sparse.csr_array


def fit(
    blocks: Sequence[Matrix],
    allowed: np.ndarray,
    penalty: float,
    *,
    importance: np.ndarray | None = None,
    base: np.ndarray | None = None,
    free: np.ndarray | None = None,
) -> list[np.ndarray]:
    """A weight matrix for each block of features.

    `allowed` says for each example which classes would be right: one for a label or an acceptance, all
    but one for a rejection. The weights add to the scores in `base`, for the classes listed in `free`.
    """
    scores = np.zeros(allowed.shape, dtype=np.float32) if base is None else base
    classes = np.arange(allowed.shape[1]) if free is None else free
    counted = np.ones(len(allowed)) if importance is None else importance
    ends = np.cumsum([block.shape[1] for block in blocks])

    def unpack(flat: np.ndarray) -> list[np.ndarray]:
        return np.split(flat.astype(np.float32).reshape(-1, len(classes)), ends[:-1])

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        logits = scores.copy()
        logits[:, classes] += sum(
            block @ weights for block, weights in zip(blocks, unpack(flat), strict=True)
        )
        log_all = special.log_softmax(logits, axis=1)
        log_allowed = np.where(allowed, log_all, -np.inf)
        log_right = special.logsumexp(log_allowed, axis=1, keepdims=True)
        error = (np.exp(log_all) - np.exp(log_allowed - log_right))[:, classes] * counted[:, None]
        gradient = np.vstack([block.T @ error.astype(np.float32) for block in blocks]).ravel()
        return penalty / 2 * flat @ flat - counted @ log_right[:, 0], gradient + penalty * flat

    start = np.zeros(ends[-1] * len(classes))
    found = optimize.minimize(
        loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 120, "ftol": 1e-5}
    )
    return unpack(found.x)
