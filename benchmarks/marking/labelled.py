"""Everything that is labelled: our examples and rows for training, and labels.csv for measuring."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import cycle

from benchmarks.marking.catalogues import DATA, SHARED, courses, ecf, read_rows
from recommender.marking.inputs import Listing
from recommender.marking.vocabulary import Kind, shipped
from recommender.marking.words import sections

BARE_FORMS = (
    "Learning {}",
    "{} Essential Training",
    "The Complete {} Course",
    "{} Fundamentals",
    "{} in Practice",
)
TECHNICAL = ("B.1", "B.2", "B.3", "B.4", "C.3", "C.5", "D.7", "D.10", "E.8")


@dataclass(frozen=True)
class Labelled:
    listing: Listing
    code: str  # empty outside e-CF
    grade: str = ""  # c1, c2, c3: broad, at that depth; n: narrow; o: overview
    also: tuple[str, ...] = ()

    def accepts(self, code: str) -> bool:
        return code == self.code or code in self.also

    def title_only(self) -> "Labelled":
        return replace(self, listing=replace(self.listing, description="", skills=(), difficulty=""))

    def one_line(self) -> "Labelled":
        """With the description's first sentence and nothing else, as many providers list a course."""
        sentence = re.split(r"(?<=[.!?])\s", self.listing.description, maxsplit=1)[0]
        return replace(self, listing=replace(self.title_only().listing, description=sentence))


def _lines(name: str) -> Iterator[tuple[str, str, str]]:
    for heading, line in sections(DATA / name):
        code, _, grade = heading.partition(" ")
        yield line, code.replace("none", ""), grade


def descriptions() -> list[Labelled]:
    return [Labelled(Listing(line), code) for line, code, _ in _lines("descriptions.txt")]


def invented() -> list[Labelled]:
    names = [Labelled(Listing(each.statement), each.code) for each in ecf()]
    examples = [
        Labelled(Listing(line.partition(" | ")[0], line.partition(" | ")[2]), code, grade)
        for line, code, grade in _lines("examples.txt")
    ]
    return names + descriptions() + examples + _bare_titles()


def _bare_titles() -> list[Labelled]:
    """Two plain titles for each technology, so that "Learning Cypress" is not taken for machine learning."""
    forms = cycle(BARE_FORMS)
    return [
        Labelled(
            Listing(next(forms).format(each.name)), each.competences[0], "c1" * (each.kind == Kind.LANGUAGE)
        )
        for each in shipped().technologies.values()
        if not each.is_setting and each.competences and each.competences[0] in TECHNICAL
        for _ in range(2)
    ]


def catalogue_rows() -> list[Labelled]:
    return [
        Labelled(courses()[key].listing, code, grade)
        for line, code, grade in _lines("rows.txt")
        for key in line.split()
    ]


def measuring_rows() -> list[Labelled]:
    return [
        Labelled(
            courses()[row["file"][0] + row["row"]].listing,
            row["primary"],
            also=tuple(filter(None, row["also"].split(";"))),
        )
        for row in read_rows(SHARED / "catalogs" / "labels.csv")
    ]
