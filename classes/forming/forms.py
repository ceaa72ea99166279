import datetime as dt
from typing import Any

import django_filters
from django import forms
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classes.forming.topics import Topic
from classes.models import MAX_SEATS, Class
from core.searching import SearchFilterSet
from lms.models import Person

MAX_NEW_CLASSES = 100
DAY = forms.DateInput({"type": "date"}, "%Y-%m-%d")


class NewClassesForm(forms.Form):
    number = forms.IntegerField(label=_("Number of classes"), min_value=1, max_value=MAX_NEW_CLASSES)
    seats = forms.IntegerField(label=_("Seats in each"), min_value=1, max_value=MAX_SEATS)
    manager = forms.ModelChoiceField(
        Person.objects.active().filter(Q(is_teacher=True) | Q(is_hr=True) | Q(is_superuser=True)),
        label=_("Run by"),
    )
    starts = forms.DateField(label=_("First day"), widget=DAY)
    ends = forms.DateField(label=_("Last day"), widget=DAY)

    def clean_starts(self) -> dt.date:
        if self.cleaned_data["starts"] <= timezone.localdate():
            raise forms.ValidationError(gettext("Choose a day after today, so that people can be invited."))
        return self.cleaned_data["starts"]

    def clean_ends(self) -> dt.date:
        if self.cleaned_data["ends"] < self.cleaned_data.get("starts", dt.date.min):
            raise forms.ValidationError(gettext("The last day cannot come before the first."))
        return self.cleaned_data["ends"]


class DemandFilters(SearchFilterSet):
    search_fields = ("name",)

    served = django_filters.ChoiceFilter(
        label=_("Show"),
        method="by_service",
        empty_label=_("All topics"),
        choices=[("no", _("Without a class")), ("yes", _("With a class"))],
    )

    def by_service(self, rows: QuerySet, name: str, value: str) -> QuerySet:
        topics = Class.objects.current().values_list(*Topic._fields).order_by().distinct()
        served = Q(key__in=[Topic(*topic).key for topic in topics])
        return rows.filter(served if value == "yes" else ~served)


class PlacementFilters(SearchFilterSet):
    search_fields = ("person__name", "person__department")

    klass = django_filters.ModelChoiceFilter(
        label=_("Class"),
        queryset=Class.objects.none(),
        empty_label=_("Everyone"),
        null_label=_("Without a seat"),
    )

    def __init__(self, *args: Any, classes: QuerySet[Class]) -> None:
        super().__init__(*args)
        self.filters["klass"].queryset = classes
