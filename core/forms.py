from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.forms import BaseForm
from django.forms.renderers import TemplatesSetting
from django.forms.utils import ErrorList
from django.http import HttpRequest
from django.utils.safestring import mark_safe

from core.errors import NotAllowed, Refused
from core.widget_html import SHORTCUTS


class FormRenderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"

    def render(self, template_name: str, context: dict[str, Any], request: HttpRequest | None = None) -> str:
        if template_name == ErrorList.template_name and not context["errors"]:
            return ""
        shortcut = SHORTCUTS.get(template_name)
        html = shortcut(context["widget"]) if shortcut else None
        return super().render(template_name, context, request) if html is None else mark_safe(html)


@contextmanager
def refusal_on(form: BaseForm, field: str | None = None) -> Iterator[None]:
    """A refusal ends the block and goes onto the form, which keeps its answers."""
    try:
        yield
    except NotAllowed:
        raise
    except Refused as refusal:
        form.add_error(field, str(refusal))
