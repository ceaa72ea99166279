from collections.abc import Iterator
from contextlib import contextmanager

from django.forms import BaseForm
from django.forms.renderers import TemplatesSetting

from core.errors import NotAllowed, Refused


class FormRenderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


@contextmanager
def refusal_on(form: BaseForm, field: str | None = None) -> Iterator[None]:
    """A refusal ends the block and goes onto the form, which keeps its answers."""
    try:
        yield
    except NotAllowed:
        raise
    except Refused as refusal:
        form.add_error(field, str(refusal))
