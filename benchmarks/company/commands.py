"""Commands, imports and exports, as a user would run them. Django's own start is not counted."""

import json
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from benchmarks.company import sizes
from benchmarks.company.folders import copy_of
from benchmarks.company.measuring import Cost, Group, Result, Wanted
from benchmarks.company.processes import environment
from nextrung.cli import COMMANDS

# In the order in which an empty installation needs them.
TABLES = ("catalog", "profiles", "people", "levels")
NOT_TIMED = {
    "serve": "does not end",
    "fetch_models": "only downloads",
    "reset_sign_in": "refuses, since nobody here uses two-step sign-in",
    "admin_link": "refuses once there is an administrator",
}
LIST = "Write a query\nJoin two tables\nDesign a schema\nChoose an index\nRead a query plan\nTune a query\n"


@dataclass(frozen=True)
class Step:
    arguments: str
    group: Group = Group.WORK
    after: tuple[str, ...] = ()  # the steps that must have run first
    empty: bool = False  # runs in a second installation, which begins empty


def steps() -> dict[str, Step]:
    found = {}
    for kind in TABLES:
        for ending in ("csv", "xlsx"):
            found[f"export {kind} {ending}"] = Step(f"export {kind} --output {kind}.{ending}", Group.BULK)
    found["export framework"] = Step("export framework ecf --output ecf.json", Group.BULK)
    earlier: tuple[str, ...] = ()
    for kind in TABLES:
        earlier += (f"export {kind} csv",)
        found[f"import {kind}"] = Step(f"import {kind} {kind}.csv", Group.BULK, earlier, empty=True)
        earlier += (f"import {kind}",)
        found[f"import {kind} again"] = Step(f"import {kind} {kind}.csv", Group.BULK, earlier, empty=True)
    found["import catalog xlsx, dry run"] = Step(
        "import catalog catalog.xlsx --dry-run", Group.BULK, ("export catalog xlsx",)
    )
    found["import framework"] = Step("import framework ecf.json --dry-run", Group.BULK, ("export framework",))
    return found | {
        "command plan": Step(f"plan {sizes.EMPLOYEE}"),
        "command rank": Step(f"rank {sizes.EMPLOYEE}"),
        "command token": Step(f"token {sizes.EMPLOYEE}"),
        "command tree": Step("tree list.txt"),
        "command simulate": Step("simulate --trust dense"),
        "command suggest": Step("suggest --json"),
        "command backup": Step("backup backup.zip", Group.BULK),
        "command restore": Step("restore backup.zip --replace", Group.BULK, ("command backup",), empty=True),
        "command erase": Step(f"erase {sizes.EMPLOYEE} --yes"),
    }


def measure(company: Path, wanted: Wanted) -> Iterator[Result]:
    known = steps()
    # `plan --all` has a goal and a company of its own.
    covered = {step.arguments.split()[0] for step in known.values()}
    for command in COMMANDS.keys() - covered:
        if wanted(f"command {command}"):
            yield Result(f"command {command}", Group.SKIPPED, note=NOT_TIMED.get(command, "has no step yet"))
    chosen = [name for name in known if wanted(name)]
    needed = {*chosen, *(before for name in chosen for before in known[name].after)}
    if not needed:
        return
    with copy_of(company) as full:
        empty = full.with_name("empty")
        (full.parent / "list.txt").write_text(LIST)
        if any(known[name].empty for name in needed):
            _run("migrate", Step("migrate"), empty, Wanted())
        for name, step in known.items():
            if name in needed:
                result = _run(
                    name, step, empty if step.empty else full, wanted if name in chosen else Wanted()
                )
                if name in chosen:
                    yield result


def _run(name: str, step: Step, folder: Path, wanted: Wanted) -> Result:
    report = folder.parent / "cost.json"
    options = [str(report), str(wanted.limit), "yes" * wanted.profile]
    done = subprocess.run(
        [sys.executable, "-m", f"{__package__}.command", *options, *step.arguments.split()],
        env=environment(folder) | {"PYTHONPATH": str(Path(__file__).parents[2])},
        cwd=folder.parent,
        stdout=subprocess.DEVNULL,
        stderr=None if wanted.profile else subprocess.PIPE,
        text=True,
    )
    if done.returncode:
        return Result(name, step.group, failed=True, note=" ".join((done.stderr or "failed").split())[-200:])
    return Cost(**json.loads(report.read_text())).result(name, step.group)
