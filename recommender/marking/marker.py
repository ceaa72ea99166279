"""Propose competences, levels, tags and style for listings."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np
from scipy import sparse, special

from recommender.marking import features, tags
from recommender.marking.competences import Classifier
from recommender.marking.features import Vectors
from recommender.marking.inputs import Competence, Listing, Rules, Verdict
from recommender.marking.levels import depth_of, levels_for
from recommender.marking.reading import Reading, read
from recommender.marking.results import Mark, Proposal, Withheld
from recommender.marking.scope import out_of_scope, unfit
from recommender.marking.stack import PROGRAMMING
from recommender.marking.style import style_of
from recommender.marking.vocabulary import Technology, implied_by, technology_of, with_tags
from recommender.marking.weights import Weights, shipped_weights

CHUNK = 1000
MAX_VERDICTS = 5000  # the latest that train; every rejection is still honoured
DEPTH_CAUTION = (0.4, 0.0, -0.4)  # too high a level misleads more than too low a one


def texts_to_embed(
    listings: Iterable[Listing], competences: Iterable[Competence] = (), verdicts: Sequence[Verdict] = ()
) -> list[str]:
    """Every text whose embedding (by `core.language.ENGLISH`) a `Marker` will look up, once each."""
    judged = [verdict.listing for verdict in verdicts[-MAX_VERDICTS:]]
    texts = [text for listing in (*listings, *judged) for text in listing.texts]
    return list(dict.fromkeys(texts + [each.statement for each in competences if each.framework]))


def newest_releases(listings: Iterable[Listing], today: date) -> dict[str, date]:
    """Each provider's latest release. A mistyped year in the future must not make all the rest old."""
    dated = sorted(
        (each.released, each.provider) for each in listings if each.released and each.released <= today
    )
    return {provider: released for released, provider in dated}


@dataclass(frozen=True)
class Guess:
    """What the weights make of one listing."""

    likely: list[tuple[str, float]]
    technical: bool
    scope_scores: np.ndarray  # before the signs, which depend on the competence
    depth: int


