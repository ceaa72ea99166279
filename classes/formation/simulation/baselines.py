"""A random roster, and CF: the procedure in which each learner's and each class's agent acts for itself."""

from collections.abc import Sequence

import numpy as np

from classes.formation.arrays import Flags, Floats, Indices
from classes.formation.measures import peer_mean
from classes.formation.network import Cohort
from classes.formation.rosters import UNPLACED, class_sizes, conveniences, member_table

ROUNDS = 20
SAMPLED_CLASSES = 10


def random_roster(learners: int, classes: int, seats: int, rng: np.random.Generator) -> Indices:
    turn = rng.permutation(learners)
    return np.where(turn < classes * seats, turn % classes, UNPLACED)


def cf_roster(
    cohort: Cohort,
    seats: Sequence[int],
    start: Indices,
    rng: np.random.Generator,
    eligible: Flags | None = None,
) -> Indices:
    """In each round every learner samples some classes, and asks those that beat their own, best first.

    A full class accepts someone whom it prefers to its least convenient member, who gets the vacated seat.
    """
    agents = _Agents(cohort, np.asarray(seats), start, eligible)
    for _ in range(ROUNDS):
        samples = _samples(len(cohort), len(seats), min(SAMPLED_CLASSES + 1, len(seats)), rng)
        for learner in rng.permutation(len(cohort)).tolist():
            agents.act(learner, samples[learner].tolist())
    return agents.roster


def _samples(rows: int, classes: int, count: int, rng: np.random.Generator) -> Indices:
    """Rows of distinct class numbers, by Floyd's method."""
    samples = np.empty((rows, count), np.intp)
    for column, top in enumerate(range(classes - count, classes)):
        drawn = rng.integers(top + 1, size=rows)
        samples[:, column] = np.where((samples[:, :column] == drawn[:, None]).any(axis=1), top, drawn)
    return rng.permuted(samples, axis=1)


class _Agents:
    """Keeps running sums, so that an action reads only the trust between one learner and a few classes."""

    def __init__(self, cohort: Cohort, seats: Indices, start: Indices, eligible: Flags | None) -> None:
        self.attitudes, self.network, self.fit = cohort.attitudes, cohort.network, cohort.fit
        self.seats, self.eligible, self.roster = seats, eligible, start.copy()
        self.sizes = class_sizes(start, len(seats))
        self.members = member_table(start, np.flatnonzero(start != UNPLACED), len(seats), seats.max())
        self.taken = (self.members != UNPLACED).astype(float)
        self.attitude_sums = (self.attitudes[self.members] * self.taken).sum(axis=1)
        self.received_sums = conveniences(cohort, start).received * (self.sizes[start] - 1)

    def act(self, learner: int, sample: list[int]) -> None:
        own = int(self.roster[learner])
        options = [each for each in sample if each != own][:SAMPLED_CLASSES]
        classes = np.array(options if own == UNPLACED else [*options, own])
        members = self.members.take(classes, axis=0)
        present = self.taken.take(classes, axis=0)
        peers, attitudes = self.sizes.take(classes), self.attitude_sums.take(classes)
        attitude = self.attitudes[learner]
        if own != UNPLACED:
            present[-1, members[-1] == learner] = 0
            peers[-1] -= 1
            attitudes[-1] -= attitude
        given = self.network.given(learner, members)
        fits = self.fit.between(attitude, peer_mean(attitudes, peers))
        appeal = (fits * peer_mean(np.vecdot(given, present), peers)).tolist()
        to_beat = -1 if own == UNPLACED else appeal[-1]
        better = [index for index in range(len(options)) if appeal[index] > to_beat]
        if self.eligible is not None:
            better = [index for index in better if self.eligible[learner, options[index]]]
        if better:
            better.sort(key=appeal.__getitem__, reverse=True)
            self._ask(learner, classes.take(better), given.take(better, axis=0), fits.take(better))

    def _ask(self, learner: int, classes: Indices, given: Floats, fits: Floats) -> None:
        """Every class weighs the request at once; the first that accepts is joined."""
        members, present = self.members.take(classes, axis=0), self.taken.take(classes, axis=0)
        sizes = self.sizes.take(classes)
        attitudes = self.attitudes.take(members)
        totals = self.attitude_sums.take(classes) + self.attitudes[learner]
        behaviour = peer_mean(totals[:, None] - attitudes, sizes[:, None])
        # Everyone has the same number of peers, so sums of trust compare as their means would.
        worth = self.fit.between(attitudes, behaviour) * (self.received_sums.take(members) + given)
        worth[present == 0] = np.inf
        offered = fits * np.vecdot(self.network.received(learner, members), present)
        free = sizes < self.seats.take(classes)
        accepts = free | (offered > worth.min(axis=1))
        first = accepts.argmax()
        if not accepts[first]:
            return
        vacated = self._leave(learner)
        if not free[first]:
            displaced = members[first, worth[first].argmin()]
            self._leave(displaced)
            if vacated != UNPLACED and (self.eligible is None or self.eligible[displaced, vacated]):
                self._join(displaced, vacated)
        self._join(learner, classes[first])

    def _leave(self, learner: int) -> int:
        own = int(self.roster[learner])
        if own != UNPLACED:
            last = self.sizes[own] = self.sizes[own] - 1
            row = self.members[own]
            row[(row == learner).argmax()] = row[last]
            self.taken[own, last] = 0
            self.roster[learner] = UNPLACED
            self.attitude_sums[own] -= self.attitudes[learner]
            self.received_sums[row[:last]] -= self.network.given(learner, row[:last])
        return own

    def _join(self, learner: int, target: int) -> None:
        size = self.sizes[target]
        peers = self.members[target, :size]
        self.received_sums[peers] += self.network.given(learner, peers)
        self.received_sums[learner] = self.network.received(learner, peers).sum()
        self.members[target, size], self.taken[target, size] = learner, 1
        self.sizes[target] += 1
        self.roster[learner] = target
        self.attitude_sums[target] += self.attitudes[learner]
