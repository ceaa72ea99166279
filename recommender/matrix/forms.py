from typing import Any, cast

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from core.access import Actor
from core.searching import search
from core.widgets import Picker
from lms.models import Person, Profile
from recommender.matrix.cells import Total
from recommender.matrix.grid import Matrix, build


def role_field(label: Any) -> "forms.ModelChoiceField[Profile]":
    return forms.ModelChoiceField(
        Profile.objects.all(), label=label, required=False, widget=Picker("lookup_profiles")
    )


class PeopleForm(forms.Form):
    """Which of the people that the user may see a report is about."""

    q = forms.CharField(label=_("Search"), required=False, max_length=200, widget=forms.SearchInput)
    team = forms.ModelChoiceField(
        Person.objects.none(), label=_("Team of"), required=False, widget=Picker("lookup_people")
    )
    department = forms.ChoiceField(label=_("Department"), required=False)

    def __init__(self, data: Any, by: Actor) -> None:
        super().__init__(data)
        self.visible = Person.objects.visible_to(by).active()
        cast(forms.ModelChoiceField, self.fields["team"]).queryset = self.visible
        names = self.visible.exclude(department="").order_by("department").values_list("department")
        choices = [("", _("All")), *((name, name) for (name,) in names.distinct())]
        cast(forms.ChoiceField, self.fields["department"]).choices = choices

    def people(self) -> QuerySet[Person]:
        people = self.visible
        if team := self.cleaned_data["team"]:
            people = people.below(team)
        if department := self.cleaned_data["department"]:
            people = people.filter(department=department)
        return people

    def searched(self) -> QuerySet[Person]:
        return search(self.people(), self.cleaned_data["q"], "name", "email", "ident")


class MatrixForm(PeopleForm):
    profile = role_field(_("Target role"))
    against = role_field(_("Compare with role"))
    sort = forms.CharField(required=False, widget=forms.HiddenInput)
    skill = forms.IntegerField(required=False, widget=forms.HiddenInput)
    total = forms.ChoiceField(
        required=False, choices=[(total.value, total.value) for total in Total], widget=forms.HiddenInput
    )

    def chosen(self) -> QuerySet[Person]:
        profile = self.cleaned_data["profile"]
        return self.searched().filter(profile=profile) if profile else self.searched()

    def matrix(self) -> Matrix:
        given = self.cleaned_data
        matrix = build(self.chosen(), given["against"] or given["profile"])
        if given["skill"] and given["total"]:
            matrix = matrix.behind(given["skill"], Total(given["total"]))
        if given["sort"] == "gaps":
            return matrix.by_gaps()
        key = next((skill.key for skill in matrix.skills if str(skill.key) == given["sort"]), None)
        return matrix.by_level(key) if key else matrix
