from django.db.models import QuerySet
from rest_framework.mixins import ListModelMixin, RetrieveModelMixin

from core.access import Role
from core.models import Job
from nextrung.api.frame.fields import JobSerializer
from nextrung.api.frame.views import Resource


class Jobs(ListModelMixin, RetrieveModelMixin, Resource):
    """Long work that the caller started. HR also sees the system's, and an administrator everyone's."""

    roles = tuple(Role)
    serializer_class = JobSerializer
    filterset_fields = ["state"]
    search_fields = ["title"]
    ordering_fields = ["id", "created_at", "finished_at"]

    def get_queryset(self) -> QuerySet[Job]:
        return Job.objects.visible_to(self.by).defer("params")
