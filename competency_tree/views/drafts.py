"""From a list to a chosen tree."""

import django_tables2 as tables
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from competency_tree import drafts, generation
from competency_tree.comparison import previews
from competency_tree.forms import ListForm, OptionsForm
from competency_tree.models import Draft
from core import editing
from core.access import Role, actor, allow
from core.columns import WIDE, DayColumn, badge
from core.pages import list_page, posted
from core.searching import SearchFilterSet


def own_draft(request: HttpRequest, pk: int) -> Draft:
    return get_object_or_404(Draft.objects.visible_to(actor(request)), pk=pk)


def posted_number(request: HttpRequest, name: str) -> int:
    """-1 for what is missing or no number: that is no version and no candidate."""
    text = request.POST.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 10 else -1


class DraftFilters(SearchFilterSet):
    search_fields = ("name",)

    class Meta:
        model = Draft
        fields = ["q"]


class DraftTable(tables.Table):
    name = tables.Column(linkify=True)
    state = tables.Column(_("State"), empty_values=(), orderable=False)
    changed_at = DayColumn(attrs=WIDE)

    class Meta:
        model = Draft
        fields = ["name", "size", "state", "changed_at"]

    def render_state(self, record: Draft) -> str:
        if record.has_unpublished_changes:
            return badge(_("Changed since publishing"), "warning")
        return badge(_("Published"), "success") if record.is_published else badge(_("Draft"))


@allow(Role.TEACHER)
def tree_list(request: HttpRequest) -> HttpResponse:
    own = Draft.objects.visible_to(actor(request)).defer("nodes", "candidates", "headings")
    return list_page(request, "competency_tree/trees.html", DraftTable, DraftFilters(request.GET, own))


@allow(Role.TEACHER)
def new_tree(request: HttpRequest) -> HttpResponse:
    form = ListForm(posted(request), request.FILES or None)
    if not form.is_valid():
        return render(request, "competency_tree/new.html", {"form": form})
    return redirect(form.start(by=actor(request))[1])


@allow(Role.TEACHER)
def tree_options(request: HttpRequest, pk: int) -> HttpResponse:
    draft = own_draft(request, pk)
    form = OptionsForm(
        posted(request), initial={name: getattr(draft, name) for name in OptionsForm.base_fields}
    )
    if not form.is_valid():
        return render(request, "competency_tree/options.html", {"form": form, "draft": draft})
    drafts.set_options(pk, by=actor(request), **form.cleaned_data)
    if "generate" in request.POST:
        return redirect(generation.start(pk, by=actor(request)))
    return redirect(draft)


@allow(Role.TEACHER)
@require_POST
def generate_tree(request: HttpRequest, pk: int) -> HttpResponse:
    return redirect(generation.start(own_draft(request, pk).pk, by=actor(request)))


@allow(Role.TEACHER)
def choose_tree(request: HttpRequest, pk: int) -> HttpResponse:
    draft = own_draft(request, pk)
    if request.method == "POST":
        return redirect(drafts.choose(pk, posted_number(request, "candidate"), by=actor(request)))
    offered = previews(draft.nodes, draft.candidates)
    if not offered or (draft.job and draft.job.error):
        return redirect(draft)
    if not any(preview.differences for preview in offered) and len(offered) == 1:
        return redirect(draft)
    keeps_own = all(preview.differences for preview in offered)
    context = {"draft": draft, "previews": offered, "keeps_own": keeps_own}
    return render(request, "competency_tree/choose.html", context)


@allow(Role.TEACHER)
@require_POST
def delete_tree(request: HttpRequest, pk: int) -> HttpResponse:
    draft = own_draft(request, pk)
    editing.delete(draft, actor(request))
    messages.success(request, gettext("Deleted the draft “%(name)s”.") % {"name": draft})
    return redirect("trees")
