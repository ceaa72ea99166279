"""One topic, dealt at random, by CF and by the optimiser, and measured in the same way."""

from collections.abc import Callable
from dataclasses import dataclass
from time import process_time

import numpy as np

from classes.formation.arrays import Indices
from classes.formation.measures import Fit
from classes.formation.network import Cohort
from classes.formation.optimiser import form_classes
from classes.formation.rosters import UNPLACED, Quality, quality
from classes.formation.simulation.baselines import cf_roster, random_roster
from classes.formation.simulation.worlds import World

SEATS = 20


@dataclass(frozen=True)
class Outcome:
    roster: Indices
    quality: Quality
    seconds: float  # of CPU time, without building the network
    unreliable_left_out: float | None  # a share of the unreliable, where it is known who they are


def compare(world: World, classes: int, seed: int, fit: Fit = Fit.ALIKE) -> dict[str, Outcome]:
    cohort = Cohort(world.attitudes, world.network, fit)
    seats = [SEATS] * classes
    # The world came from this seed too, so the methods get streams of their own.
    rng, lots = np.random.default_rng(seed).spawn(2)
    start = run(world, fit, lambda: random_roster(len(cohort), classes, SEATS, rng))
    return {
        "random": start,
        "cf": run(world, fit, lambda: cf_roster(cohort, seats, start.roster, rng)),
        "best": run(world, fit, lambda: form_classes(cohort, seats, seed=int(lots.integers(2**63)))),
    }


def run(world: World, fit: Fit, method: Callable[[], Indices]) -> Outcome:
    began = process_time()
    roster = method()
    seconds = process_time() - began
    left_out = None
    if world.unreliable is not None and world.unreliable.any():
        left_out = float((roster[world.unreliable] == UNPLACED).mean())
    return Outcome(roster, quality(Cohort(world.attitudes, world.network, fit), roster), seconds, left_out)
