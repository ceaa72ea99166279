"""Times every page, API answer, command, import, export and job on generated companies.

Items are named like "page people", "api person-list", "export levels csv", "import people", "command rank",
"job form classes", "task core.tasks.send_digests" and "goal replanning". Progress goes to standard error.
"""

import argparse
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.company import commands, report, yardsticks
from benchmarks.company.folders import company, copy_of
from benchmarks.company.measuring import Group, Result, Wanted
from benchmarks.company.processes import inside, say
from benchmarks.company.sizes import SIZES


def measure(folder: Path, wanted: Wanted) -> list[Result]:
    with copy_of(folder) as base:
        # Migrates and replans once for all the copies below.
        has_pages, jobs = inside(base, "survey.prepare", wanted)
        results = []
        if has_pages:
            with copy_of(base) as own:
                results += inside(own, "pages.measure", wanted)
        return results + list(_announced(_work(base, jobs, wanted)))


def _work(base: Path, jobs: list[str], wanted: Wanted) -> Iterator[Result]:
    yield from commands.measure(base, wanted)
    calls = {name: ("jobs.measure", name, wanted) for name in jobs}
    for name, (function, *arguments) in (calls | {"goal replanning": ("replanning.measure", wanted)}).items():
        if wanted(name):
            with copy_of(base) as own:
                try:
                    yield inside(own, str(function), *arguments)
                except Exception as fault:
                    yield Result(name, Group.WORK, failed=True, note=repr(fault)[:200])


def _announced(results: Iterable[Result]) -> Iterator[Result]:
    for result in results:
        say(f"{result.name}: {1000 * result.seconds:,.0f} ms {result.note}")
        yield result


def _pattern(text: str) -> str:
    try:
        return re.compile(text).pattern
    except re.error as problem:
        raise argparse.ArgumentTypeError(str(problem)) from None


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.company", description=__doc__)
    add = parser.add_argument
    add("--seed", type=int, default=1)
    add("--only", type=_pattern, default="", metavar="PATTERN", help="a regular expression: names or routes")
    add("--size", choices=[*SIZES, "both"], default="both")
    add("--keep", type=Path, metavar="DIR", help="keep generated companies here, and reuse them")
    add("--update", action="store_true", help="migrate and replan the kept companies, not only their copies")
    add("--profile", action="store_true", help="print where each chosen item spends its time")
    add("--limit", type=float, default=60, metavar="SECONDS", help="stop an item after this; default: 60")
    options = parser.parse_args()
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    wanted = Wanted(options.only, options.profile, options.limit)
    sizes = ["small", "large"] if options.size == "both" else [options.size]
    with TemporaryDirectory() as scratch:
        store = (options.keep or Path(scratch)).resolve()
        for size in sizes if options.update else ():
            inside(company(store, size, options.seed), "generate.plans.bring_up_to_date")
        # One at a time: work on the other core slows this one, even in processor time.
        goals = list(_announced(yardsticks.measure(store, options.seed, wanted)))
        by_size = {size: measure(company(store, size, options.seed), wanted) for size in sizes}
    if not goals and not any(by_size.values()):
        parser.error(f"nothing matches “{options.only}”")
    print(report.markdown(by_size, goals, options.seed))


if __name__ == "__main__":
    main()
