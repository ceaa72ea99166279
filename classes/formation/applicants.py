"""One learner against one class, straight from stored rows."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from classes.formation.measures import NEUTRAL, Convenience, Fit, convenience

GOOD_EXPERIENCE = 0.6


@dataclass(frozen=True, slots=True)
class Learner:
    id: Hashable
    attitude: float = NEUTRAL
    reputation: float = NEUTRAL


@dataclass(frozen=True, slots=True)
class Appraisal:
    """A score with the parts that explain it."""

    convenience: Convenience[float]
    peers: int
    rated: int  # peers whom the learner has rated
    trusted: int  # those of them with whom the learner's experience is good
    rated_by: int  # peers who have rated the learner


def appraise(
    learner: Learner,
    members: Iterable[Learner],
    trust: Mapping[tuple[Any, Any], float],
    fit: Fit = Fit.ALIKE,
) -> Appraisal:
    """`trust` maps (rater id, rated id) to trust, for the rated pairs that involve the learner.

    The learner may be among the members, so their present class is scored in the same way as another.
    """
    peers = [member for member in members if member.id != learner.id]
    own = [trust[learner.id, peer.id] for peer in peers if (learner.id, peer.id) in trust]
    return Appraisal(
        convenience(
            fit,
            learner.attitude,
            peers=len(peers),
            attitudes=sum(peer.attitude for peer in peers),
            given=sum(trust.get((learner.id, peer.id), peer.reputation) for peer in peers),
            received=sum(trust.get((peer.id, learner.id), learner.reputation) for peer in peers),
        ),
        peers=len(peers),
        rated=len(own),
        trusted=sum(value >= GOOD_EXPERIENCE for value in own),
        rated_by=sum((peer.id, learner.id) in trust for peer in peers),
    )
