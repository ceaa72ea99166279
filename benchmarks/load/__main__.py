"""Many people reading and writing at once, and races for a class's last seat.

    python -m benchmarks.load [sqlite | postgres] [--users 50] [--seconds 60] [--port 8130] [--logs FOLDER]

It starts its own servers on three loopback ports from --port. It exits with 1 on any server error or
missing answer, and if a race has other than one winner.
"""

import argparse
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from statistics import quantiles

from benchmarks.faults.stack import Stack, conclude, scratch_stack

SET_UPS: dict[str, Callable[[Stack], None]] = {
    "sqlite": Stack.start_embedded,
    "postgres": Stack.start_distributed,
}
RACES = 6
MOST_USERS = 60  # of the demo's company


def measure(url: str, options: argparse.Namespace) -> int:
    from benchmarks.faults.visitor import NO_ANSWER
    from benchmarks.load import crowd, last_seat
    from core.models import AuditEntry, Job

    logged = AuditEntry.objects.count()
    answers = crowd.run(url, options.users, options.seconds, options.seed)
    cuts = quantiles((answer.seconds for answer in answers), n=20)
    written = AuditEntry.objects.count() - logged
    counts: dict[str, object] = {
        f"{options.users} users for {options.seconds} s on {options.database}: requests": len(answers),
        "  writes among them": sum(answer.method != "GET" for answer in answers),
        "  new entries in the audit log": written,
        "  by status (0: no answer)": dict(sorted(Counter(answer.status for answer in answers).items())),
        "  seconds: median, 95th percentile, slowest": ", ".join(
            f"{each:.1f}" for each in (cuts[9], cuts[18], max(answer.seconds for answer in answers))
        ),
    }
    races = [last_seat.race(url, number, answers) for number in range(RACES)]
    counts[f"winners in each race of {last_seat.RACERS} for one seat"] = [race["member"] for race in races]
    outcomes = Counter((a.status, a.method, re.sub("/[0-9]+", "/N", a.path)) for a in answers)
    errors = {}
    for (status, method, path), times in sorted(outcomes.items()):
        if status >= 500 or status == NO_ANSWER:
            errors[f"{method} {path} gave {status}"] = times
        elif status >= 400:
            counts[f"refused with {status}: {method} {path} "] = times
    fair = {"member": 1, "waiting": last_seat.RACERS - 1}
    violations = [
        *(f"{error} ({times} times)" for error, times in errors.items()),
        *(f"a race ended with {dict(race)}" for race in races if race != fair),
        *(f"the job “{job}” failed: {job.error}" for job in Job.objects.filter(state=Job.State.FAILED)),
        *(["nothing was written, so nothing was tested"] if not written else []),
    ]
    return conclude(counts, violations)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("database", nargs="?", choices=SET_UPS, help="default: both")
    parser.add_argument("--users", type=int, default=50, choices=range(1, MOST_USERS + 1), metavar="1-60")
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--port", type=int, default=8130)
    parser.add_argument("--logs", type=Path, help="keep the servers' logs here")
    options = parser.parse_args()
    if not options.database:
        # A process for each, since Django is set up once for one database.
        again = [sys.executable, "-m", "benchmarks.load", *sys.argv[1:]]
        return max(abs(subprocess.call([*again, name])) for name in SET_UPS)
    with scratch_stack(options.port, options.logs) as stack:
        SET_UPS[options.database](stack)
        return measure(stack.url, options)


if __name__ == "__main__":
    sys.exit(main())
