"""A proposal's content as it is stored, and which of its parts an accept takes."""

from dataclasses import asdict
from hashlib import blake2b
from typing import Any

from lms.models import LearningObject
from recommender.marking import results
from recommender.marking.inputs import Listing
from recommender.marking.results import DEFAULT_CONFIDENCE, Mark, Style, Withheld
from recommender.models.proposals import Proposal

# A taught tag is named by the title, so it has no confidence of its own and every bulk accept takes it.
TAG_CONFIDENCE = 1.0


def digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=16).hexdigest()


def listing_of(source: LearningObject) -> Listing:
    return Listing(
        title=source.title,
        description=source.description,
        skills=tuple(skill.strip() for skill in source.skills.split(";") if skill.strip()),
        difficulty=source.difficulty,
        minutes=source.minutes,
        released=source.released,
        provider=str(source.provider_id),
    )


def wording_of(listing: Listing) -> str:
    return digest(repr(listing.texts))


def fingerprint_of(listing: Listing) -> str:
    return digest(repr(listing))


def is_stale(proposal: Proposal) -> bool:
    return proposal.fingerprint != fingerprint_of(listing_of(proposal.learning_object))


def version_of(proposal: Proposal) -> str:
    """Changes when a later run proposes other marks, so that nobody accepts what they did not see."""
    content = decode(proposal.content)
    marks = [(mark.code, mark.levels) for mark in main_marks(content)]
    return digest(repr((marks, content.teaches, content.uses)))


def new_proposal(pk: int, listing: Listing, content: results.Proposal) -> Proposal:
    awards = content.teaches or any(mark.levels for mark in main_marks(content))
    return Proposal(
        learning_object_id=pk,
        state=Proposal.State.WAITING if awards else Proposal.State.NOTHING,
        content=asdict(content),
        confidence=content.marks[0].confidence if content.marks else 0,
        wording=wording_of(listing),
        fingerprint=fingerprint_of(listing),
        best_left=TAG_CONFIDENCE if content.teaches else best_below(content, float("inf")),
    )


def decode(stored: dict[str, Any]) -> results.Proposal:
    return results.Proposal(
        tuple(
            Mark(
                each["code"],
                each["confidence"],
                tuple(each["levels"]),
                each["withheld"] and Withheld(each["withheld"]),
            )
            for each in stored["marks"]
        ),
        tuple(stored["teaches"]),
        tuple(stored["uses"]),
        stored["style"] and Style(*stored["style"]),
    )


def main_marks(content: results.Proposal) -> list[Mark]:
    """What a person says yes or no to: the first competence, and any other that is as good as sure."""
    return [
        *content.marks[:1],
        *(mark for mark in content.marks[1:] if mark.confidence >= DEFAULT_CONFIDENCE),
    ]


def best_below(content: results.Proposal, confidence: float) -> float | None:
    """The confidence of the surest level that a bulk accept from `confidence` leaves behind."""
    left = (mark.confidence for mark in content.marks if mark.levels and mark.confidence < confidence)
    return max(left, default=None)
