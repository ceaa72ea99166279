"""SIGKILL for the workers, gunicorn and Redis, each in the middle of each kind of job."""

import math
import time
from collections import Counter
from itertools import combinations, cycle, islice, product
from random import Random
from typing import Any

from benchmarks.faults.ledger import Ledger
from benchmarks.faults.stack import Stack, wait_for
from core.models import Job

VICTIMS = ("worker", "web", "redis")
STORING = 40  # an import's percent once it begins its transaction


def run(stack: Stack, ledger: Ledger, kills: int, chance: Random, patience: float) -> dict[str, Any]:
    starts = {"import": ledger.start_import, "replanning": ledger.start_replanning, "tree": ledger.start_tree}
    # Two victims a round, whose restarts overlap.
    rounds = list(islice(cycle(product(combinations(VICTIMS, 2), starts)), math.ceil(kills / 2)))
    chance.shuffle(rounds)
    # One that spares the workers comes last: they have to find Redis again by themselves.
    rounds.append(rounds.pop(max(range(len(rounds)), key=lambda at: "worker" not in rounds[at][0])))
    killed: Counter[str] = Counter()
    hits: Counter[str] = Counter()
    with ledger.small_writes():
        for victims, work in rounds:
            job = Job.objects.filter(pk=starts[work]() or 0)
            begun = job.filter(percent__gte=STORING) if work == "import" else job.filter(attempts__gt=0)
            wait_for((begun | job.filter(finished_at__isnull=False)).exists, 20, 0.02)
            for victim in chance.sample(victims, 2):
                time.sleep(chance.uniform(0, 0.1))
                hits[work] += job.filter(state=Job.State.RUNNING).exists()
                stack.services[victim].kill()
                killed[victim] += 1
            ledger.check_imports_are_whole()
            if "web" not in victims:
                # A job that is accepted now has no message at all.
                ledger.start_import(rows=1)
            for victim in victims:
                stack.services[victim].start_again()
    ledger.check_recovery(patience)
    return {
        "kills": dict(killed),
        "  while the job aimed at was running": dict(hits),
    }
