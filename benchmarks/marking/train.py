"""Rebuild the shipped weights and word list: python -m benchmarks.marking.train"""

import textwrap
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse

from benchmarks.marking.catalogues import courses, ecf, vectors_of
from benchmarks.marking.labelled import Labelled, catalogue_rows, descriptions, invented, measuring_rows
from recommender.marking import features, words
from recommender.marking.competences import Classifier, candidates
from recommender.marking.inputs import Competence
from recommender.marking.learning import fit
from recommender.marking.reading import Reading, read, subjects
from recommender.marking.scope import BROAD, NARROW, OVERVIEW
from recommender.marking.vocabulary import shipped
from recommender.marking.weights import Weights

COMPETENCE_PENALTY, SCOPE_PENALTY, DEPTH_PENALTY = 0.1, 1.0, 0.5
BALANCE = 0.4  # a class of n examples weighs n ** (1 - BALANCE) in all
SCOPES = {"c": BROAD, "n": NARROW, "o": OVERVIEW}


def plain_words() -> list[str]:
    """The stems that descriptions mostly write in lower case, and those of our own texts."""
    lower, capital = Counter[str](), Counter[str]()
    for course in courses().values():
        for word in set(words.split(course.listing.description)):
            if word.isalpha():
                (lower if word.islower() else capital)[words.stem(word)] += 1
    found = {stem for stem, count in lower.items() if count >= 2 and count * 3 >= capital[stem]}
    found.update(words.stem(word) for each in descriptions() for word in words.split(each.listing.title))
    return sorted(found.union(*(subject.all for subject in subjects().values())))


def measure(
    examples: Sequence[Labelled], index: dict[str, int] | None = None
) -> tuple[list[Reading], np.ndarray, sparse.csr_array, dict[str, int]]:
    """Without an index of terms, one is made of those that several examples share."""
    listings = [example.listing for example in examples]
    readings = [read(listing, shipped()) for listing in listings]
    if index is None:
        seen = Counter(
            term for _, term in {(each.title, term) for each in readings for term in features.terms(each)}
        )
        common = sorted(term for term, count in seen.items() if count >= (5 if "summary:" in term else 2))
        index = {term: at for at, term in enumerate(common)}
    vectors = vectors_of(text for listing in listings for text in listing.texts)
    return readings, features.embeddings(listings, vectors), features.term_matrix(readings, index), index


def train(examples: Sequence[Labelled]) -> Weights:
    """Uncalibrated. A listing is learned as it stands and by its title alone, at half weight each."""
    pairs = [list(dict.fromkeys((example, example.title_only()))) for example in examples]
    share = np.array([1 / len(pair) for pair in pairs for _ in pair])
    rows = [row for pair in pairs for row in pair]
    readings, embeddings, terms, index = measure(rows)
    codes = ["", *(competence.code for competence in ecf())]
    classes = np.eye(len(codes), dtype=bool)[[codes.index(row.code) for row in rows]]
    sizes = share @ classes
    importance = share * (classes @ (sizes.mean() / sizes) ** BALANCE)
    competence = fit([embeddings, terms], classes, COMPETENCE_PENALTY, importance=importance)

    graded = np.flatnonzero([bool(row.grade) for row in rows])
    signs = np.array([[*features.breadth_signs(readings[at], rows[at].code), *classes[at]] for at in graded])
    scopes = np.eye(3, dtype=bool)[[SCOPES[rows[at].grade[0]] for at in graded]]
    blocks = [embeddings[graded], terms[graded], signs.astype(np.float32)]
    scope = fit(blocks, scopes, SCOPE_PENALTY, importance=share[graded])

    broad = np.flatnonzero([row.grade.startswith("c") for row in rows])
    depths = np.eye(3, dtype=bool)[[int(rows[at].grade[1]) - 1 for at in broad]]
    depth = fit([embeddings[broad], terms[broad]], depths, DEPTH_PENALTY, importance=share[broad])
    as_scored = np.array([1.0, 0.0, 0.0])
    arrays = [np.array(codes), np.array(list(index)), *competence, as_scored, *scope, *depth, as_scored]
    return Weights(*arrays)


def calibration(classifier: Classifier, weights: Weights, unseen: Sequence[Labelled]) -> np.ndarray:
    """Logistic regression from a candidate's evidence to its being right, on rows that trained nothing."""
    rows = [*unseen, *(row.title_only() for row in unseen)]
    _, embeddings, terms, _ = measure(rows, weights.term_index)
    classes, evidence = candidates(classifier.scores(embeddings, terms))
    right = np.array(
        [[row.accepts(classifier.codes[at]) for at in best] for row, best in zip(rows, classes, strict=True)]
    )
    serious = evidence[..., 0] > -2
    outcome = np.stack([~right[serious], right[serious]], axis=1)
    [found] = fit([evidence[serious].astype(np.float32)], outcome, 0.1, free=np.array([1]))
    return found[:, 0]


def as_own_framework() -> list[Competence]:
    """e-CF as if a company had imported it: a name and one sentence for each competence."""
    first = {each.code: each.listing.title for each in reversed(descriptions())}
    return [
        replace(each, statement=f"{each.statement}. {first[each.code]}", framework="own") for each in ecf()
    ]


def calibrated(weights: Weights, unseen: Sequence[Labelled]) -> Weights:
    own = as_own_framework()
    vectors = vectors_of(each.statement for each in own)
    statements = np.array([vectors[each.statement] for each in own])
    by_statement = Classifier.from_statements(own, statements, weights.statement_calibration)
    return replace(
        weights,
        calibration=calibration(Classifier.for_ecf(weights), weights, unseen),
        statement_calibration=calibration(by_statement, weights, unseen),
    )


def main() -> None:
    (words.DATA / "plain_words.txt").write_text(
        textwrap.fill(" ".join(plain_words()), 110) + "\n", encoding="utf-8"
    )
    weights = calibrated(train(invented() + catalogue_rows()), measuring_rows())
    weights.save()
    print(f"{len(weights.terms):,} terms; calibration {weights.calibration.round(2)}")


if __name__ == "__main__":
    main()
