"""An offer as its provider sees it: plain values by name.

Besides the fields below there are `rungs` (pairs of an e-CF competence's pk and a level), `taught` and `used`
(tag names). Marks on the company's own frameworks are no part of an offer, so they are never shown or lost.
"""

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from core.errors import Refused
from lms.models import ECF, STYLES, Competence, LearningObject, Mark, Tag, TagMark, name_key

Values = dict[str, Any]

FIELDS = (
    "title", "kind", "url", "minutes", "minutes_estimated", "price", "currency", "rating", "language",
    "difficulty", "released", "skills", "description", *STYLES, "retired",
)  # fmt: skip
TAGS = ("taught", "used")
MARKS = ("rungs", *TAGS)
MAX_MARKS = 200
MAX_TEXT = 50_000


def model_field(name: str) -> Any:
    return LearningObject._meta.get_field(name)


def blank() -> Values:
    return {name: model_field(name).get_default() for name in FIELDS} | {name: [] for name in MARKS}


def stored(objects: QuerySet[LearningObject]) -> dict[str, Values]:
    """One provider's objects by id, each with its `pk` and whether it is `withdrawn`."""
    rows = objects.order_by().values("pk", "ident", "withdrawn", *FIELDS)
    by_pk: dict[int, Values] = {row["pk"]: {**row, "rungs": [], "taught": [], "used": []} for row in rows}
    marks = Mark.objects.filter(learning_object__in=objects, competence__framework__slug=ECF)
    for pk, competence, level in marks.values_list("learning_object", "competence", "level"):
        by_pk[pk]["rungs"].append((competence, level))
    tags = TagMark.objects.filter(learning_object__in=objects)
    for pk, name, taught in tags.values_list("learning_object", "tag__name", "taught"):
        by_pk[pk]["taught" if taught else "used"].append(name)
    return {values["ident"]: values for values in by_pk.values()}


def restored(changes: Mapping[str, Any]) -> Values:
    """A submission's changes, with the types that JSON lost."""
    values = {name: model_field(name).to_python(v) if name in FIELDS else v for name, v in changes.items()}
    return values | ({"rungs": [tuple(rung) for rung in values["rungs"]]} if "rungs" in values else {})


def retired_by_hr(offer: Values) -> bool:
    return bool(offer["retired"] and not offer.get("withdrawn"))


def differences(old: Values, new: Mapping[str, Any]) -> Values:
    return {name: value for name, value in new.items() if _essence(name, value) != _essence(name, old[name])}


def _essence(name: str, value: Any) -> Any:
    if name in TAGS:
        return set(map(name_key, value))
    # A browser sends every line break as CRLF.
    return set(value) if name == "rungs" else value.splitlines() if isinstance(value, str) else value


class Cleaner:
    @cached_property
    def competences(self) -> dict[int, Competence]:
        return Competence.objects.filter(framework__slug=ECF).in_bulk()

    def clean(self, values: Mapping[str, Any]) -> Values:
        cleaned = {}
        for name, value in values.items():
            try:
                cleaned[name] = self._clean(name, value)
            except ValidationError as error:
                raise Refused(f"{capfirst(name)}: {error.messages[0]}") from None
        return cleaned

    def _clean(self, name: str, value: Any) -> Any:
        if name in FIELDS:
            if isinstance(value, str) and len(value) > MAX_TEXT:
                raise ValidationError(_("Give at most %(most)s characters.") % {"most": f"{MAX_TEXT:,}"})
            field = model_field(name)
            return field.clean(field.get_default() if value in (None, "") else value, None)
        if name not in MARKS:
            raise ValidationError(_("An offer has no such field."))
        if len(value) > MAX_MARKS:
            raise ValidationError(_("Choose at most %(most)s.") % {"most": MAX_MARKS})
        if name in TAGS:
            tag_name: Any = Tag._meta.get_field("name")
            return [tag_name.clean(text.strip(), None) for text in value]
        return sorted({self._rung(*rung) for rung in value})

    def _rung(self, pk: int, level: int) -> tuple[int, int]:
        with suppress(KeyError):
            self.competences[pk].check_level(level)
            return pk, level
        raise ValidationError(_("Choose among the e-CF competences."))
