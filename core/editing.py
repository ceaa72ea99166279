"""Creating and changing a record: one check, write and audit for page, admin and API.

A model takes part by defining `editable_by(actor)`. It may list `audited_sets` (related managers that count
as part of the record) and `unaudited_fields` (secrets and private values). The model of such a set may list
in `named_by` the relations that its name needs.
"""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django import forms
from django.db import transaction
from django.db.models import Model
from django.utils.translation import gettext as _

from core import audit
from core.access import Actor, ensure
from core.errors import Refused

M = TypeVar("M", bound=Model)


def snapshot(record: Model) -> dict[str, Any]:
    hidden = getattr(record, "unaudited_fields", ())
    values = {
        field.name: field.value_from_object(record)
        for field in record._meta.concrete_fields
        if field.editable and not field.primary_key and field.name not in hidden
    }
    for name in getattr(record, "audited_sets", ()):
        items = getattr(record, name).all()
        items = items.prefetch_related(*getattr(items.model, "named_by", ()))
        values[name] = sorted(map(audit.in_words, items))
    return values


def version_of(record: Model) -> str:
    """Changes whenever the stored record does."""
    return hashlib.sha256(repr(snapshot(record)).encode()).hexdigest()[:16]


@contextmanager
def changing(record: Any, by: Actor, *, seen: str = "") -> Iterator[None]:
    """Check the actor's right, run the block that saves `record`, and audit what differs.

    `seen` is the version that the editor started from: if someone else has saved since, nothing is written.
    """
    rows = type(record)._base_manager
    with transaction.atomic():
        stored = rows.select_for_update().get(pk=record.pk) if record.pk else None
        ensure(record.editable_by(by) and (stored is None or stored.editable_by(by)))
        if stored and seen and seen != version_of(stored):
            raise Refused(
                _(
                    "Someone else changed this while you were editing, so nothing was saved. "
                    "Open it again to see their change, then repeat yours."
                )
            )
        before = snapshot(stored) if stored else {}
        yield
        after = snapshot(rows.get(pk=record.pk))
        changes = {name: [before.get(name), new] for name, new in after.items() if before.get(name) != new}
        if changes:
            audit.record(by, "changed" if stored else "created", record, fields=changes)


def update(record: M, by: Actor, **values: Any) -> M:
    """Set fields on a new or stored record. Raises ValidationError for values that the model refuses."""
    for name, value in values.items():
        setattr(record, name, value)
    with changing(record, by):
        record.full_clean()
        record.save(update_fields=list(values) if record.pk else None)
    return record


@transaction.atomic
def delete(record: Any, by: Actor) -> None:
    ensure(record.editable_by(by))
    audit.record(by, "deleted", record)
    record.delete()


class RecordForm(forms.ModelForm):
    """A model form that remembers which version of the record it showed."""

    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk and not self.is_bound:
            self.initial["seen"] = version_of(self.instance)


def save_form(form: RecordForm, by: Actor, *formsets: forms.BaseInlineFormSet) -> Any:
    with changing(form.instance, by, seen=form.cleaned_data["seen"]):
        record = form.save()
        for formset in formsets:
            formset.instance = record
            formset.save()
    return record
