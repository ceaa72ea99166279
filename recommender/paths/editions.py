"""What is remembered of a catalogue, so that a later one can tell which objects have changed, and how."""

from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import blake2b

import numpy as np
from numpy.typing import ArrayLike

from recommender.paths.catalogue import DEAREST, NONE, Catalogue, price_of
from recommender.paths.inputs import Rung, Skill
from recommender.paths.links import Ints, Links, Mask, ints, mask_of


@dataclass(frozen=True)
class Changes:
    """The masks run over the later catalogue's objects."""

    touched: Mask  # new, or changed in any way
    gained: Mask  # those of them that may now serve a plan better than before
    only_dearer: bool  # nothing happened but that some objects take longer or cost more


def edition_of(catalogue: Catalogue, scores: Iterable[ArrayLike] = ()) -> Ints:
    """A column an object: its key, minutes, price, and a hash of all else that the planner reads of it.

    Each of `scores` is a number for every object, or one for all, that the costs depend on too.
    """
    items, previous = catalogue.items, catalogue.previous_part
    keys = ints([item.key if isinstance(item.key, int) else _hashed(item.key) for item in items])
    skills = ints([_hashed(described(catalogue, skill)) for skill in catalogue.skills])
    languages, language = np.unique(catalogue.language, return_inverse=True)
    prices = map(price_of, items)
    traits = [
        _summed(catalogue.marks, skills, catalogue.size),
        _summed(catalogue.marks.where(catalogue.began_as_proposal), skills, catalogue.size),
        _summed(catalogue.uses, skills, catalogue.size),
        np.where(previous == NONE, NONE, keys[previous]),
        mask_of(previous[previous != NONE], catalogue.size),
        catalogue.timed,
        catalogue.retired,
        ints([_hashed(code) for code in languages.tolist()])[language],
        # The indexed price hides whether it is a guess, and how far above the limit it lies.
        np.array([NONE if price is None else max(price, DEAREST) for price in prices], dtype=float).view(int),
        np.array(catalogue.has_prices),
        *(np.array(score, dtype=np.float64).view(np.int64) for score in scores),
    ]
    shape = np.zeros(catalogue.size, dtype=np.uint64)
    for trait in traits:
        shape = _scrambled(shape + trait.astype(np.uint64))
    return np.stack([keys, catalogue.minutes, catalogue.price, shape.view(np.int64)])


def changes_between(earlier: Ints, later: Ints) -> Changes:
    _keys, old, new = np.intersect1d(earlier[0], later[0], assume_unique=True, return_indices=True)
    before, after = earlier[:, old], later[:, new]
    touched, gained = np.ones((2, later.shape[1]), dtype=bool)
    touched[new] = (before != after).any(axis=0)
    gained[new] = (before[3] != after[3]) | (after[1:3] < before[1:3]).any(axis=0)
    return Changes(touched, gained, np.array_equal(earlier[0], later[0]) and not gained.any())


def described(catalogue: Catalogue, skill: Skill) -> object:
    """With the code, levels or name that decide what it needs, and for which profiles it counts."""
    if isinstance(skill, Rung):
        return catalogue.competences[skill.competence], skill.level
    return skill, catalogue.tag_names.get(skill)


def _hashed(value: object) -> int:
    return int.from_bytes(blake2b(repr(value).encode(), digest_size=8).digest(), signed=True)


def _summed(links: Links, values: Ints, size: int) -> Ints:
    sums = np.zeros(size, dtype=np.int64)
    np.add.at(sums, links.action, values[links.fact])
    return sums


def _scrambled(words: np.ndarray) -> np.ndarray:
    """SplitMix64's finaliser: one to one, and every bit moves every other."""
    words = (words ^ words >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    words = (words ^ words >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return words ^ words >> np.uint64(31)
