"""Fields for tags and rungs, which several forms share."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.db.models import Q
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from core.widgets import MultiPicker, ids_among
from lms.models import ECF, Competence, name_key

MAX_CHOSEN = 1_000
MAX_TAG_LENGTH = 100


def rung_option(competence: Competence, level: int) -> tuple[str, str]:
    words = {"name": Truncator(competence.name).chars(120), "level": level, "code": competence.reference}
    return f"{competence.pk}:{level}", _("%(name)s, level %(level)s (%(code)s)") % words


def _rungs(values: Iterable[str], among: Q) -> list[tuple[Competence, int]]:
    pairs = [pair for value in values if len(pair := ids_among(value.split(":"))) == 2]
    competences = Competence.objects.filter(among).in_bulk([pk for pk, _level in pairs])
    return [(competences[pk], level) for pk, level in pairs if pk in competences]


class ListField(forms.Field):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(required=False, **kwargs)

    def to_python(self, value: Any) -> list[Any]:
        values = list(dict.fromkeys(value or []))
        if len(values) > MAX_CHOSEN:
            raise forms.ValidationError(_("Choose at most %(most)s.") % {"most": MAX_CHOSEN})
        return values


class TagsField(ListField):
    """Cleans to names. Tags that are new are made only when the form is saved."""

    widget = MultiPicker("lookup_tag_names", create=True)

    def to_python(self, value: Any) -> list[str]:
        name = forms.CharField(max_length=MAX_TAG_LENGTH, required=False)
        names = [name.clean(text) for text in super().to_python(value)]
        return list({name_key(text): text for text in names if text}.values())


class RungPicker(MultiPicker):
    among = Q()

    def chosen(self, values: list[str]) -> Iterable[tuple[Any, str]]:
        return [rung_option(*rung) for rung in _rungs(values[:MAX_CHOSEN], self.among)]


class RungsField(ListField):
    """Cleans to pairs of a competence and a level that it defines."""

    widget = RungPicker("lookup_rungs")

    def to_python(self, value: Any) -> list[tuple[Competence, int]]:
        values = super().to_python(value)
        rungs = list(dict.fromkeys(_rungs(values, self.widget.among)))
        if len(rungs) < len(values):
            raise forms.ValidationError(_("One of these competences no longer exists. Choose again."))
        for competence, level in rungs:
            competence.check_level(level)
        return rungs


class EcfRungPicker(RungPicker):
    among = Q(framework__slug=ECF)


class EcfRungsField(RungsField):
    """For outsiders, who must not learn the names in the company's own frameworks."""

    widget = EcfRungPicker("lookup_rungs")


class DayInput(forms.DateInput):
    input_type = "date"

    def __init__(self) -> None:
        super().__init__(format="%Y-%m-%d")


class CurrencyField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").upper()
