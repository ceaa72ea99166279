"""The HTML of Django's commonest widgets.

Django renders up to four nested templates for one control, which takes most of the time of a long form.
"""

from collections.abc import Callable
from typing import Any

from django.forms import Select
from django.utils.formats import localize
from django.utils.html import conditional_escape as escape

# What `Widget.get_context` holds under "widget".
Widget = dict[str, Any]


def _attributes(widget: Widget) -> str:
    return "".join(
        f" {escape(name)}" if value is True else f' {escape(name)}="{escape(value)}"'
        for name, value in widget["attrs"].items()
        if value is not False
    )


def _input(widget: Widget) -> str:
    kind, name = escape(widget["type"]), escape(widget["name"])
    value = "" if widget["value"] is None else f' value="{escape(widget["value"])}"'
    return f'<input type="{kind}" name="{name}"{value}{_attributes(widget)}>'


def _bare_choice(widget: Widget) -> str | None:
    return None if widget.get("wrap_label") else _input(widget)


def _textarea(widget: Widget) -> str:
    # A browser drops the first line break, which must not be one of the text's own.
    text = escape(widget["value"] or "")
    return f'<textarea name="{escape(widget["name"])}"{_attributes(widget)}>\n{text}</textarea>'


def _option(option: Widget) -> str:
    label = escape(localize(option["label"]))
    return f'<option value="{escape(option["value"])}"{_attributes(option)}>{label}</option>\n'


def _select(widget: Widget) -> str | None:
    options = [option for _name, group, _index in widget["optgroups"] for option in group]
    grouped = any(name for name, _group, _index in widget["optgroups"])
    if grouped or any(option["template_name"] != Select.option_template_name for option in options):
        return None
    lines = "".join(map(_option, options))
    return f'<select name="{escape(widget["name"])}"{_attributes(widget)}>\n{lines}</select>'


def _template(name: str) -> str:
    return f"django/forms/widgets/{name}.html"


_INPUTS = ("checkbox", "date", "datetime", "email", "hidden", "input", "number", "search", "text", "url")

# By the name of the template that each stands for. An answer of None leaves the widget to that template.
SHORTCUTS: dict[str, Callable[[Widget], str | None]] = {
    **{_template(name): _input for name in _INPUTS},
    _template("checkbox_option"): _bare_choice,
    _template("radio_option"): _bare_choice,
    _template("select"): _select,
    _template("textarea"): _textarea,
}
