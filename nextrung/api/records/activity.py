"""Jobs, notices and the audit log."""

from django.db.models import QuerySet
from django_filters import BooleanFilter
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from core import notices
from core.access import Role
from core.models import AuditEntry, Job, Notice
from nextrung.api.frame.fields import JobSerializer
from nextrung.api.frame.lists import FilterSet
from nextrung.api.frame.shapes import Strict
from nextrung.api.records.base import Readable, Shape, id_of


class Jobs(Readable):
    """Long work that the caller started. HR also sees the system's, and an administrator everyone's."""

    roles = tuple(Role)
    serializer_class = JobSerializer
    filterset_fields = ["state"]
    search_fields = ["title"]
    ordering_fields = ["id", "created_at", "finished_at"]

    def get_queryset(self) -> QuerySet[Job]:
        return Job.objects.visible_to(self.by).defer("params")


class NoticeSerializer(Shape):
    class Meta:
        model = Notice
        fields = ["id", "text", "url", "created_at", "read_at"]


class ReadNoticesSerializer(Strict):
    up_to = serializers.IntegerField(help_text="The id of the newest notice that was shown.")


class NoticeFilters(FilterSet):
    unread = BooleanFilter("read_at", "isnull")


class Notices(Readable):
    """What the caller should know, newest first."""

    roles = tuple(Role)
    serializer_class = NoticeSerializer
    filterset_class = NoticeFilters
    search_fields = ["text"]
    ordering_fields = ["id"]

    def get_queryset(self) -> QuerySet[Notice]:
        return Notice.objects.visible_to(self.by)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def read(self, request: Request, pk: str) -> Response:
        """Mark one as read."""
        notices.mark_read(by=self.by, pk=self.get_object().pk)
        return self.one(self.get_object())

    @extend_schema(request=ReadNoticesSerializer, responses={204: None})
    @action(detail=False, methods=["post"], url_path="read-all")
    def read_all(self, request: Request) -> Response:
        """Mark all as read, apart from those that arrived since."""
        notices.mark_read(by=self.by, pk__lte=self.valid(ReadNoticesSerializer)["up_to"])
        return Response(status=204)


class AuditEntrySerializer(Shape):
    actor = id_of("actor", allow_null=True, help_text="Empty for the system, or for someone since erased.")
    subject = id_of("subject", allow_null=True, help_text="The person whom it is about.")

    class Meta:
        model = AuditEntry
        fields = ["id", "at", "actor", "actor_erased", "verb", "target_type", "target_id", "label", "subject"]
        fields += ["changes"]


class AuditLog(Readable):
    """Who changed what, newest first."""

    roles = (Role.HR,)
    serializer_class = AuditEntrySerializer
    filterset_fields = {
        **{name: ["exact"] for name in ("actor", "subject", "verb", "target_type", "target_id")},
        "at": ["gte", "lte"],
        "id": ["gt"],
    }
    search_fields = ["label", "verb"]
    ordering_fields = ["id", "at"]

    def get_queryset(self) -> QuerySet[AuditEntry]:
        return AuditEntry.objects.visible_to(self.by)
