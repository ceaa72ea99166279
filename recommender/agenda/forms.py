from typing import Any

from django import forms
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

MINUTES_A_DAY = 24 * 60


class StudyWeekForm(forms.Form):
    hours = forms.FloatField(label=_("Hours a week"), min_value=0.5, max_value=60, step_size=0.5)
    days = forms.TypedMultipleChoiceField(
        label=_("On"), coerce=int, choices=list(WEEKDAYS_ABBR.items()), widget=forms.CheckboxSelectMultiple
    )
    starts_at = forms.TimeField(label=_("Starting at"), widget=forms.TimeInput({"type": "time"}, "%H:%M"))

    def clean_days(self) -> list[int]:
        return sorted(set(self.cleaned_data["days"]))

    def clean(self) -> dict[str, Any]:
        week = self.cleaned_data
        if not self.errors:
            start = week["starts_at"].hour * 60 + week["starts_at"].minute
            if start + week["hours"] * 60 / len(week["days"]) > MINUTES_A_DAY:
                raise forms.ValidationError(
                    gettext(
                        "That would run past midnight. Choose more days, fewer hours or an earlier start."
                    )
                )
        return week
