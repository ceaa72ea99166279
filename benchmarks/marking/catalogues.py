"""The two public catalogues as listings, and their embeddings, which are kept between runs."""

import csv
import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cache
from pathlib import Path

import numpy as np
from platformdirs import user_cache_path

from core.language import ENGLISH, embed
from core.tables.durations import DurationColumn
from recommender.marking.inputs import Competence, Listing

SHARED = Path(__file__).resolve().parents[3] / "shared" / "data"
DATA = Path(__file__).parent / "data"
HOURS_A_WEEK = 4


@dataclass(frozen=True)
class Course:
    key: str  # the provider's initial and the row's number, as in "p17"
    listing: Listing
    retired: bool = False


def read_rows(path: Path, encoding: str = "utf-8-sig") -> list[dict[str, str]]:
    with path.open(encoding=encoding, newline="") as file:
        return list(csv.DictReader(file))


@cache
def ecf() -> list[Competence]:
    return [
        Competence(row["code"], tuple(map(int, row["levels"].split(";"))), row["name"])
        for row in read_rows(SHARED / "ecf" / "competences.csv")
    ]


@cache
def courses() -> dict[str, Course]:
    return {course.key: course for course in (*_pluralsight(), *_coursera())}


def _pluralsight() -> Iterable[Course]:
    for number, row in enumerate(read_rows(SHARED / "catalogs" / "pluralsight_courses.csv"), 1):
        listing = Listing(
            row["CourseTitle"],
            row["Description"],
            minutes=round(int(row["DurationInSeconds"]) / 60) or None,
            released=date.fromisoformat(row["ReleaseDate"]),
            provider="Pluralsight",
        )
        yield Course(f"p{number}", listing, row["IsCourseRetired"] == "yes")


def _coursera() -> Iterable[Course]:
    durations = DurationColumn(HOURS_A_WEEK)
    for number, row in enumerate(read_rows(SHARED / "catalogs" / "coursera_courses.csv", "cp1252"), 1):
        duration = durations.read(row["course_time"])
        listing = Listing(
            row["course_title"],
            skills=tuple(re.findall(r"'([^']+)'", row["course_skills"])),
            difficulty=row["course_difficulty"],
            minutes=duration.minutes if duration else None,
            provider="Coursera",
        )
        yield Course(f"c{number}", listing)


def vectors_of(texts: Iterable[str]) -> dict[str, np.ndarray]:
    """Embeddings by text. Only texts that no earlier run has seen go through the model."""
    known = _stored()
    if missing := sorted(set(texts) - known.keys()):
        known.update(zip(missing, embed(missing), strict=True))
        joined = np.frombuffer("\0".join(known).encode(), dtype=np.uint8)
        np.savez(_store(), texts=joined, rows=np.array(list(known.values())))
    return known


def _store() -> Path:
    return user_cache_path("nextrung", ensure_exists=True) / f"benchmark-{ENGLISH.folder.name}.npz"


@cache
def _stored() -> dict[str, np.ndarray]:
    if not _store().exists():
        return {}
    with np.load(_store()) as saved:
        return dict(zip(saved["texts"].tobytes().decode().split("\0"), saved["rows"], strict=True))
