"""Ways for a tree to leave the editor, and for a framework to enter it."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils.text import slugify
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from competency_tree import generation, publishing
from competency_tree.drawing import draw
from competency_tree.models import Draft
from competency_tree.views.drafts import own_draft, posted_number
from core.access import Role, actor, allow
from core.downloads import attachment
from core.errors import Refused
from lms.frameworks import FORMATS
from lms.models import Framework

DOWNLOADS = {
    "moodle": _("Moodle CSV"),
    "case": _("CASE JSON"),
    "outline": _("Indented outline"),
    "list": _("Flat list"),
    "svg": _("Drawing (SVG)"),
}


@allow(Role.TEACHER)
def publish_tree(request: HttpRequest, pk: int) -> HttpResponse:
    draft, by = own_draft(request, pk), actor(request)
    if request.method == "POST":
        framework = publishing.publish(pk, by=by, seen=posted_number(request, "version"))
        messages.success(request, gettext("Published “%(name)s”.") % {"name": framework})
        return redirect(framework)
    context = {"draft": draft, "doubts": sum(node["doubtful"] for node in draft.nodes)}
    try:
        revision = publishing.preview(draft, by=by)
        context |= {"revision": revision, "roles": publishing.roles_affected(revision)}
    except Refused as refusal:
        context["refusal"] = str(refusal)
    return render(request, "competency_tree/publish.html", context)


@allow(Role.TEACHER)
def tree_drawing(request: HttpRequest, pk: int) -> HttpResponse:
    return render(request, "competency_tree/drawing.html", {"draft": own_draft(request, pk)})


@allow(Role.TEACHER)
def export_tree(request: HttpRequest, pk: int, kind: str) -> HttpResponse:
    draft = own_draft(request, pk)
    if kind == "svg":
        content, content_type, suffix = draw(draft.name, draft.nodes), "image/svg+xml", ".svg"
    elif chosen := FORMATS.get(kind):
        content = chosen.write(publishing.outline_of(draft, actor(request)).tidied())
        content_type, suffix = chosen.content_type, chosen.suffix
    else:
        raise Http404
    name = (slugify(draft.name, allow_unicode=True)[:80] or "tree") + suffix
    return attachment(content, name, content_type)


@allow(Role.TEACHER)
@require_POST
def tree_from_framework(request: HttpRequest, pk: int) -> HttpResponse:
    by = actor(request)
    draft = publishing.draft_from(get_object_or_404(Framework.objects.visible_to(by), pk=pk), by=by)
    return redirect(generation.start(draft.pk, by=by))


def framework_panel(request: HttpRequest, framework: Framework) -> str:
    by = actor(request)
    if not by.has_role(Role.TEACHER):
        return ""
    context = {
        "framework": framework,
        "editable": framework.editable_by(by),
        "draft": Draft.objects.visible_to(by).filter(framework=framework).only("pk").first(),
    }
    return render_to_string("competency_tree/framework_panel.html", context, request)
