"""A listing as numbers: its two embeddings, and the terms that it contains."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np
from scipy import sparse

from recommender.marking import words
from recommender.marking.inputs import Listing
from recommender.marking.reading import Reading, subjects

Vectors = Mapping[str, np.ndarray]  # a text's embedding, of length 1


def embeddings(listings: Sequence[Listing], vectors: Vectors) -> np.ndarray:
    """For each listing, its title's embedding followed by its summary's."""
    rows = np.array([vectors[text] for listing in listings for text in listing.texts], dtype=np.float32)
    return rows.reshape(len(listings), -1)


def terms(reading: Reading) -> dict[str, float]:
    stems = [words.stem(word) for word in reading.title_words]
    summary = {words.stem(word) for word in words.split(reading.listing.texts[1])}
    found = {f"summary:{stem}": 0.6 * len(summary) ** -0.5 for stem in summary}
    in_title = {*stems, *map(" ".join, pairwise(stems))}
    found |= dict.fromkeys(in_title, max(len(in_title), 4) ** -0.5)
    naming = (
        code for code, subject in subjects().items() if "." in code and not subject.naming.isdisjoint(stems)
    )
    found |= {f"names:{code}": 0.4 for code in naming}
    # The vocabulary knows what the embedding may not: that Ansible is for deployment.
    for mention in reading.in_title:
        kind = "maybe" if mention.doubtful else mention.technology.kind
        found[f"{kind}:{' '.join(mention.technology.competences)}"] = 0.3 if mention.doubtful else 1.0
    return found


def term_matrix(readings: Sequence[Reading], index: Mapping[str, int]) -> sparse.csr_array:
    columns: list[int] = []
    values: list[float] = []
    ends = [0]
    for reading in readings:
        for term, value in terms(reading).items():
            if term in index:
                columns.append(index[term])
                values.append(value)
        ends.append(len(columns))
    return sparse.csr_array((values, columns, ends), shape=(len(readings), len(index)), dtype=np.float32)


def breadth_signs(reading: Reading, code: str) -> list[float]:
    """What the form of a listing says about its being a broad course on the competence."""
    strays = len(reading.stray_words(code))
    return [
        strays >= 1,
        strays >= 2,
        strays >= 3,
        reading.names(code),
        not reading.topic_words(code),
        reading.names_unknown_product,
        reading.is_later_part,
        reading.is_exam_slice,
        reading.is_overview,
        ":" in reading.title,
        any(mention.partial and not mention.technology.is_setting for mention in reading.in_title),
        float(np.log(np.clip(reading.listing.minutes or 180, 60, 600) / 180)),
    ]
