import pytest
from django import forms
from django.forms.renderers import DjangoTemplates
from django.test.html import parse_html
from django.utils.translation import gettext_lazy

from core.forms import FormRenderer

AWKWARD = '\n"><b>&amp;'
CHOICES = [("", "—"), (1, 1), (AWKWARD, gettext_lazy("<All>"))]
ATTRS = {
    "required": True,
    "disabled": False,
    "rows": 1000,
    "data-x": AWKWARD,
    "title": gettext_lazy("Search"),
}
WIDGETS = [
    *(kind() for kind in (forms.TextInput, forms.NumberInput, forms.HiddenInput, forms.SearchInput)),
    *(kind() for kind in (forms.EmailInput, forms.URLInput, forms.CheckboxInput, forms.Textarea)),
    forms.DateInput({"type": "date"}),
    forms.DateTimeInput(),
    forms.Select(choices=CHOICES),
    forms.Select(choices=[("Group", CHOICES)]),
    forms.SelectMultiple(choices=CHOICES),
]


@pytest.mark.parametrize("value", [None, "", 0, 1, AWKWARD])
def test_widgets_are_what_django_would_write(value):
    for widget in WIDGETS:
        ours, theirs = (widget.render("a", value, ATTRS, each()) for each in (FormRenderer, DjangoTemplates))
        assert parse_html(ours) == parse_html(theirs)
        assert "<b>" not in ours


@pytest.mark.parametrize("widget", [forms.RadioSelect, forms.CheckboxSelectMultiple])
def test_so_are_single_choices(widget):
    class Form(forms.Form):
        answer = forms.ChoiceField(choices=CHOICES, widget=widget, initial=1)

    def html(renderer):
        return [(parse_html(each.tag()), parse_html(str(each))) for each in Form(renderer=renderer)["answer"]]

    assert html(FormRenderer()) == html(DjangoTemplates())


def test_a_text_keeps_its_first_line_break():
    assert forms.Textarea().render("a", "\nText", renderer=FormRenderer()).endswith(">\n\nText</textarea>")
