"""Parts that all resources share."""

from collections.abc import Mapping
from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.forms import BaseForm
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers

from lms.models import MAX_LEVEL, Competence, Tag
from nextrung.api.frame.fields import Visible

ID = "[0-9]{1,18}"
Form = TypeVar("Form", bound=BaseForm)


def checked(form: Form) -> Form:
    """A page's own form, so that page and API accept the same."""
    if not form.is_valid():
        raise ValidationError(form.errors.as_data())
    return form


def query(name: str, kind: Any, description: str, **more: Any) -> OpenApiParameter:
    return OpenApiParameter(name, kind, description=description, **more)


def money(help_text: str = "In the company's currency.", **options: Any) -> serializers.DecimalField:
    return serializers.DecimalField(max_digits=26, decimal_places=2, help_text=help_text, **options)


def share(help_text: str = "From 0 to 1.", **options: Any) -> serializers.FloatField:
    return serializers.FloatField(help_text=help_text, **options)


def optional(field: type[serializers.Field], **options: Any) -> Any:
    return field(required=False, allow_null=True, **options)


class Strict(serializers.Serializer):
    """Refuses a field that it does not know, which is likelier a slip than meant to be ignored."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping) and (unknown := [name for name in data if name not in self.fields]):
            raise serializers.ValidationError(
                {name[:100]: [_("There is no such field.")] for name in unknown[:20]}
            )
        return super().to_internal_value(data)


class MentionSerializer(serializers.Serializer):
    """Another record, by its id and its name."""

    id = serializers.IntegerField(source="pk")
    name = serializers.CharField(source="__str__")


class NamedSkillSerializer(serializers.Serializer):
    """A competence at a level, or a tag."""

    name = serializers.CharField()
    competence = serializers.IntegerField(source="competence.pk", allow_null=True)
    level = serializers.IntegerField(allow_null=True)
    tag = serializers.IntegerField(source="tag.pk", allow_null=True)


class CompetenceOrTagSerializer(Strict):
    competence = optional(Visible, queryset=Competence.objects.all(), help_text="Either this or `tag`.")
    tag = optional(Visible, queryset=Tag.objects.all())
    level = serializers.IntegerField(min_value=0, max_value=MAX_LEVEL, help_text="For a tag, 1 or 0.")

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        competence, tag = given.pop("competence", None), given.pop("tag", None)
        if bool(competence) == bool(tag):
            raise ValidationError(_("Give either a competence or a tag."))
        return given | {"item": competence or tag}
