"""Kill the processes and fill the disk, then check that nothing acknowledged is lost.

    python -m benchmarks.faults [kills | disk] [--kills 50] [--seed 1] [--port 8130] [--logs FOLDER]

It starts its own servers on three loopback ports from --port, and exits with 1 on a violation.
"""

import argparse
import subprocess
import sys
from pathlib import Path
from random import Random

from benchmarks.faults import disk
from benchmarks.faults.stack import conclude, scratch_stack

SHORT_LEASE = {"NEXTRUNG_JOB_LEASE_SECONDS": "4"}


def kill_processes(options: argparse.Namespace) -> int:
    with scratch_stack(options.port, options.logs) as stack:
        stack.start_distributed(**SHORT_LEASE)
        from benchmarks.faults import kills
        from benchmarks.faults.ledger import Ledger

        ledger = Ledger(stack.url)
        counts = kills.run(stack, ledger, options.kills, Random(options.seed), options.patience)
        return conclude(counts | ledger.audit(), ledger.violations)


def fill_disk(options: argparse.Namespace) -> int:
    with scratch_stack(options.port, options.logs) as stack, disk.small_disk(stack) as small:
        stack.start_embedded(small / "data", **SHORT_LEASE)
        from benchmarks.faults.ledger import Ledger

        ledger = Ledger(stack.url)
        counts = disk.run(stack, ledger, small, options.patience)
        return conclude(counts | ledger.audit(), ledger.violations)


def main() -> int:
    parts = {"kills": kill_processes, "disk": fill_disk}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("part", nargs="?", choices=parts, help="default: both")
    parser.add_argument("--kills", type=int, default=50, choices=range(2, 501, 2), metavar="EVEN")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--patience", type=float, default=120, help="seconds for the last jobs to end")
    parser.add_argument("--port", type=int, default=8130)
    parser.add_argument("--logs", type=Path, help="keep the servers' logs here")
    options = parser.parse_args()
    if options.part:
        return parts[options.part](options)
    # A process for each, since Django is set up once for one database.
    again = [sys.executable, "-m", "benchmarks.faults", *sys.argv[1:]]
    return max(abs(subprocess.call([*again, part])) for part in parts)


if __name__ == "__main__":
    sys.exit(main())
