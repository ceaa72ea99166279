"""How right, how well calibrated and how fast marking is: python -m benchmarks.marking"""

import time
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from benchmarks.marking.catalogues import courses, ecf, vectors_of
from benchmarks.marking.labelled import Labelled, catalogue_rows, invented, measuring_rows
from benchmarks.marking.train import as_own_framework, calibrated, train
from core.language import embed
from recommender.marking.inputs import Competence, Verdict
from recommender.marking.marker import Marker, texts_to_embed
from recommender.marking.results import Mark
from recommender.marking.weights import Weights, shipped_weights

FOLDS = 5
Outcome = tuple[Labelled, Mark | None]  # a row, and the first proposal for it


def first_marks(
    rows: Sequence[Labelled],
    weights: Weights,
    competences: Sequence[Competence],
    verdicts: Sequence[Verdict] = (),
) -> list[Outcome]:
    listings = [row.listing for row in rows]
    vectors = vectors_of(texts_to_embed(listings, competences, verdicts))
    proposals = Marker(competences, vectors, weights=weights, verdicts=verdicts).propose(listings, vectors)
    return [(row, next(iter(proposal.marks), None)) for row, proposal in zip(rows, proposals, strict=True)]


def reviewed(outcomes: Sequence[Outcome]) -> list[Verdict]:
    """What a reviewer who agrees with the labels would have said: accept, or reject and correct."""
    verdicts = []
    for row, mark in outcomes:
        if mark:
            verdicts.append(Verdict(row.listing, mark.code, row.accepts(mark.code)))
        if row.code and not (mark and row.accepts(mark.code)):
            verdicts.append(Verdict(row.listing, row.code, accepted=True))
    return verdicts


def cross_validated() -> dict[str, list[Outcome]]:
    """labels.csv trains only the calibration, so that is what each fold refits."""
    rows = measuring_rows()
    fold_of = np.random.default_rng(0).permutation(len(rows)) % FOLDS
    own = as_own_framework()
    found: dict[str, list[Outcome]] = {}
    for fold in range(FOLDS):
        held = [row for row, at in zip(rows, fold_of, strict=True) if at == fold]
        rest = [row for row, at in zip(rows, fold_of, strict=True) if at != fold]
        weights = calibrated(shipped_weights(), rest)
        ecf_verdicts, own_verdicts = (reviewed(first_marks(rest, weights, each)) for each in (ecf(), own))
        for name, outcomes in {
            "as listed": first_marks(held, weights, ecf()),
            "title and one line": first_marks([row.one_line() for row in held], weights, ecf()),
            "title only": first_marks([row.title_only() for row in held], weights, ecf()),
            "after 240 reviews": first_marks(held, weights, ecf(), ecf_verdicts),
            "from statements alone": first_marks(held, weights, own),
            "from statements, after 240 reviews": first_marks(held, weights, own, own_verdicts),
        }.items():
            found.setdefault(name, []).extend(outcomes)
    return found


def provider_left_out(provider: str) -> list[Outcome]:
    """Nothing of the provider's trains or calibrates."""
    others = [row for row in catalogue_rows() if row.listing.provider != provider]
    rows = measuring_rows()
    weights = calibrated(
        train(invented() + others), [row for row in rows if row.listing.provider != provider]
    )
    return first_marks([row for row in rows if row.listing.provider == provider], weights, ecf())


def precision_and_recall(outcomes: Sequence[Outcome]) -> tuple[float, float]:
    right = [row for row, mark in outcomes if mark and row.accepts(mark.code)]
    precision = len(right) / sum(mark is not None for _, mark in outcomes)
    return precision, sum(bool(row.code) for row in right) / sum(bool(row.code) for row, _ in outcomes)


def print_calibration(outcomes: Sequence[Outcome]) -> None:
    for low, high in pairwise((0.5, 0.7, 0.8, 0.9, 0.95, 1.0)):
        band = [
            (mark.confidence, row.accepts(mark.code))
            for row, mark in outcomes
            if mark and low < mark.confidence <= high
        ]
        if band:
            said, right = np.mean(band, axis=0)
            print(f"  {low:.2f} to {high:.2f}: {len(band):3} proposals, said {said:.2f}, right {right:.2f}")


def print_speed() -> None:
    listings = [course.listing for course in courses().values() if course.listing.provider == "Pluralsight"]
    embed(["Loading the model is not counted."])
    start = time.process_time()
    texts = texts_to_embed(listings)
    vectors = dict(zip(texts, embed(texts), strict=True))
    embedded = time.process_time()
    Marker(ecf(), vectors).propose(listings, vectors)
    total = time.process_time() - start
    share = (embedded - start) / total
    print(f"{len(listings):,} courses: {total:.0f} s of CPU, {share:.0%} in the embedding model")


def main() -> None:
    found = cross_validated()
    found |= {f"{provider} left out": provider_left_out(provider) for provider in ("Coursera", "Pluralsight")}
    for name, outcomes in found.items():
        precision, recall = precision_and_recall(outcomes)
        print(f"{name:36} {len(outcomes)} rows  precision {precision:.2f}  recall {recall:.2f}")
    for name in ("as listed", "title only", "from statements alone"):
        print(f"Calibration, {name}")
        print_calibration(found[name])
    print_speed()


if __name__ == "__main__":
    main()
