from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.mixins import ListModelMixin, RetrieveModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from competency_tree import drafts, generation, publishing
from competency_tree.forms import ListForm, OptionsForm, VerbsField
from competency_tree.models import Draft
from core import editing
from core.access import Role
from nextrung.api.frame.errors import ChangedMeanwhile
from nextrung.api.frame.fields import JobSerializer
from nextrung.api.frame.policies import CheckedMultiPart
from nextrung.api.frame.shapes import checked
from nextrung.api.frame.views import Resource
from nextrung.api.trees import shapes
from nextrung.api.trees.shapes import TreeSerializer


def _as_typed(options: dict[str, Any]) -> dict[str, Any]:
    verbs = VerbsField().prepare_value(options.get("bloom_verbs", {}))
    return {"method": Draft.Method.BEST, **options, "bloom_verbs": verbs}


class Trees(ListModelMixin, RetrieveModelMixin, Resource):
    """The caller's own drafts. Nobody else sees one until it is published."""

    roles = (Role.TEACHER,)
    search_fields = ["name"]
    ordering_fields = ["name", "size", "changed_at"]

    def get_queryset(self) -> QuerySet[Draft]:
        own = Draft.objects.visible_to(self.by)
        return own.defer("nodes", "candidates", "headings") if self.action == "list" else own

    def get_serializer_class(self) -> Any:
        return shapes.TreeSummarySerializer if self.action == "list" else TreeSerializer

    def handle_exception(self, problem: Exception) -> Response:
        outdated = isinstance(problem, drafts.Outdated)
        return super().handle_exception(ChangedMeanwhile(str(problem)) if outdated else problem)

    @extend_schema(request=shapes.PastedListSerializer, responses={202: TreeSerializer})
    def create(self, request: Request) -> Response:
        """Make a draft of a list. Its tree is there once its `job` is done."""
        form = checked(ListForm(_as_typed(self.valid(shapes.PastedListSerializer))))
        return self._current(form.start(by=self.by)[0], 202)

    @extend_schema(request=shapes.UploadedListSerializer, responses={202: TreeSerializer})
    @action(["post"], detail=False, url_path="from-file", parser_classes=[CheckedMultiPart])
    def from_file(self, request: Request) -> Response:
        """Make a draft of a list in a file. Its tree is there once its `job` is done."""
        form = checked(ListForm(_as_typed(self.valid(shapes.UploadedListSerializer)), request.FILES))
        return self._current(form.start(by=self.by)[0], 202)

    @extend_schema(request=shapes.FromFrameworkSerializer, responses={202: TreeSerializer})
    @action(["post"], detail=False, url_path="from-framework")
    def from_framework(self, request: Request) -> Response:
        """Make a draft of a framework. One that the caller may not change is published as a copy."""
        draft = publishing.draft_from(by=self.by, **self.valid(shapes.FromFrameworkSerializer))
        generation.start(draft.pk, by=self.by)
        return self._current(draft, 202)

    @extend_schema(request=shapes.TreeOptionsSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Rename it, or set the options for generating it again."""
        draft = self.get_object()
        stored = {name: getattr(draft, name) for name in OptionsForm.base_fields}
        form = checked(OptionsForm(_as_typed(stored | self.valid(shapes.TreeOptionsSerializer))))
        drafts.set_options(draft.pk, by=self.by, **form.cleaned_data)
        return self._current(draft)

    def destroy(self, request: Request, pk: str) -> Response:
        """Delete the draft. A framework that it was published as stays."""
        editing.delete(self.get_object(), self.by)
        return Response(status=204)

    @extend_schema(request=shapes.TreeEditSerializer)
    @action(["put"], detail=True)
    def nodes(self, request: Request, pk: str) -> Response:
        """Replace the tree. A node that is left out is removed."""
        draft, given = self.get_object(), self.valid(shapes.TreeEditSerializer)
        order = [node["code"] for node in given["nodes"]]
        drafts.save_edit(draft.pk, order, given["nodes"], by=self.by, seen=given["version"])
        return self._current(draft)

    @extend_schema(request=None, responses={202: JobSerializer})
    @action(["post"], detail=True)
    def generate(self, request: Request, pk: str) -> Response:
        """Work out new candidates. A tree that was edited changes only when one is chosen."""
        return self.show(JobSerializer, generation.start(self.get_object().pk, by=self.by), 202)

    @extend_schema(request=shapes.TreeChoiceSerializer)
    @action(["post"], detail=True)
    def choose(self, request: Request, pk: str) -> Response:
        """Arrange the nodes as one of the candidates does. Pinned nodes stay where they are."""
        draft = self.get_object()
        drafts.choose(draft.pk, self.valid(shapes.TreeChoiceSerializer)["candidate"], by=self.by)
        return self._current(draft)

    @extend_schema(responses=shapes.PublishingPreviewSerializer)
    @action(detail=True)
    def publish(self, request: Request, pk: str) -> Response:
        """What publishing would change."""
        revision = publishing.preview(self.get_object(), by=self.by)
        found = {**revision.counts, "roles_affected": publishing.roles_affected(revision)}
        return self.show(shapes.PublishingPreviewSerializer, found)

    @extend_schema(request=shapes.PublishingSerializer)
    @publish.mapping.post
    def do_publish(self, request: Request, pk: str) -> Response:
        """Store the tree as a framework, or update the one that it was published as."""
        draft = self.get_object()
        publishing.publish(draft.pk, by=self.by, seen=self.valid(shapes.PublishingSerializer).get("version"))
        return self._current(draft)

    def _current(self, draft: Draft, status: int = 200) -> Response:
        return self.show(TreeSerializer, self.get_queryset().get(pk=draft.pk), status)
