"""A submission in words, beside what the catalogue holds now."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from core import wording
from lms.forms.fields import rung_option
from lms.models import LearningObject, Submission
from lms.offers.shelf import Shelf
from lms.offers.values import FIELDS, MARKS, TAGS, model_field

# What decides plans comes first.
ORDER = tuple(dict.fromkeys(("minutes", *MARKS, "price", "currency", *FIELDS)))


@dataclass(frozen=True)
class Line:
    label: str
    before: str
    after: str
    changed: bool


@dataclass(frozen=True)
class Difference:
    submission: Submission
    object_pk: int | None  # None for a new offer
    lines: list[Line]


def describe(submissions: Iterable[Submission]) -> list[Difference]:
    submissions = list(submissions)
    idents = defaultdict(list)
    for submission in submissions:
        idents[submission.provider].append(submission.ident)
    shelves = {provider: Shelf(provider, chosen) for provider, chosen in idents.items()}
    return [_difference(submission, shelves[submission.provider]) for submission in submissions]


def _difference(submission: Submission, shelf: Shelf) -> Difference:
    old, new = shelf.in_catalogue(submission.ident), shelf.draft(submission.ident)
    labels = {
        "minutes": _("Duration"),
        "rungs": _("Competence levels"),
        "taught": _("Teaches"),
        "used": _("Uses"),
        "retired": _("Withdrawn"),
    }
    # Marks can only be judged beside the duration, and the reverse; a price only in its currency.
    beside = ("minutes", "rungs", *(["currency"] if "price" in submission.changes else []))
    lines = [
        Line(
            labels.get(name) or str(capfirst(model_field(name).verbose_name)),
            _in_words(name, old[name], shelf),
            _in_words(name, new[name], shelf),
            name in submission.changes,
        )
        for name in ORDER
        if name in submission.changes or name in beside
    ]
    return Difference(submission, old.get("pk"), lines)


def _in_words(name: str, value: Any, shelf: Shelf) -> str:
    if name == "currency" and not value:
        return _("the company's")
    if value in (None, "", []):
        return "—"
    if name == "rungs":
        return "\n".join(rung_option(shelf.cleaner.competences[pk], level)[1] for pk, level in sorted(value))
    if name in TAGS:
        return ", ".join(sorted(value))
    if name == "minutes":
        return wording.duration(value)
    if name == "kind":
        return str(LearningObject.Kind(value).label)
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    return str(value)
