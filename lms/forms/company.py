from typing import Any

from django import forms

from core import editing
from core.access import Actor
from lms.forms.fields import CurrencyField
from lms.models import Company, ExchangeRate


class CompanyForm(editing.RecordForm):
    class Meta:
        model = Company
        fields = ["name", "currency", "hours_per_week", "auto_confirm_up_to"]
        field_classes = {"currency": CurrencyField}


class BaseRateFormSet(forms.BaseModelFormSet):
    """Each rate is a record of its own, with its own audit entry."""

    by: Actor

    def save_new(self, form: Any, commit: bool = True) -> ExchangeRate:
        with editing.changing(form.instance, self.by):
            return form.save()

    def save_existing(self, form: Any, obj: ExchangeRate, commit: bool = True) -> ExchangeRate:
        return self.save_new(form)

    def delete_existing(self, obj: ExchangeRate, commit: bool = True) -> None:
        editing.delete(obj, self.by)


def rate_formset(data: Any, company: Company, by: Actor) -> Any:
    blank_rows = 2
    formset: Any = forms.modelformset_factory(
        ExchangeRate,
        formset=BaseRateFormSet,
        fields=["currency", "rate", "into"],
        field_classes={"currency": CurrencyField, "into": CurrencyField},
        extra=blank_rows,
        can_delete=True,
        can_delete_extra=False,
    )(data, prefix="rates", initial=[{"into": company.currency}] * blank_rows)
    formset.by = by
    return formset
