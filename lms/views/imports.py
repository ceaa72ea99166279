from typing import Any, cast

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from core.access import Actor, Role, actor, allow
from core.errors import Refused
from core.models import Upload
from core.pages import PAGE_SIZE, posted
from lms import imports, uploads
from lms.exports import EXPORTS, export_table
from lms.models import Provider

CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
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
                label=name.replace("_", " "),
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


def _upload(request: HttpRequest, pk: int) -> Upload:
    kinds = [name for name, kind in imports.KINDS.items() if actor(request).has_role(*kind.roles)]
    return get_object_or_404(
        Upload.objects.visible_to(actor(request)).defer("content"), pk=pk, purpose__in=kinds
    )


def _checked(request: HttpRequest, upload: Upload) -> HttpResponse:
    job = uploads.start_check(upload, by=actor(request))
    return redirect(job) if job else redirect("import_preview", upload.pk)


def _provider_names(request: HttpRequest) -> Any:
    return Provider.objects.visible_to(actor(request)).values_list("name", flat=True)[:200]


@allow(Role.TEACHER, Role.PROVIDER)
def start(request: HttpRequest) -> HttpResponse:
    form = UploadForm(posted(request), request.FILES or None, initial=request.GET.dict(), by=actor(request))
    if form.is_valid():
        try:
            return _checked(request, uploads.receive(**form.cleaned_data, by=actor(request)))
        except Refused as refusal:
            form.add_error("file", str(refusal))
    context = {
        "form": form,
        "providers": _provider_names(request),
        "tables": [imports.KINDS[name] for name in EXPORTS],
    }
    for_provider = actor(request).has_role(Role.PROVIDER)
    return render(request, "lms/offers/upload.html" if for_provider else "lms/imports/start.html", context)


@allow(Role.TEACHER, Role.PROVIDER)
def preview(request: HttpRequest, pk: int) -> HttpResponse:
    upload = _upload(request, pk)
    form = None if upload.report.get("applied") else ReadingForm(posted(request), upload)
    if form and form.is_valid():
        upload.options = form.options()
        return _checked(request, upload)
    context = {
        "upload": upload,
        "report": upload.report,
        "kind": imports.KINDS[upload.purpose],
        "form": form,
        "results_url": upload.report.get("result_url") or imports.KINDS[upload.purpose].result_url,
        "providers": _provider_names(request),
        "rejected": Paginator(upload.report.get("rejected", []), PAGE_SIZE).get_page(request.GET.get("page")),
    }
    return render(request, "lms/imports/preview.html", context)


@allow(Role.TEACHER, Role.PROVIDER)
@require_POST
def apply(request: HttpRequest, pk: int) -> HttpResponse:
    skip_rejected = "skip_rejected" in request.POST
    return redirect(
        uploads.start_import(_upload(request, pk), skip_rejected=skip_rejected, by=actor(request))
    )


@allow(Role.TEACHER, Role.PROVIDER)
@require_POST
def discard(request: HttpRequest, pk: int) -> HttpResponse:
    _upload(request, pk).delete()
    messages.info(request, _("The file was discarded."))
    return redirect("imports")


@allow(Role.HR)
def export(request: HttpRequest, kind: str, extension: str) -> HttpResponse:
    if kind not in EXPORTS or extension not in CONTENT_TYPES:
        raise Http404
    return HttpResponse(
        export_table(kind, by=actor(request), xlsx=extension == "xlsx", for_excel=True),
        content_type=CONTENT_TYPES[extension],
        headers={"Content-Disposition": content_disposition_header(True, f"{kind}.{extension}")},
    )
