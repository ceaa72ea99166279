"""The learned weights: plain arrays, rebuilt by `python -m benchmarks.marking.train`."""

from dataclasses import dataclass, fields
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from recommender.marking.words import DATA

WEIGHTS = DATA / "weights.npz"


@dataclass(frozen=True)
class Weights:
    codes: np.ndarray  # the classes: "" for outside e-CF, then its competences
    terms: np.ndarray
    competence_by_embedding: np.ndarray
    competence_by_term: np.ndarray
    calibration: np.ndarray
    # Narrow, broad or overview. Its signs are `breadth_signs`, then one for each class.
    scope_by_embedding: np.ndarray
    scope_by_term: np.ndarray
    scope_by_sign: np.ndarray
    # Basic, intermediate or advanced.
    depth_by_embedding: np.ndarray
    depth_by_term: np.ndarray
    # For a company's own framework.
    statement_calibration: np.ndarray

    @cached_property
    def term_index(self) -> dict[str, int]:
        return {term: index for index, term in enumerate(self.terms.tolist())}

    def save(self, path: Path = WEIGHTS) -> None:
        arrays = {field.name: getattr(self, field.name) for field in fields(self)}
        halved = {name: each.astype(np.float16) for name, each in arrays.items() if each.dtype.kind == "f"}
        np.savez_compressed(path, **arrays | halved)


@cache
def shipped_weights() -> Weights:
    with np.load(WEIGHTS) as saved:
        return Weights(
            **{
                name: each.astype(np.float32) if each.dtype.kind == "f" else each
                for name, each in saved.items()
            }
        )
