from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.access import Actor, Role
from core.editing import RecordForm
from core.errors import Refused
from core.widgets import Picker
from lms.actions.people import check_access_kept
from lms.forms.fields import DayInput, RungsField
from lms.forms.held import Held
from lms.models import Competence, Person, Profile, Tag


class KeepsAccess(forms.ModelForm):
    """For every form that edits a person."""

    by: Actor

    def clean(self) -> dict[str, Any] | None:
        try:
            check_access_kept(self.instance, self.cleaned_data, by=self.by)
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
        return super().clean()


class PersonForm(KeepsAccess, RecordForm):
    class Meta:
        model = Person
        fields = ["name", "email", "department", "manager", "profile", "ident"]
        fields += ["is_hr", "is_teacher", "is_superuser"]
        widgets = {"manager": Picker("lookup_people"), "profile": Picker("lookup_profiles")}
        help_texts = {
            "email": _("They sign in with it."),
            "manager": _("Confirms their levels. Without one, HR does."),
            "profile": _("Their plan leads to this role."),
            "ident": _("The staff number, by which files name this person. Keep this if you have none."),
            "is_hr": _("Sees everyone, and edits people, roles and the catalogue."),
            "is_teacher": _("Builds competence trees and runs classes."),
            "is_superuser": _("May do everything, and appoint other administrators."),
        }

    def __init__(self, *args: Any, by: Actor, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.by = by
        if not by.has_role(Role.ADMIN):
            del self.fields["is_superuser"]
        fields: dict[str, Any] = self.fields
        fields["manager"].queryset = Person.objects.employees().filter(
            Q(is_active=True) | Q(pk=self.instance.manager_id)
        )
        fields["profile"].queryset = Profile.objects.filter(Q(retired=False) | Q(pk=self.instance.profile_id))

    def clean_email(self) -> str | None:
        return (self.cleaned_data["email"] or "").lower() or None


class ConfirmLevelsForm(forms.Form):
    """A choice for each thing that the person holds or their role asks for. None is made in advance."""

    others = RungsField(label=_("Other competences"))
    evidence = forms.CharField(
        label=_("Evidence"),
        required=False,
        max_length=2000,
        widget=forms.Textarea({"rows": 2}),
        help_text=_("What you saw, or a certificate. The person can read this."),
    )
    expires = forms.DateField(
        label=_("Valid until"), required=False, widget=DayInput, help_text=_("Empty means no end.")
    )

    def __init__(self, data: Any, held: list[Held]) -> None:
        super().__init__(data)
        self.held = {f"{row.kind}-{row.item.pk}": row for row in held}
        for name, row in self.held.items():
            choices: list[tuple[Any, str]] = [("", gettext("No change")), (0, gettext("Not held"))]
            if isinstance(row.item, Competence):
                choices += [(n, gettext("Level %(level)s") % {"level": n}) for n in row.item.levels]
            else:
                choices.append((1, gettext("Held")))
            self.fields[name] = forms.TypedChoiceField(
                label=row.item.name, choices=choices, coerce=int, empty_value=None, required=False
            )

    def rows(self) -> list[tuple[Held, forms.BoundField]]:
        return [(row, self[name]) for name, row in self.held.items()]

    def levels(self) -> dict[Competence | Tag, int]:
        others = sorted(self.cleaned_data.get("others", []), key=lambda rung: rung[1])
        chosen = {row.item: self.cleaned_data.get(name) for name, row in self.held.items()}
        return dict(others) | {item: level for item, level in chosen.items() if level is not None}

    def clean(self) -> None:
        if not self.errors and not self.levels():
            raise forms.ValidationError(gettext("Choose at least one level to confirm."))
