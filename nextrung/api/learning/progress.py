from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.mixins import ListModelMixin, RetrieveModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from core.access import Role
from lms.actions.progress import set_progress, undo_progress
from lms.models import LearningObject, Person, Progress
from nextrung.api.frame.fields import Visible
from nextrung.api.frame.shapes import MentionSerializer, Strict, optional
from nextrung.api.frame.views import Resource


class StepProgressSerializer(serializers.ModelSerializer):
    """Where a person stands with one learning object."""

    person = MentionSerializer()
    learning_object = MentionSerializer()

    class Meta:
        model = Progress
        fields = ["id", "person", "learning_object", "state", "date", "note"]


class NewProgressSerializer(Strict):
    person = optional(Visible, queryset=Person.objects.all(), help_text="By default the caller.")
    learning_object = Visible(queryset=LearningObject.objects.all())
    state = serializers.ChoiceField(Progress.State.choices)
    note = serializers.CharField(max_length=500, allow_blank=True, default="", help_text="Such as a reason.")


class ProgressRows(ListModelMixin, RetrieveModelMixin, Resource):
    """What the people whom the caller may see have started, completed, declined or said they know."""

    roles = (Role.EMPLOYEE,)
    serializer_class = StepProgressSerializer
    filterset_fields = {
        "person": ["exact"],
        "learning_object": ["exact"],
        "state": ["exact"],
        "date": ["gte", "lte"],
    }
    search_fields = ["learning_object__title", "person__name"]
    search_related_first = True
    ordering_fields = ["id", "date"]

    def get_queryset(self) -> QuerySet[Progress]:
        return Progress.objects.visible_to(self.by).select_related("person", "learning_object")

    @extend_schema(request=NewProgressSerializer, responses={200: StepProgressSerializer})
    def create(self, request: Request) -> Response:
        """Set where a person stands with an object, as of today. Their levels and plan follow at once."""
        given = self.valid(NewProgressSerializer)
        person = given.pop("person", None) or self.by
        return self.show(StepProgressSerializer, set_progress(person, by=self.by, **given))

    def destroy(self, request: Request, pk: str) -> Response:
        """Take it back, with the levels that it gave. A level confirmed since stays."""
        progress = self.get_object()
        undo_progress(progress.person, progress.learning_object, by=self.by)
        return Response(status=204)
