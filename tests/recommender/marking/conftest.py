from functools import cache

import pytest

from core.errors import Refused
from core.language import embed
from recommender.marking.inputs import Competence
from recommender.marking.marker import Marker, texts_to_embed
from tests.needs import need

ECF = [
    Competence("A.1", (4, 5)),
    Competence("B.1", (1, 2, 3)),
    Competence("B.3", (1, 2, 3, 4)),
    Competence("B.4", (1, 2, 3)),
    Competence("C.4", (2, 3, 4)),
    Competence("C.5", (1, 2, 3)),
    Competence("D.7", (2, 3, 4, 5)),
    Competence("E.2", (2, 3, 4, 5)),
]


@cache
def vector(text):
    return embed([text])[0]


@pytest.fixture(scope="session")
def propose():
    """Marks listings with the real model and the shipped weights."""
    try:
        vector("Is the model here?")
    except Refused:
        need(False, "the English embedding model")

    def run(*listings, competences=ECF, verdicts=(), **options):
        vectors = {text: vector(text) for text in texts_to_embed(listings, competences, verdicts)}
        return Marker(competences, vectors, verdicts=verdicts, **options).propose(listings, vectors)

    return run
