"""Parts for serializers."""

from typing import Any

from django.db.models import Model
from rest_framework import serializers

from core.models import Job


class Visible(serializers.PrimaryKeyRelatedField):
    """The id of a record that the caller may see: `Visible(queryset=Person.objects.all())`."""

    def get_queryset(self) -> Any:
        rows: Any = super().get_queryset()
        return rows.visible_to(self.context["view"].by)

    def to_internal_value(self, data: Any) -> Model:
        if not isinstance(data, int):
            self.fail("incorrect_type", data_type=type(data).__name__)
        return super().to_internal_value(data)


class JobSerializer(serializers.ModelSerializer):
    """Long work. Ask for it again until its state is `done` or `failed`."""

    class Meta:
        model = Job
        fields = [
            "id",
            "title",
            "state",
            "percent",
            "message",
            "result",
            "error",
            "created_at",
            "finished_at",
        ]
        read_only_fields = fields
