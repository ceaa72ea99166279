from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from core.access import Role, actor, allow
from core.downloads import TABLE_TYPES, attachment
from core.forms import refusal_on
from core.models import Upload
from core.pages import PAGE_SIZE, posted
from lms import imports, uploads
from lms.exports import EXPORTS, export_table
from lms.forms.imports import ReadingForm, UploadForm
from lms.models import Provider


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
        with refusal_on(form, "file"):
            return _checked(request, uploads.receive(**form.cleaned_data, by=actor(request)))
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
    if kind not in EXPORTS or extension not in TABLE_TYPES:
        raise Http404
    content = export_table(kind, by=actor(request), xlsx=extension == "xlsx", for_excel=True)
    return attachment(content, f"{kind}.{extension}")
