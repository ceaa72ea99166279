"""Would a team lead approve plans built on proposals alone? python -m benchmarks.credible_plans

The two raw catalogues are marked, the confident proposals accepted, and a newcomer's shortest plan made
for each role. A step that judgements.csv does not approve, with exactly these awards, counts against us.
"""

import argparse
import math
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from benchmarks.marking.catalogues import courses, ecf, read_rows, vectors_of
from recommender.marking.marker import Marker, newest_releases, texts_to_embed
from recommender.marking.results import DEFAULT_CONFIDENCE, Proposal
from recommender.marking.stack import Stack
from recommender.paths.catalogue import Catalogue
from recommender.paths.inputs import Competence, Item, Learner, Requirement, Rung, Skill, Target
from recommender.paths.planner import plan

HERE = Path(__file__).parent
HIGHEST = 3


@dataclass(frozen=True)
class Role:
    name: str
    levels: dict[str, int]
    tags: tuple[str, ...]


@dataclass(frozen=True)
class Outcome:
    steps: list[tuple[str, str]]  # a course's key, and what it awards
    covered: int
    wanted: int
    missing: list[str]


def roles() -> dict[str, list[Role]]:
    groups = tomllib.loads((HERE / "roles.toml").read_text(encoding="utf-8"))
    return {
        group: [
            Role(name, {each[:-2]: int(each[-1]) for each in role["levels"].split()}, tuple(role["tags"]))
            for name, role in members.items()
        ]
        for group, members in groups.items()
    }


def proposals(tags: Sequence[str]) -> dict[str, Proposal]:
    listings = {key: course.listing for key, course in courses().items() if not course.retired}
    vectors = vectors_of(texts_to_embed(listings.values()))
    marker = Marker(
        ecf(), vectors, company_tags=tags, newest=newest_releases(listings.values(), date.today())
    )
    return dict(zip(listings, marker.propose(list(listings.values()), vectors), strict=True))


def items_for(role: Role, proposed: Mapping[str, Proposal], confidence: float) -> list[Item]:
    stack = Stack(role.tags, role.levels)
    items = []
    for key, proposal in proposed.items():
        tags = proposal.teaches + proposal.uses
        marks = [mark for mark in proposal.marks if mark.confidence >= confidence]
        teaches: list[Skill] = [
            Rung(mark.code, level) for mark in marks for level in mark.levels if stack.counts(tags, mark.code)
        ]
        teaches += [tag for tag in proposal.teaches if stack.counts(tags)]
        if teaches:
            items.append(Item(key, courses()[key].listing.minutes, tuple(teaches), proposal.uses))
    return items


def outcome(role: Role, items: Sequence[Item]) -> Outcome:
    ladders = {each.code: each.levels for each in ecf()}
    catalogue = Catalogue((Competence(code, code, levels) for code, levels in ladders.items()), items)
    ranked = enumerate(role.levels.items(), 1)
    target = Target(tuple(Requirement(code, level, rank) for rank, (code, level) in ranked), role.tags)
    path = plan(catalogue, target, Learner())
    rungs = [level for code, top in role.levels.items() for level in ladders[code] if level <= top]
    wanted = min(math.ceil(target.threshold * len(rungs)), sum(level <= HIGHEST for level in rungs))
    return Outcome(
        [(str(step.item), " ".join(sorted(map(_label, step.delivers)))) for step in path.steps],
        len(path.goal),
        wanted + len(role.tags),
        [
            _label(gap.skill)
            for gap in path.uncovered
            if not isinstance(gap.skill, Rung) or gap.skill.level <= HIGHEST
        ],
    )


def _label(skill: Skill) -> str:
    return f"{skill.competence}:{skill.level}" if isinstance(skill, Rung) else str(skill)


def judgements() -> dict[tuple[str, str, str], bool]:
    rows = read_rows(HERE / "judgements.csv")
    return {(row["role"], row["course"], row["awards"]): row["approved"] == "yes" for row in rows}


def report(group: Sequence[Role], proposed: Mapping[str, Proposal], confidence: float, steps: bool) -> None:
    judged = judgements()
    verdicts: list[bool | None] = []
    for role in group:
        found = outcome(role, items_for(role, proposed, confidence))
        own = [judged.get((role.name, *step)) for step in found.steps]
        verdicts += own
        print(
            f"  {role.name:26} approved {own.count(True):2} of {len(own):2}, "
            f"covered {found.covered / found.wanted:4.0%}  {' '.join(found.missing)}"
        )
        for (key, awards), verdict in zip(found.steps, own, strict=True) if steps else ():
            listing = courses()[key].listing
            sign = {True: "yes", False: "no", None: "?"}[verdict]
            print(f"    {sign:3} {key:5} {awards:22} {listing.minutes:4} min  {listing.title}")
    approved = verdicts.count(True)
    unjudged = verdicts.count(None)
    print(f"  approved {approved} of {len(verdicts)} ({approved / len(verdicts):.0%}), {unjudged} unjudged")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--confidence", type=float, default=DEFAULT_CONFIDENCE)
    parser.add_argument("--steps", action="store_true", help="list every step with its judgement")
    options = parser.parse_args()
    groups = roles()
    proposed = proposals([tag for group in groups.values() for role in group for tag in role.tags])
    for name, group in groups.items():
        print(name)
        report(group, proposed, options.confidence, options.steps)


if __name__ == "__main__":
    main()
