"""Generated catalogues and people for the learning path benchmark."""

import random
import tomllib
from fractions import Fraction
from importlib.resources import files

from recommender.paths.inputs import Competence, Item, Learner, Requirement, Rung, Skill, Target

TAGS = [f"tag {number}" for number in range(30)]


def ecf_competences() -> list[Competence]:
    data = tomllib.loads((files("lms") / "data" / "ecf.toml").read_text(encoding="utf-8"))
    return [Competence(code, code, tuple(fields["levels"])) for code, fields in data["competences"].items()]


def generate_items(competences: list[Competence], count: int, rng: random.Random) -> list[Item]:
    items: list[Item] = []
    while len(items) < count:
        # One draw in sixteen is a course, of three parts on average: a sixth of all objects.
        parts = rng.randint(2, 4) if rng.random() < 1 / 16 else 1
        course = f"course {len(items)}" if parts > 1 else None
        for position in range(1, parts + 1):
            item = _item(f"o{len(items):05}", competences, rng)
            items.append(item._replace(course=course, position=position))
    return items[:count]


def _item(key: str, competences: list[Competence], rng: random.Random) -> Item:
    main, *others = rng.sample(competences, rng.randint(1, 3))
    first = rng.randrange(len(main.levels))
    rungs: list[Skill] = [Rung(main.key, level) for level in main.levels[first : first + rng.randint(1, 2)]]
    rungs += [Rung(other.key, _low_level(other, rng)) for other in others]
    tags = rng.sample(TAGS, rng.randint(0, 2))
    minutes = 30 + rng.lognormvariate(5.3, 0.7) * (len(rungs) + len(tags) / 2)
    return Item(key, round(minutes), (*rungs, *tags))


def generate_person(competences: list[Competence], rng: random.Random) -> tuple[Target, Learner]:
    """Someone with a profile of their own."""
    requirements = tuple(
        Requirement(competence.key, rng.choice(competence.levels), rank)
        for rank, competence in enumerate(rng.sample(competences, 5), start=1)
    )
    target = Target(requirements, tuple(rng.sample(TAGS, 3)), Fraction(rng.choice([70, 80, 100]), 100))
    held = rng.sample(competences, len(competences) // 4)
    return target, Learner({competence.key: _low_level(competence, rng) for competence in held})


def _low_level(competence: Competence, rng: random.Random) -> int:
    return rng.choice(competence.levels[:2])
