"""Imports and exports."""

import datetime as dt
from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _
from django_filters import CharFilter
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from core.access import Role
from core.downloads import TABLE_TYPES, attachment
from core.errors import Refused
from core.models import Upload
from lms import imports, uploads
from lms.exports import EXPORTS, export_table
from lms.forms.imports import ENCODINGS
from lms.imports.kinds import LEVEL_PLACES
from nextrung.api.frame.fields import JobSerializer
from nextrung.api.frame.files import FILE
from nextrung.api.frame.lists import FilterSet
from nextrung.api.frame.policies import BoundedJSON, CheckedMultiPart
from nextrung.api.frame.shapes import Strict
from nextrung.api.frame.views import Resource
from nextrung.api.records.base import Readable, Shape, Values


def _choice(choices: Sequence[str], help_text: str) -> serializers.ChoiceField:
    return serializers.ChoiceField(choices, required=False, allow_blank=True, help_text=help_text)


def _text(help_text: str) -> serializers.CharField:
    return serializers.CharField(max_length=200, required=False, allow_blank=True, help_text=help_text)


class Reading(Strict):
    provider = _text("For catalogue rows that name none.")
    currency = serializers.RegexField(
        "^[A-Za-z]{3}$", required=False, allow_blank=True, help_text="For prices that name none."
    )
    duration_unit = _choice(imports.DURATION_UNITS, "Of bare numbers.")
    date_order = _choice(imports.DATE_ORDERS, "Day first, or month first.")
    encoding = _choice([name for name, _label in ENCODINGS], "Found out if left empty.")
    sheet = _text("Of a workbook.")
    date = serializers.DateField(required=False, help_text="Of levels that have none.")
    level_in_pair = _choice(LEVEL_PLACES, "Which number is the level in a cell such as 4/3.")

    def validate_date(self, day: dt.date) -> str:
        return day.isoformat()


class ImportOptionsSerializer(Reading):
    mapping = serializers.DictField(
        child=serializers.CharField(allow_blank=True, trim_whitespace=False),
        required=False,
        help_text="The header of the column for each field, where it is not recognised.",
    )


class NewImportSerializer(Reading):
    kind = serializers.ChoiceField(list(imports.KINDS))
    file = serializers.FileField()


class ImportCountsSerializer(serializers.Serializer):
    created = serializers.IntegerField()
    updated = serializers.IntegerField()
    unchanged = serializers.IntegerField()
    rejected = serializers.IntegerField()


class ImportSerializer(Shape):
    kind = serializers.CharField(source="purpose")
    state = serializers.ChoiceField(["checking", "refused", "checked", "applied"])
    counts = ImportCountsSerializer(allow_null=True)
    options = serializers.DictField()
    report = serializers.DictField(
        source="findings", help_text="Rejected rows with their reasons, remarks, warnings, or the refusal."
    )
    job = serializers.IntegerField(allow_null=True, help_text="The check of a large file, when just started.")

    class Meta:
        model = Upload
        fields = ["id", "kind", "name", "created_at", "state", "counts", "options", "report", "job"]


class ImportFilters(FilterSet):
    kind = CharFilter("purpose")


class ApplyImportSerializer(Strict):
    skip_rejected = serializers.BooleanField(default=False, help_text="Otherwise one bad row stops it all.")


class Imports(Readable):
    """Uploading a file is a dry run: it reports what would change. Applying it stores all or nothing."""

    roles = (Role.TEACHER, Role.PROVIDER)
    serializer_class = ImportSerializer
    parser_classes = [BoundedJSON, CheckedMultiPart]
    filterset_class = ImportFilters
    search_fields = ["name"]
    ordering_fields = ["id", "name"]

    def get_queryset(self) -> QuerySet[Upload]:
        kinds = [name for name, kind in imports.KINDS.items() if self.by.has_role(*kind.roles)]
        return Upload.objects.visible_to(self.by).filter(purpose__in=kinds).defer("content").order_by("-pk")

    def complete(self, records: Sequence[Any]) -> None:
        for upload in records:
            report = upload.report
            upload.counts, upload.job = report.get("counts"), getattr(upload, "job", None)
            upload.findings = {name: report[name] for name in report if name not in ("layout", "counts")}
            signs = {"applied": "applied", "refusal": "refused", "counts": "checked"}
            upload.state = next((state for sign, state in signs.items() if sign in report), "checking")

    @extend_schema(request={"multipart/form-data": NewImportSerializer})
    def create(self, request: Request) -> Response:
        """Upload a file and check it. Nothing is imported yet."""
        given = self.valid(NewImportSerializer)
        upload = uploads.receive(given.pop("kind"), given.pop("file"), by=self.by)
        return self._checked(upload, {name: value for name, value in given.items() if value}, 201)

    @extend_schema(request={"application/json": ImportOptionsSerializer})
    def partial_update(self, request: Request, pk: str) -> Response:
        """Say how to read the file, and check it again."""
        return self._checked(self._unapplied(), self.valid(ImportOptionsSerializer), 200)

    def destroy(self, request: Request, pk: str) -> Response:
        """Discard the file. What was imported from it stays."""
        self.get_object().delete()
        return Response(status=204)

    @extend_schema(request={"application/json": ApplyImportSerializer}, responses={202: JobSerializer})
    @action(detail=True, methods=["post"])
    def apply(self, request: Request, pk: str) -> Response:
        """Import the file, as a job. Applying it twice imports it once."""
        job = uploads.start_import(self.get_object(), **self.valid(ApplyImportSerializer), by=self.by)
        return self.show(JobSerializer, job, 202)

    def _unapplied(self) -> Upload:
        upload = self.get_object()
        if upload.report.get("applied"):
            raise Refused(_("This file has been imported already. Upload it again to change it."))
        return upload

    def _checked(self, upload: Upload, options: Values, status: int) -> Response:
        upload.options |= options
        # With an empty report, what was remembered of such files would replace the caller's choices.
        if upload.report or not options.keys().isdisjoint(uploads.REMEMBERED):
            upload.report = {"layout": upload.report.get("layout")}
        stored = Upload.objects.filter(pk=upload.pk).exclude(report__has_key="applied")
        stored.update(options=upload.options, report=upload.report)
        job = uploads.start_check(upload, by=self.by)
        checked: Any = self.get_queryset().get(pk=upload.pk)
        checked.job = job and job.pk
        return self.one(checked, status)


class ExportSerializer(serializers.Serializer):
    kind = serializers.CharField()
    columns = serializers.ListField(child=serializers.CharField())


class TableFormat(serializers.Serializer):
    format = serializers.ChoiceField(list(TABLE_TYPES), default="csv")


class Exports(Resource):
    """Whole tables, in the form that imports read back."""

    roles = (Role.HR,)
    serializer_class = ExportSerializer
    lookup_field = "kind"
    lookup_value_regex = "[a-z_]+"

    def list(self, request: Request) -> Response:
        kinds = [{"kind": kind, "columns": export.header} for kind, export in EXPORTS.items()]
        return self.page_of(ExportSerializer, kinds)

    @extend_schema(
        parameters=[OpenApiParameter("kind", str, "path", enum=[*EXPORTS]), TableFormat], responses=FILE
    )
    def retrieve(self, request: Request, kind: str) -> HttpResponse:
        if kind not in EXPORTS:
            raise Http404
        chosen = self.valid(TableFormat, request.query_params)["format"]
        content = export_table(kind, by=self.by, xlsx=chosen == "xlsx")
        return attachment(content, f"{kind}.{chosen}")
