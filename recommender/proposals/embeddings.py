"""Embeddings kept in the database, so that no text goes through the model twice."""

from collections.abc import Iterator, Sequence

import numpy as np

from core import language
from recommender.models.proposals import Embedding
from recommender.proposals.content import digest

MODEL = f"{language.ENGLISH.repository}/{language.ENGLISH.weights}"
FLOAT = "<f4"
BATCH = 256


def embed_missing(texts: Sequence[str]) -> Iterator[int]:
    """Yields how many of the texts are stored, after each batch. An interruption loses one batch."""
    known = set(Embedding.objects.filter(model=MODEL).values_list("digest", flat=True))
    missing = [text for text in texts if digest(text) not in known]
    for start in range(0, len(missing), BATCH):
        batch = missing[start : start + BATCH]
        rows = language.embed(batch).astype(FLOAT)
        Embedding.objects.bulk_create(
            [
                Embedding(model=MODEL, digest=digest(text), vector=row.tobytes())
                for text, row in zip(batch, rows, strict=True)
            ],
            ignore_conflicts=True,
        )
        yield len(texts) - len(missing) + start + len(batch)


def stored_vectors(texts: Sequence[str]) -> dict[str, np.ndarray]:
    vectors: dict[str, np.ndarray] = {}
    for start in range(0, len(texts), BATCH):
        wanted = {digest(text): text for text in texts[start : start + BATCH]}
        rows = Embedding.objects.filter(model=MODEL, digest__in=wanted).values_list("digest", "vector")
        vectors |= {wanted[key]: np.frombuffer(vector, FLOAT) for key, vector in rows}
    return vectors
