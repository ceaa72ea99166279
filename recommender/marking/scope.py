"""Whether an object is fit to stand for a level. Plans take the shortest that does, so doubt means no."""

from datetime import date

import numpy as np
from scipy import special

from recommender.marking.features import breadth_signs
from recommender.marking.inputs import Competence, Rules
from recommender.marking.reading import Reading
from recommender.marking.results import Withheld
from recommender.marking.tags import taught
from recommender.marking.vocabulary import Kind, Technology
from recommender.marking.weights import Weights

NARROW, BROAD, OVERVIEW = range(3)
LONG_MINUTES = 600
# The chance of being broad that a long and a shorter object need.
LONG_BROAD_AT, SHORT_BROAD_AT = 0.55, 0.65
MINUTES_A_STRAY_WORD = 240


def unfit(reading: Reading, newest: date | None, rules: Rules) -> Withheld | None:
    """Why the object teaches neither a level nor a tag, whatever it is about."""
    if rules.english_only and not reading.is_english:
        return Withheld.OTHER_LANGUAGE
    released = reading.listing.released
    age = (newest - released).days / 365.25 if newest and released else 0
    if rules.max_age_years and age > rules.max_age_years:
        return Withheld.OUTDATED
    return Withheld.OVERVIEW if rules.skip_overviews and reading.is_overview else None


def out_of_scope(
    reading: Reading, competence: Competence, scores: np.ndarray, weights: Weights, rules: Rules
) -> Withheld | None:
    """Why it is no broad course on the competence. `scores` are those of its embeddings and terms."""
    if rules.skip_narrow and reading.is_later_part:
        return Withheld.NARROW
    if competence.framework:  # the weights know what is broad only for e-CF
        return None
    if rules.skip_overviews and _only_introduces(reading, competence):
        return Withheld.OVERVIEW
    if any(_stands_for(each, competence.code) for each in taught(reading, technical=True)):
        return None
    signs = breadth_signs(reading, competence.code)
    by_competence = weights.scope_by_sign[len(signs) + weights.codes.tolist().index(competence.code)]
    chances = special.softmax(scores + signs @ weights.scope_by_sign[: len(signs)] + by_competence)
    if _is_broad(reading, competence.code, chances[BROAD]):
        return None
    if rules.skip_overviews and chances[OVERVIEW] > chances[NARROW]:
        return Withheld.OVERVIEW
    return Withheld.NARROW if rules.skip_narrow and chances[OVERVIEW] <= chances[NARROW] else None


def _stands_for(technology: Technology, code: str) -> bool:
    """A course on a language, or on a standard build or test tool, is broad whatever the weights say."""
    is_standard = technology.kind == Kind.COMPANION and code in ("B.2", "B.3")
    return code in technology.competences and (is_standard or technology.kind == Kind.LANGUAGE)


def _only_introduces(reading: Reading, competence: Competence) -> bool:
    """Where a competence starts at level 3, a short first course or a certificate's syllabus is not it."""
    is_short = (reading.listing.minutes or LONG_MINUTES) < LONG_MINUTES
    return (
        min(competence.levels) >= 3 and is_short and (reading.stated_depth == 1 or reading.is_for_certificate)
    )


def _is_broad(reading: Reading, code: str, chance: float) -> bool:
    """The shorter an object, the likelier a plan is to take it, so the plainer its title must be."""
    minutes = reading.listing.minutes or LONG_MINUTES
    if reading.names_unknown_product:
        return False
    if minutes >= LONG_MINUTES:
        return chance >= LONG_BROAD_AT
    is_plain = reading.names(code) and len(reading.stray_words(code)) <= minutes // MINUTES_A_STRAY_WORD
    return is_plain and chance >= SHORT_BROAD_AT
