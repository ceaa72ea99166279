"""Which competences of a framework an object is about, and how sure that is."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse, special

from recommender.marking.inputs import Competence
from recommender.marking.learning import fit
from recommender.marking.weights import Weights

CANDIDATES = 3
# A new framework has only proposals to be reviewed from, so it is shown the doubtful ones too.
ECF_FIRST_AT, STATEMENT_FIRST_AT = 0.7, 0.5
FURTHER_AT = 0.4
VERDICT_PENALTY = 0.3
CONFIRMED_HEAD_START = 3.0
# A statement's score is this times its similarity; "none of them" scores as one of the given similarity.
STATEMENT_SCALE, STATEMENT_SIMILARITY = 20.0, 0.35


@dataclass
class Classifier:
    """Scores one framework's competences against each other, and against "none of them" (class 0)."""

    codes: list[str]
    by_embedding: np.ndarray
    calibration: np.ndarray
    first_at: float  # the confidence that an object's first proposal needs
    by_term: np.ndarray | None = None
    none_score: float = 0.0

    @classmethod
    def for_ecf(cls, weights: Weights) -> "Classifier":
        by_embedding = weights.competence_by_embedding.copy()  # `learn` changes it
        return cls(
            weights.codes.tolist(),
            by_embedding,
            weights.calibration,
            ECF_FIRST_AT,
            weights.competence_by_term,
        )

    @classmethod
    def from_statements(
        cls, competences: Sequence[Competence], statements: np.ndarray, calibration: np.ndarray
    ) -> "Classifier":
        """`statements` holds an embedding for each competence. Title and summary count for half each."""
        half = np.vstack([np.zeros_like(statements[0]), statements]).T * STATEMENT_SCALE / 2
        codes = ["", *(competence.code for competence in competences)]
        none_score = STATEMENT_SCALE * STATEMENT_SIMILARITY
        return cls(codes, np.vstack([half, half]), calibration, STATEMENT_FIRST_AT, none_score=none_score)

    def scores(self, embeddings: np.ndarray, terms: sparse.csr_array) -> np.ndarray:
        scores = embeddings @ self.by_embedding
        scores[:, 0] += self.none_score
        return scores if self.by_term is None else scores + terms @ self.by_term

    def learn(
        self, embeddings: np.ndarray, terms: sparse.csr_array, codes: Sequence[str], accepted: Sequence[bool]
    ) -> None:
        """Move towards people's verdicts, no further than they call for."""
        column = {code: index for index, code in enumerate(self.codes)}
        judged = np.array([column[code] for code in codes])
        allowed = (judged[:, None] == np.arange(len(self.codes))) == np.array(accepted)[:, None]
        free = np.union1d(judged, [0])
        scores = self.scores(embeddings, terms)
        # Accepting in bulk what was proposed anyway must not make everything look likelier. With a head
        # start, such verdicts pull only when rejections threaten them.
        confirmed = np.flatnonzero(np.array(accepted) & (scores.argmax(axis=1) == judged))
        scores[confirmed, judged[confirmed]] += CONFIRMED_HEAD_START
        [change] = fit([embeddings], allowed, VERDICT_PENALTY, base=scores, free=free)
        self.by_embedding[:, free] += change

    def likely(self, embeddings: np.ndarray, terms: sparse.csr_array) -> list[list[tuple[str, float]]]:
        """For each object its codes and confidences, surest first."""
        classes, evidence = candidates(self.scores(embeddings, terms))
        confidences = special.expit(evidence @ self.calibration)
        return [
            [
                (self.codes[each], confidence)
                for each, confidence in zip(row, sure, strict=True)
                if confidence >= FURTHER_AT
            ]
            if sure[0] >= self.first_at
            else []
            for row, sure in zip(classes.tolist(), confidences.tolist(), strict=True)
        ]


def candidates(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each object's best classes, and for each the evidence that the calibration turns into a confidence."""
    chances = special.softmax(scores.astype(np.float64), axis=1).clip(1e-6, 1 - 1e-6)
    classes = 1 + np.argsort(-chances[:, 1:], axis=1, kind="stable")[:, :CANDIDATES]
    own = np.take_along_axis(chances, classes, axis=1)
    # Doubt between two competences matters less than doubt that it is any: often both are right.
    any_at_all = np.broadcast_to(np.log1p(-chances[:, :1]), own.shape)
    return classes, np.stack([special.logit(own), any_at_all, np.ones_like(own)], axis=-1)
