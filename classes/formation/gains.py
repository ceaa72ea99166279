"""What a swap of two learners is worth: exactly for one swap a pair of classes, roughly for all of them."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from classes.formation.arrays import Flags, Floats, Indices
from classes.formation.measures import Convenience, convenience
from classes.formation.network import Cohort
from classes.formation.rosters import UNPLACED, conveniences_from_links, over_peers

CARE = 1.0  # the weight of a learner's shortfall against the class's convenience
SOFTNESS = 0.01


@dataclass(frozen=True)
class Aim:
    """What a learner adds to a roster: the class's convenience, less their own shortfall from a floor.

    The shortfall's corner is rounded off, so that its slope and bend predict what a swap does.
    """

    floor: float

    def value(self, each: Convenience[Floats]) -> Floats:
        below = self.floor - each.for_learner
        return each.for_class - CARE / 2 * (below + np.sqrt(below * below + SOFTNESS**2))

    def slope_and_bend(self, each: Convenience[Floats]) -> tuple[Floats, Floats]:
        """How the value rises with the learner's own convenience, and how fast that rise fades."""
        below = self.floor - each.for_learner
        rounded = np.sqrt(below * below + SOFTNESS**2)
        return CARE / 2 * (1 + below / rounded), CARE / 2 * SOFTNESS**2 / (rounded * rounded * rounded)


class Pairing:
    """A roster whose classes are paired up. A swap within one pair changes nothing in another."""

    def __init__(self, cohort: Cohort, roster: Indices, pairs: Indices) -> None:
        self.cohort, self.roster = cohort, roster
        # A pair goes by the number of its first class. The last entry serves the unplaced.
        names = np.append(np.arange(roster.max() + 1), UNPLACED)
        names[pairs[1]] = pairs[0]
        self.groups = names[roster]
        self.links = cohort.network.links_within(self.groups)

    def conveniences(self, roster: Indices) -> Convenience[Floats]:
        """Exact, for a roster that differs only by swaps within pairs."""
        outward, _ = self._own_and_other(self.links.outward, 1.0, roster)
        inward, _ = self._own_and_other(self.links.inward, 1.0, roster)
        return conveniences_from_links(self.cohort, roster, outward, inward)

    def total(self, values: Floats) -> Floats:
        """For each learner, the sum of the values in their pair of classes."""
        return over_peers(self.groups, values) + values

    def estimate(self, candidates: Indices, now: Convenience[Floats], aim: Aim) -> Floats:
        """The gain of each swap, by pair, candidate of the first class and candidate of the second.

        `candidates` is indexed by side, pair and place. Each side is worked out as one class that loses
        a leaver and gains a joiner: exactly for the joiner, and by slopes for those who stay.
        """
        roster, links, fit = self.roster, self.links, self.cohort.fit
        attitudes, reputations = self.cohort.attitudes, self.cohort.network.reputations

        def leaver(values: Floats) -> Floats:
            return values.astype(np.float32)[candidates][:, :, :, None]

        def joiner(values: Floats) -> Floats:
            return values.astype(np.float32)[candidates[::-1]][:, :, None, :]

        width = candidates.shape[2]
        blocks = links.between(candidates.reshape(-1, width), candidates[::-1].reshape(-1, width))
        to_joiner = blocks.reshape(*candidates.shape, width)
        to_leaver = to_joiner[::-1].swapaxes(2, 3).copy()

        peers = over_peers(roster, np.ones(len(roster)))
        _, to_other_class = self._own_and_other(links.outward, 1.0, roster)
        _, from_other_class = self._own_and_other(links.inward, 1.0, roster)
        joined = convenience(
            fit,
            joiner(attitudes),
            peers=leaver(peers),
            attitudes=leaver(over_peers(roster, attitudes)),
            given=leaver(over_peers(roster, reputations)) + joiner(to_other_class) - to_leaver,
            received=leaver(peers) * joiner(reputations) + joiner(from_other_class) - to_joiner,
        )
        gains = aim.value(joined) - leaver(aim.value(now))

        # What a stayer's value gains per unit of trust received, of trust given, and of a peer's attitude.
        slope, bend = aim.slope_and_bend(now)
        share = 1 / np.maximum(peers, 1)
        per_received = now.fit * share
        per_given = slope * per_received
        per_attitude = (
            np.sign(fit.ideal(attitudes) - now.behaviour) * (now.received + slope * now.given) * share
        )

        gives_here, gives_there = self._own_and_other(links.outward, per_received, roster)
        gets_here, gets_there = self._own_and_other(links.inward, per_given, roster)
        gains += joiner(gives_there + gets_there) - leaver(gives_here + gets_here)
        gains -= leaver(per_received) * to_leaver + leaver(per_given) * to_joiner
        rise = joiner(reputations) - leaver(reputations)
        fading = leaver(over_peers(roster, bend * per_received**2 / 2))
        gains += rise * (leaver(over_peers(roster, per_given)) - rise * fading)
        gains += (joiner(attitudes) - leaver(attitudes)) * leaver(over_peers(roster, per_attitude))
        return gains[0] + gains[1].swapaxes(1, 2)

    def _own_and_other(
        self, sums: Callable[[Floats], Floats], weights: Floats | float, roster: Indices
    ) -> tuple[Floats, Floats]:
        """Each learner's sum over their own class, and over the class that it is paired with."""
        in_first: Flags = roster == self.groups
        first, second = sums(weights * in_first), sums(weights * ~in_first)
        return np.where(in_first, first, second), np.where(in_first, second, first)
