"""The goals that bring their own data: plans, the import of a catalogue, and start-up."""

import csv
import json
import random
import subprocess
import sys
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.company import sizes
from benchmarks.company.folders import company, copy_of
from benchmarks.company.measuring import Group, Result, Wanted, processor_seconds, profiled
from benchmarks.company.processes import environment, inside

# Objects: the goal, and the people to plan for. The plain MILP takes seconds for each.
ONE_PLAN = {10_000: (10, 12), 50_000: (30, 5)}
ALL_PEOPLE, ALL_OBJECTS, CORES = 500, 10_000, 2
IMPORT_ROWS = 50_000
START_RUNS = 5
BARE_DJANGO = (
    "from django.conf import settings; settings.configure();"
    "from django.core.management import execute_from_command_line as run; run(['django', 'check'])"
)


def measure(store: Path, seed: int, wanted: Wanted) -> Iterator[Result]:
    for objects in ONE_PLAN:
        if wanted(name := f"goal one plan, {objects:,} objects"):
            yield _one_plan(name, objects, seed, wanted.profile)
    if wanted(name := "goal plan --all"):
        yield _plan_all(name, seed)
    if wanted(name := "goal import"):
        with TemporaryDirectory() as folder:
            yield inside(Path(folder), "yardsticks.import_against_floor", name, wanted)
    for name, goal, arguments in (
        ("goal start, --help", 2, ["--help"]),
        ("goal start, a small plan", 4, ["plan", sizes.EMPLOYEE]),
    ):
        if wanted(name):
            yield _start(name, goal, arguments, company(store, "tiny", seed))


@cache
def _plan_seconds(objects: int, seed: int, profile: bool = False) -> tuple[float, float]:
    """Means of the planner and of the plain MILP, for the same people."""
    from benchmarks import catalogues, paths

    rng, competences = random.Random(seed), catalogues.ecf_competences()
    catalogue = paths.Catalogue(competences, catalogues.generate_items(competences, objects, rng))
    people = [catalogues.generate_person(competences, rng) for _ in range(ONE_PLAN[objects][1])]
    with profiled("the planner", profile):
        ours = [paths.timed(partial(paths.plan, catalogue, *person)) for person in people]
    plain = [paths.timed(partial(paths.plain_milp, catalogue, *person, "on")) for person in people]
    if [(path.proven, path.minutes) for path, _ in ours] != [(True, minutes) for minutes, _ in plain]:
        raise SystemExit("A plan is unproven, or differs from the plain MILP's.")
    return mean(seconds for _, seconds in ours), mean(seconds for _, seconds in plain)


def _one_plan(name: str, objects: int, seed: int, profile: bool) -> Result:
    if profile:
        with TemporaryDirectory() as folder:
            inside(Path(folder), "yardsticks._plan_seconds", objects, seed, True)
    ours, plain = _plan_seconds(objects, seed)
    goal, people = ONE_PLAN[objects]
    note = f"mean of {people} people, all proven; the plain MILP takes {plain:.2f} s"
    return Result(name, Group.GOAL, ours, ratio=plain / ours, goal=goal, at_least=True, note=note)


def _plan_all(name: str, seed: int) -> Result:
    from benchmarks.plan_command import company_tables

    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for kind, rows in company_tables(ALL_OBJECTS, ALL_PEOPLE, random.Random(seed)).items():
            with (folder / kind).with_suffix(".csv").open("w", newline="", encoding="utf-8") as stream:
                csv.writer(stream).writerows(rows)
            _python(folder, "-m", "nextrung", "import", kind, stream.name)
        started = perf_counter()
        output, seconds = _python(folder, "-m", "nextrung", "plan", "--all", "--json")
        clock = perf_counter() - started
    proven = sum(json.loads(line)["proven"] for line in output.splitlines())
    plain = ALL_PEOPLE * _plan_seconds(ALL_OBJECTS, seed)[1]
    # Processor time takes both sides to use every core. On an idle machine the clock tells if ours does.
    note = f"{proven} of {ALL_PEOPLE} proven; {plain / CORES / clock:.1f} times by the clock ({clock:.1f} s)"
    result = Result(name, Group.GOAL, seconds, ratio=plain / seconds, goal=20, at_least=True, note=note)
    result.failed = proven < ALL_PEOPLE
    return result


def import_against_floor(name: str, wanted: Wanted) -> Result:
    from benchmarks import imports

    data = imports.catalogue(IMPORT_ROWS, marked=True)
    work = (imports.insert_plainly, imports.import_fully)
    runs = [[imports.seconds(each, data) for each in work] for _ in range(imports.RUNS)]
    floor, ours = map(median, zip(*runs, strict=True))
    if wanted.profile:
        with profiled(name):
            imports.seconds(imports.import_fully, data)
    note = f"with marks, which the floor of {floor:.2f} s does not store"
    return Result(name, Group.GOAL, ours, ratio=ours / floor, goal=10, note=note)


def _start(name: str, goal: int, arguments: list[str], tiny: Path) -> Result:
    with copy_of(tiny) as folder:
        _python(folder, "-m", "nextrung", "migrate")
        runs = [
            (_python(folder, "-c", BARE_DJANGO)[1], _python(folder, "-m", "nextrung", *arguments)[1])
            for _ in range(START_RUNS)
        ]
    floor, ours = map(median, zip(*runs, strict=True))
    note = f"`check` in a Django without apps takes {floor:.2f} s"
    return Result(name, Group.GOAL, ours, ratio=ours / floor, goal=goal, note=note)


def _python(folder: Path, *arguments: str) -> tuple[str, float]:
    started = processor_seconds()
    output = subprocess.check_output([sys.executable, *arguments], env=environment(folder), text=True)
    return output, processor_seconds() - started
