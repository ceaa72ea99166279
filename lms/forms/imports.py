"""Uploading a file, and saying how to read it."""

from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _

from core.access import Actor
from core.models import Upload
from lms import imports

AS_FOUND = ("", _("As found in the file"))
ENCODINGS = [
    ("utf-8", "UTF-8"),
    ("utf-16", "UTF-16"),
    ("cp1252", _("Western European (Windows)")),
    ("cp1250", _("Central European (Windows)")),
    ("cp1251", _("Cyrillic (Windows)")),
    ("cp1253", _("Greek (Windows)")),
    ("cp1254", _("Turkish (Windows)")),
    ("cp1257", _("Baltic (Windows)")),
    ("mac_roman", _("Western European (old Mac)")),
]


def provider_field() -> forms.CharField:
    return forms.CharField(
        label=_("Provider"),
        required=False,
        max_length=200,
        widget=forms.TextInput(attrs={"list": "providers", "autocomplete": "off"}),
        help_text=_("For a catalogue without a provider column: whose courses these are."),
    )


class UploadForm(forms.Form):
    kind = forms.ChoiceField(
        label=_("What is in the file?"),
        initial="catalog",
        widget=forms.RadioSelect,
    )
    file = forms.FileField(
        label=_("File"), help_text=_("CSV, TSV or XLSX, up to 200 MB. A framework may be JSON.")
    )
    provider = provider_field()

    def __init__(self, *args: Any, by: Actor, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        kinds = {name: kind.label for name, kind in imports.KINDS.items() if by.has_role(*kind.roles)}
        cast(forms.ChoiceField, self.fields["kind"]).choices = kinds.items()
        if "catalog" not in kinds:
            del self.fields["provider"]
            self.initial["kind"] = next(iter(kinds))
        if "offers" in kinds:
            self.fields["file"].help_text = _("CSV, TSV or XLSX, up to 200 MB.")
            self.fields["kind"].widget = forms.HiddenInput()
        elif "catalog" not in kinds:
            self.fields["file"].help_text = _("As Moodle or OpenSALT exports it, up to 100 MB.")


class ReadingForm(forms.Form):
    """How to read an upload: the options, and a column for each field."""

    provider = provider_field()
    currency = forms.RegexField(
        r"^[A-Za-z]{3}\Z",
        label=_("Currency of bare prices"),
        required=False,
        strip=True,
        help_text=_("Such as USD."),
    )
    duration_unit = forms.ChoiceField(
        label=_("Unit of bare durations"),
        required=False,
        choices=[AS_FOUND, *((unit, unit.capitalize()) for unit in imports.DURATION_UNITS)],
    )
    date_order = forms.ChoiceField(
        label=_("Dates"),
        required=False,
        choices=[AS_FOUND, ("dmy", _("Day first")), ("mdy", _("Month first"))],
    )
    level_in_pair = forms.ChoiceField(
        label=_("In a cell such as 4/3, the level is"),
        required=False,
        choices=[AS_FOUND, ("first", _("The first number")), ("second", _("The second number"))],
    )
    date = forms.DateField(
        label=_("Date of undated levels"),
        required=False,
        widget=forms.DateInput(attrs={"type": "date"}),
        help_text=_("When they were assessed. Without it they count as older than any other record."),
    )
    encoding = forms.ChoiceField(label=_("Encoding"), required=False, choices=[AS_FOUND, *ENCODINGS])

    def __init__(self, data: Any, upload: Upload) -> None:
        super().__init__(data, initial=upload.options)
        self.upload, report = upload, upload.report
        if upload.purpose != "catalog":
            del self.fields["provider"]
        if upload.purpose not in ("catalog", "offers"):
            del self.fields["currency"], self.fields["duration_unit"]
        if upload.purpose != "levels":
            del self.fields["date"], self.fields["level_in_pair"]
        if upload.purpose == "framework":
            del self.fields["date_order"]
        if report.get("sheets"):
            del self.fields["encoding"]
            sheets = [AS_FOUND, *((name, name) for name in report["sheets"])]
            self.fields["sheet"] = forms.ChoiceField(label=_("Sheet"), required=False, choices=sheets)
        self.option_names, self.asked = list(self.fields), report.get("asks", [])
        for name in self.asked:
            self.fields[name].widget.attrs["form"] = "reading"
        self.field_names = [
            field.name for field in imports.KINDS[upload.purpose].fields if "header" in report
        ]
        for name in self.field_names:
            self.fields[f"column_{name}"] = forms.ChoiceField(
                label=imports.KINDS[upload.purpose].heading(name),
                required=False,
                choices=[("", "—"), *((header, header) for header in report["header"])],
                initial=report["mapping"].get(name, ""),
            )

    def clean_date(self) -> str:
        return day.isoformat() if (day := self.cleaned_data["date"]) else ""

    def clean_encoding(self) -> str:
        encoding: str = self.cleaned_data["encoding"]
        if encoding and "encoding" in self.changed_data:
            try:
                bytes(self.upload.content).decode(encoding)
            except UnicodeError:
                raise forms.ValidationError(_("The file is not in this encoding. Choose another.")) from None
        return encoding

    def option_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.option_names if name not in self.asked]

    def asked_fields(self) -> list[forms.BoundField]:
        """Shown above the preview, outside the form's element."""
        return [self[name] for name in self.asked]

    def column_fields(self) -> list[forms.BoundField]:
        return [self[f"column_{name}"] for name in self.field_names]

    def options(self) -> dict[str, Any]:
        mapping = self.upload.options.get("mapping", {}) | {
            name: self.cleaned_data[f"column_{name}"]
            for name in self.field_names
            if f"column_{name}" in self.changed_data
        }
        if "encoding" in self.changed_data:
            # Only headers in plain letters read the same in another encoding.
            mapping = {name: header for name, header in mapping.items() if header.isascii()}
        elif "sheet" in self.changed_data or not self.field_names:
            # Another sheet has other headers, and a refused mapping must not stick.
            mapping = {}
        return {name: self.cleaned_data[name] for name in self.option_names} | {"mapping": mapping}