class Marker:
    """Made once for a run. `vectors` here need only hold the statements' and the verdicts' texts."""

    def __init__(
        self,
        competences: Sequence[Competence],
        vectors: Vectors,
        *,
        company_tags: Collection[str] = (),
        rules: Rules | None = None,
        verdicts: Sequence[Verdict] = (),
        newest: Mapping[str, date] | None = None,
        weights: Weights | None = None,
    ) -> None:
        self._competences = {competence.code: competence for competence in competences}
        self._rules = rules or Rules()
        self._newest = newest or {}
        self._weights = weights or shipped_weights()
        self._vocabulary = with_tags(company_tags)
        self._spellings: dict[Technology, list[str]] = {}
        for tag in company_tags:
            self._spellings.setdefault(technology_of(tag), []).append(tag)
        self._ecf = Classifier.for_ecf(self._weights)
        self._classifiers = list(self._own_classifiers(vectors))
        if not all(competence.framework for competence in competences):
            self._classifiers.append(self._ecf)
        last_word = {(verdict.listing.texts, verdict.code): verdict.accepted for verdict in verdicts}
        self._rejected = {judged for judged, accepted in last_word.items() if not accepted}
        self._learn(verdicts[-MAX_VERDICTS:], vectors)

    def propose(self, listings: Sequence[Listing], vectors: Vectors) -> list[Proposal]:
        """One for each listing. It does not depend on which others are marked with it."""
        proposals: list[Proposal] = []
        for start in range(0, len(listings), CHUNK):
            readings, embeddings, terms = self._measure(listings[start : start + CHUNK], vectors)
            proposals += map(self._proposal, readings, self._guesses(embeddings, terms))
        return proposals

    def _own_classifiers(self, vectors: Vectors) -> Iterable[Classifier]:
        for framework in sorted({each.framework for each in self._competences.values()} - {""}):
            members = [each for each in self._competences.values() if each.framework == framework]
            statements = np.array([vectors[each.statement] for each in members], dtype=np.float32)
            yield Classifier.from_statements(members, statements, self._weights.statement_calibration)

    def _learn(self, verdicts: Sequence[Verdict], vectors: Vectors) -> None:
        for classifier in self._classifiers:
            codes = set(classifier.codes)
            if own := [verdict for verdict in verdicts if verdict.code in codes]:
                _, embeddings, terms = self._measure([verdict.listing for verdict in own], vectors)
                classifier.learn(
                    embeddings, terms, [each.code for each in own], [each.accepted for each in own]
                )

    def _measure(
        self, listings: Sequence[Listing], vectors: Vectors
    ) -> tuple[list[Reading], np.ndarray, sparse.csr_array]:
        readings = [read(listing, self._vocabulary) for listing in listings]
        terms = features.term_matrix(readings, self._weights.term_index)
        return readings, features.embeddings(listings, vectors), terms

    def _guesses(self, embeddings: np.ndarray, terms: sparse.csr_array) -> Iterable[Guess]:
        weights = self._weights
        by_framework = [classifier.likely(embeddings, terms) for classifier in self._classifiers]
        scopes = embeddings @ weights.scope_by_embedding + terms @ weights.scope_by_term
        depth_scores = embeddings @ weights.depth_by_embedding + terms @ weights.depth_by_term
        depths = 1 + (depth_scores + DEPTH_CAUTION).argmax(axis=1)
        outside = special.softmax(self._ecf.scores(embeddings, terms), axis=1)[:, 0]
        for row in range(len(embeddings)):
            likely = sorted(
                (each for found in by_framework for each in found[row]), key=lambda each: -each[1]
            )
            yield Guess(likely, bool(outside[row] < 0.5), scopes[row], int(depths[row]))

    def _proposal(self, reading: Reading, guess: Guess) -> Proposal:
        listing = reading.listing
        marks = tuple(
            self._mark(reading, guess, self._competences[code], confidence)
            for code, confidence in _with_programming(reading, guess.likely)
            if code in self._competences and not (self._rejected and (listing.texts, code) in self._rejected)
        )
        taught: set[Technology] = set()
        if (listing.minutes or 0) >= self._rules.tag_minutes and not self._unfit(reading):
            subjects = tags.taught(reading, guess.technical)
            taught = {each for each in subjects if each in self._spellings or _is_ict_tag(each, bool(marks))}
        if not marks and not taught:
            return Proposal()
        used = tags.used(reading, guess.technical or bool(marks))
        used |= {each for technology in used for each in implied_by(technology) if not each.is_setting}
        return Proposal(marks, self._names(taught), self._names(used - taught), style_of(listing))

    def _unfit(self, reading: Reading) -> Withheld | None:
        return unfit(reading, self._newest.get(reading.listing.provider), self._rules)

    def _names(self, technologies: set[Technology]) -> tuple[str, ...]:
        return tuple(sorted({tag for each in technologies for tag in self._spellings.get(each, [each.name])}))

    def _mark(self, reading: Reading, guess: Guess, competence: Competence, confidence: float) -> Mark:
        withheld = self._unfit(reading) or out_of_scope(
            reading, competence, guess.scope_scores, self._weights, self._rules
        )
        if min(competence.levels, default=0) > self._rules.highest_level:
            withheld = Withheld.ABOVE_COURSES
        if withheld:
            return Mark(competence.code, confidence, withheld=withheld)
        depth = depth_of(reading, competence, guess.depth)
        levels = levels_for(competence, depth, reading, self._rules)
        return Mark(competence.code, confidence, levels, None if levels else Withheld.TOO_SHORT)


def _is_ict_tag(technology: Technology, has_marks: bool) -> bool:
    """Excel is one even in a course outside e-CF. Photoshop is not, unless the company asks for it."""
    return not technology.is_setting and (has_marks or bool(technology.competences))


def _with_programming(reading: Reading, likely: list[tuple[str, float]]) -> list[tuple[str, float]]:
    """A first course in a language, such as "Python for Data Science", is as surely one in programming."""
    if not likely or likely[0][0] == PROGRAMMING or not tags.teaches_first_language(reading):
        return likely
    return [likely[0], (PROGRAMMING, likely[0][1]), *(each for each in likely[1:] if each[0] != PROGRAMMING)]
