"""`nextrung plan` from start to exit, on a generated company in a scratch data folder.

Run `python -m benchmarks.plan_command`. CPU seconds add up all of the command's processes.
"""

import argparse
import csv
import json
import os
import random
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.catalogues import ecf_competences, generate_items, generate_person
from recommender.paths.inputs import Rung

Row = Sequence[object]


def company_tables(objects: int, people: int, rng: random.Random) -> dict[str, list[Row]]:
    competences = ecf_competences()
    tables: dict[str, list[Row]] = {
        "catalog": [("id", "title", "minutes", "competences", "tags", "course", "position")],
        "profiles": [("profile", "competence", "level", "rank", "tag", "threshold")],
        "people": [("id", "name", "profile")],
        "levels": [("person", "competence", "level")],
    }
    for item in generate_items(competences, objects, rng):
        rungs = ";".join(f"{each.competence}:{each.level}" for each in item.teaches if isinstance(each, Rung))
        tags = ";".join(each for each in item.teaches if isinstance(each, str))
        place = (item.course, item.position) if item.course else ("", "")
        tables["catalog"].append((item.key, f"Object {item.key}", item.minutes, rungs, tags, *place))
    for number in range(people):
        target, learner = generate_person(competences, rng)
        person, profile, threshold = f"p{number}", f"Profile {number}", f"{target.threshold * 100}%"
        tables["profiles"] += [
            (profile, r.competence, r.level, r.rank, "", threshold) for r in target.requirements
        ]
        tables["profiles"] += [(profile, "", "", "", tag, threshold) for tag in target.tags]
        tables["people"].append((person, f"Person {number}", profile))
        tables["levels"] += [(person, *held) for held in learner.levels.items()]
    return tables


def nextrung(folder: str, *arguments: str) -> tuple[str, str]:
    """What the command printed, and how long it took."""
    environment = os.environ | {"NEXTRUNG_DATA_DIR": folder, "DATABASE_URL": "", "REDIS_URL": ""}
    before = os.times()
    command = [sys.executable, "-m", "nextrung", *arguments]
    output = subprocess.check_output(command, env=environment, text=True)
    after = os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return output, f"{after.elapsed - before.elapsed:.1f} s by the clock, {cpu:.1f} CPU seconds"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--objects", type=int, default=10_000)
    parser.add_argument("--people", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        for kind, rows in company_tables(
            options.objects, options.people, random.Random(options.seed)
        ).items():
            file = Path(folder, f"{kind}.csv")
            with file.open("w", newline="", encoding="utf-8") as stream:
                csv.writer(stream).writerows(rows)
            nextrung(folder, "import", kind, str(file))
        _, one = nextrung(folder, "plan", "p0", "--json")
        output, everyone = nextrung(folder, "plan", "--all", "--json")
    plans = [json.loads(line) for line in output.splitlines()]
    print(f"One person, {options.objects:,} objects: {one}")
    print(f"{len(plans):,} people, {sum(plan['proven'] for plan in plans):,} proven: {everyone}")


if __name__ == "__main__":
    main()
