from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from core.editing import RecordForm, save_form
from lms.forms.fields import MAX_CHOSEN
from lms.forms.profiles import ProfileForm, RequirementFormSet
from lms.models import Competence, Profile, ProfileTag, Requirement, StackTag
from nextrung.api.frame.lists import FilterSet, IdFilter
from nextrung.api.frame.shapes import Strict
from nextrung.api.records.base import Editable, Shape, Values, grouped, tag_names


class RequirementSerializer(Strict):
    competence = serializers.IntegerField(source="competence_id")
    reference = serializers.CharField(read_only=True)
    level = serializers.IntegerField()
    rank = serializers.IntegerField(
        required=False, help_text="1 matters most. Its place in the list if left out."
    )
    mandatory = serializers.BooleanField(required=False)
    stack = tag_names(
        source="stack_names", help_text="Count only learning that teaches or uses one of these."
    )

    def to_representation(self, instance: Values) -> Values:
        return instance


class ProfileSerializer(Shape):
    tags = tag_names(source="tag_names")
    requirements = serializers.ListField(
        child=RequirementSerializer(), source="asked", required=False, max_length=MAX_CHOSEN
    )

    class Meta:
        model = Profile
        fields = ["id", "name", "description", "threshold", "tags", "requirements", "shipped", "retired"]


class ProfileFilters(FilterSet):
    competence = IdFilter("requirements__competence")

    class Meta:
        model = Profile
        fields = ["name", "shipped", "retired"]


class Profiles(Editable):
    """Roles, and what each asks for. A list that is sent replaces the stored one."""

    serializer_class = ProfileSerializer
    filterset_class = ProfileFilters
    search_fields = ["name", "description"]
    ordering_fields = ["id", "name"]

    def get_queryset(self) -> QuerySet[Profile]:
        return Profile.objects.visible_to(self.by)

    def complete(self, records: Sequence[Any]) -> None:
        tags = ProfileTag.objects.filter(profile__in=records).order_by("tag__key")
        stacks = StackTag.objects.filter(requirement__profile__in=records).order_by("tag__key")
        names = grouped(tags.values_list("profile", "tag__name"))
        stack_names = grouped(stacks.values_list("requirement", "tag__name"))
        asked = Requirement.objects.filter(profile__in=records)
        rows: list[Any] = list(asked.values("pk", "profile", "competence", "level", "rank", "mandatory"))
        competences = Competence.objects.filter(pk__in={row["competence"] for row in rows})
        references = {each.pk: each.reference for each in competences.select_related("framework")}
        by_profile = defaultdict(list)
        for row in rows:
            row |= {"reference": references[row["competence"]], "stack": stack_names[row.pop("pk")]}
            by_profile[row.pop("profile")].append(row)
        for profile in records:
            profile.tag_names, profile.asked = names[profile.pk], by_profile[profile.pk]

    def make_form(self, data: Values | None, record: Any) -> RecordForm:
        return ProfileForm(data, instance=record, source=record if record.pk else None)

    def save_values(self, record: Any, values: Values) -> None:
        rows = [_filled_rows(values.pop("asked"))] if "asked" in values else []
        save_form(self.filled_form(record, values), self.by, *rows)


def _filled_rows(asked: list[Values]) -> Any:
    data: Values = {"form-TOTAL_FORMS": len(asked), "form-INITIAL_FORMS": len(asked)}
    for place, row in enumerate(asked):
        fields = {"rank": place + 1, "competence": row.get("competence_id"), "stack": row.get("stack_names")}
        data |= {f"form-{place}-{name}": value for name, value in (fields | row).items()}
    rows = RequirementFormSet(data)
    if not rows.is_valid():
        raise ValidationError({"requirements": rows.non_form_errors() or rows.errors})
    return rows
