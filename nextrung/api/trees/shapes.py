from typing import Any

from rest_framework import serializers

from competency_tree.methods import BLOOM_LEVELS, MAX_CHARACTERS, MAX_STATEMENTS
from competency_tree.models import Draft
from lms.models import Framework
from nextrung.api.frame.fields import JobSerializer, Visible
from nextrung.api.frame.shapes import Strict


class TreeNodeSerializer(Strict):
    """One statement. Nodes stand in the list's order."""

    code = serializers.CharField(help_text="Keep it when renaming or moving: people's levels follow it.")
    text = serializers.CharField(max_length=MAX_CHARACTERS)
    parent = serializers.CharField(allow_null=True, default=None, help_text="Its code.")  # type: ignore[assignment]
    levels = serializers.ListField(child=serializers.IntegerField(), default=[1])
    pinned = serializers.BooleanField(default=False, help_text="Generating again keeps its parent.")
    doubtful = serializers.BooleanField(default=False, help_text="Its place is worth a look.")
    alternatives = serializers.ListField(
        child=serializers.CharField(allow_null=True), default=[], help_text="The next best parents."
    )
    bloom = serializers.IntegerField(allow_null=True, default=None, help_text="Bloom level, from 1 to 6.")
    nouns = serializers.ListField(child=serializers.CharField(), default=[])


class TreeSummarySerializer(serializers.ModelSerializer):
    has_unpublished_changes = serializers.BooleanField()
    is_published = serializers.BooleanField()

    class Meta:
        model = Draft
        fields = [
            "id",
            "name",
            "size",
            "version",
            "changed_at",
            "method",
            "framework",
            "is_published",
            "has_unpublished_changes",
        ]


class TreeCandidateSerializer(serializers.Serializer):
    label = serializers.CharField()  # type: ignore[assignment]
    parents = serializers.SerializerMethodField(help_text="Each node's parent, by code.")

    def get_parents(self, candidate: dict[str, Any]) -> dict[str, str | None]:
        return {code: place["parent"] for code, place in candidate["places"].items()}


class TreeSerializer(TreeSummarySerializer):
    job = JobSerializer(allow_null=True, help_text="The latest that worked on it.")
    suits_a_tree = serializers.BooleanField(source="verdict.suits", allow_null=True)
    reason = serializers.CharField(source="verdict.reason", allow_null=True)
    bloom_verbs = serializers.DictField(child=serializers.IntegerField())
    nodes = TreeNodeSerializer(many=True)
    candidates = TreeCandidateSerializer(many=True, help_text="Trees to choose from, the best first.")

    class Meta(TreeSummarySerializer.Meta):
        fields = [
            *TreeSummarySerializer.Meta.fields,
            *("job", "suits_a_tree", "reason", "bloom_verbs", "nodes", "candidates"),
        ]


class ListOptionsSerializer(Strict):
    name = serializers.CharField(max_length=300, required=False)
    method = serializers.ChoiceField(Draft.Method.choices, required=False)


class TreeOptionsSerializer(ListOptionsSerializer):
    bloom_verbs = serializers.DictField(
        child=serializers.IntegerField(min_value=min(BLOOM_LEVELS), max_value=max(BLOOM_LEVELS)),
        required=False,
        help_text="The Bloom levels of the discipline's own verbs.",
    )


class PastedListSerializer(TreeOptionsSerializer):
    text = serializers.CharField(
        trim_whitespace=False, help_text="One statement a line. Numbering or indentation is followed."
    )


class UploadedListSerializer(ListOptionsSerializer):
    file = serializers.FileField(allow_empty_file=True, help_text="TXT, CSV, XLSX or DOCX.")


class FromFrameworkSerializer(Strict):
    framework = Visible(queryset=Framework.objects.all())


class TreeEditSerializer(Strict):
    version = serializers.IntegerField(help_text="The one that was read. If it is no longer current, 412.")
    nodes = serializers.ListField(child=TreeNodeSerializer(), max_length=MAX_STATEMENTS)


class TreeChoiceSerializer(Strict):
    candidate = serializers.IntegerField(min_value=0, help_text="Its position in `candidates`, from 0.")


class PublishingSerializer(Strict):
    version = serializers.IntegerField(required=False, help_text="Publish only if it is still this one.")


class PublishingPreviewSerializer(serializers.Serializer):
    """Numbers of competences."""

    created = serializers.IntegerField()
    updated = serializers.IntegerField()
    unchanged = serializers.IntegerField()
    retired = serializers.IntegerField()
    roles_affected = serializers.ListField(
        child=serializers.CharField(), help_text="Roles that ask for something that would be retired."
    )
