from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from core.access import Role
from core.widgets import Picker
from lms.forms.fields import RungPicker, RungsField
from lms.models import STYLES, Competence, Person, Tag
from recommender.finding import questions
from recommender.finding.words import LABELS, MEANINGS
from recommender.ranking.taste import CRITERIA, Method
from recommender.views.languages import language_name

if TYPE_CHECKING:
    from recommender.finding.search import Wish


def _within(field: type[forms.IntegerField], name: str, low: int, high: int, **more: Any) -> forms.Field:
    kind = gettext("Give a whole number from %(low)s to %(high)s.")
    if field is forms.FloatField:
        kind = gettext("Give a number from %(low)s to %(high)s.")
    message = kind % {"low": low, "high": high}
    return field(
        label=LABELS[name],
        help_text=MEANINGS[name],
        min_value=low,
        max_value=high,
        error_messages=dict.fromkeys(("required", "invalid", "min_value", "max_value"), message),
        **more,
    )


class SharesForm(forms.Form):
    """Four numbers from 0 to 100, of which only the proportions matter."""

    names: tuple[str, ...]
    number: type[forms.IntegerField]
    all_zero: StrOrPromise

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields = {name: _within(self.number, name, 0, 100) for name in self.names}

    def clean(self) -> None:
        if not self.errors and not any(self.cleaned_data.values()):
            self.add_error(self.names[0], self.all_zero)


class ScoresForm(SharesForm):
    names = STYLES
    number = forms.FloatField
    all_zero = _("All four are 0. Give at least one style a score above 0.")


class WeightsForm(SharesForm):
    names = CRITERIA
    number = forms.IntegerField
    all_zero = _("All four are 0. Give at least one criterion a weight above 0.")


class QuestionsForm(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for number, statement in enumerate(questions.STATEMENTS, start=1):
            self.fields[f"q{number}"] = forms.TypedChoiceField(
                label=statement,
                choices=questions.ANSWERS,
                coerce=int,
                widget=forms.RadioSelect,
                error_messages={"required": _("Choose one answer.")},
            )

    def clean(self) -> None:
        if not self.errors and not any(self.cleaned_data.values()):
            raise forms.ValidationError(
                _("With “Not me” for every statement, there is no preference to save.")
            )

    def scores(self) -> dict[str, float]:
        return questions.scores_from([self.cleaned_data[name] for name in self.fields])


class TutorForm(forms.Form):
    tutor = forms.EmailField(label=_("Your tutor's email address"))

    def clean_tutor(self) -> Person:
        tutor = Person.objects.filter(email=self.cleaned_data["tutor"].lower()).first()
        if tutor is None or not tutor.has_role(Role.EMPLOYEE):
            raise forms.ValidationError(_("No colleague has this address."))
        return tutor


class SuitabilityForm(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields = {style: _within(forms.FloatField, style, 1, 5, required=False) for style in STYLES}


class OneRungPicker(Picker):
    def chosen(self, values: list[str]) -> Iterable[tuple[Any, str]]:
        return RungPicker(self.lookup).chosen(values)


class RungField(forms.Field):
    widget = OneRungPicker("lookup_rungs")

    def to_python(self, value: Any) -> tuple[Competence, int] | None:
        return RungsField().to_python([value])[0] if value else None


class FindForm(forms.Form):
    q = forms.CharField(label=_("Words"), required=False, max_length=200, widget=forms.SearchInput)
    rung = RungField(label=_("Competence and level"), required=False)
    tag = forms.ModelChoiceField(
        Tag.objects.all(), label=_("Tag"), required=False, widget=Picker("lookup_tags")
    )
    hours = forms.FloatField(label=_("Hours, at most"), required=False, min_value=0)
    price = forms.FloatField(required=False, min_value=0)
    language = forms.ChoiceField(label=_("Language"), required=False)
    by = forms.ChoiceField(
        label=_("Rank by"),
        required=False,
        choices=[
            (Method.OVERALL, _("Overall score")),
            (Method.STYLE, _("My learning style")),
            (Method.ELECTRE, _("No weak spot (ELECTRE)")),
        ],
    )

    def __init__(self, data: Any, languages: Iterable[str], currency: str) -> None:
        super().__init__(data)
        self.fields["price"].label = gettext("Price, at most (%(currency)s)") % {"currency": currency}
        named = sorted(((code, language_name(code)) for code in languages if code), key=lambda pair: pair[1])
        self.fields["language"].choices = [("", _("Any that I read")), *named]  # type: ignore[attr-defined]

    def method(self) -> Method:
        return Method(self.cleaned_data["by"] or Method.OVERALL)

    def wish(self, person: Person) -> "Wish":
        from recommender.finding.search import Wish

        asked = self.cleaned_data
        return Wish(
            words=asked["q"],
            rung=asked["rung"] and (asked["rung"][0].pk, asked["rung"][1]),
            tag=asked["tag"] and asked["tag"].pk,
            most_minutes=asked["hours"] and asked["hours"] * 60,
            most_price=asked["price"],
            language=asked["language"],
            unread_languages=person.unread_languages,
        )
