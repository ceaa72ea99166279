from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from lms.forms.catalogue import LearningObjectForm, MarkFields, kind_field
from lms.forms.fields import EcfRungsField
from lms.models import LearningObject, new_ident
from lms.offers.shelf import Shelf
from lms.offers.values import FIELDS, TAGS, Values


class OfferForm(MarkFields, forms.ModelForm):
    """Only gathers values: `save_offer` stores them."""

    kind = kind_field()
    rungs = EcfRungsField(label=_("Competence levels that it teaches"))

    class Meta(LearningObjectForm.Meta):
        model = LearningObject
        help_texts = {"ident": _("Your files name the offer by it."), "currency": _("Such as EUR.")}

    def __init__(self, data: Any, shelf: Shelf, ident: str | None) -> None:
        initial: Values = {"ident": new_ident()}
        if ident is not None:
            initial = shelf.draft(ident) | {"ident": ident}
            initial["rungs"] = [f"{pk}:{level}" for pk, level in initial["rungs"]]
        super().__init__(data, initial=initial)
        self.provider = shelf.provider
        self.fields["ident"].disabled = ident is not None

    def clean_ident(self) -> str:
        ident = self.cleaned_data["ident"]
        if not self.fields["ident"].disabled and ident in Shelf(self.provider, [ident]):
            raise forms.ValidationError(gettext("You have an offer with this id already."))
        return ident

    def clean_language(self) -> str:
        return self.cleaned_data["language"].lower()

    def values(self) -> Values:
        given = {name: value for name, value in self.cleaned_data.items() if name in (*FIELDS, *TAGS)}
        rungs = [(competence.pk, level) for competence, level in self.cleaned_data["rungs"]]
        return given | {"rungs": rungs, "retired": False}


class AccountForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=200)
    email = forms.EmailField(label=_("Email address"), max_length=254)
