"""The frameworks, each with its tree and its exports."""

from collections import defaultdict
from typing import Any

import django_tables2 as tables
from django.db.models import Count, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.access import Role, actor, allow
from core.columns import NUMBER, WIDE
from core.downloads import attachment
from core.pages import list_page
from core.searching import StrictFilterSet
from core.wording import shortened
from lms.frameworks import FORMATS, load
from lms.models import Competence, Framework
from lms.views.common import link, visible

# A page draws as many whole tiers of the tree as fit; each competence's own page goes on from there.
MAX_DRAWN = 1_500
OPEN_UP_TO = 50
EXPORTS = [
    ("moodle", _("Moodle CSV")),
    ("case", _("CASE JSON")),
    ("outline", _("Indented outline")),
    ("list", _("Flat list")),
]
Branches = dict[int | None, list[Any]]


class FrameworkFilters(StrictFilterSet):
    search_fields = ("name", "slug", "description")


class FrameworkTable(tables.Table):
    name = tables.Column(_("Framework"))
    slug = tables.Column(_("Short name"), attrs=WIDE)
    owner = tables.Column(_("Owner"), order_by="owner__name", attrs=WIDE)
    size = tables.Column(_("Competences"), attrs=NUMBER)

    def render_name(self, record: Framework) -> str:
        return link(record.get_absolute_url(), record.name)

    def render_size(self, record: Framework, value: int) -> str:
        return link(f"{record.get_absolute_url()}#tree", f"{value:,}")


@allow(Role.EMPLOYEE)
def framework_list(request: HttpRequest) -> HttpResponse:
    known = Framework.objects.visible_to(actor(request)).select_related("owner")
    rows = known.annotate(size=Count("competences", filter=Q(competences__retired=False)))
    return list_page(request, "lms/frameworks/list.html", FrameworkTable, FrameworkFilters(request.GET, rows))


@allow(Role.EMPLOYEE)
def framework_detail(request: HttpRequest, pk: int) -> HttpResponse:
    framework = visible(request, Framework, pk)
    competences = Competence.objects.visible_to(actor(request)).filter(framework=framework)
    in_use = competences.filter(retired=False).order_by("position", "pk")
    rows = {
        row.pk: row for row in in_use.values_list("pk", "parent_id", "code", "name", "levels", named=True)
    }
    branches: Branches = defaultdict(list)
    for row in rows.values():
        branches[row.parent_id if row.parent_id in rows else None].append(row)
    drawn = _top_tiers(branches)
    context = {
        "framework": framework,
        "size": len(rows),
        "retired": competences.filter(retired=True).count(),
        "tree": _tree(branches, drawn, unfolded=len(rows) <= OPEN_UP_TO or "open" in request.GET),
        "is_cut": len(drawn) < len(rows),
        "folds": len(rows) > OPEN_UP_TO and len(branches) > 1,
        "example": next(iter(in_use[:1]), None),
        "exports": EXPORTS,
    }
    return render(request, "lms/frameworks/detail.html", context)


@allow(Role.EMPLOYEE)
def export(request: HttpRequest, pk: int, format: str) -> HttpResponse:
    framework = visible(request, Framework, pk)
    if not (chosen := FORMATS.get(format)):
        raise Http404
    return attachment(chosen.write(load(framework)), framework.slug + chosen.suffix, chosen.content_type)


def _top_tiers(branches: Branches) -> set[int]:
    drawn: set[int] = set()
    tier = branches[None][:MAX_DRAWN]
    while tier and len(drawn) + len(tier) <= MAX_DRAWN:
        drawn.update(row.pk for row in tier)
        tier = [child for row in tier for child in branches.get(row.pk, ())]
    return drawn


def _tree(branches: Branches, drawn: set[int], *, unfolded: bool) -> SafeString:
    """Nested lists, built here because a template that includes itself is slow and can overflow the stack."""
    address = reverse("competence", args=[0]).replace("/0/", "/{}/")
    levels, below = gettext("levels %(levels)s"), gettext("%(count)s below it")
    parts: list[str] = []
    waiting: list[Any] = branches[None][:MAX_DRAWN][::-1]
    while waiting:
        row = waiting.pop()
        if isinstance(row, str):
            parts.append(row)
            continue
        notes = row.code
        if row.levels != [1]:
            notes += " · " + levels % {"levels": ", ".join(map(str, row.levels))}
        children = branches.get(row.pk, [])
        unfolds = bool(children) and children[0].pk in drawn
        if children and not unfolds:
            notes += " · " + below % {"count": len(children)}
        item = '<li><a href="{}">{}</a> <small>{}</small>'
        parts.append(format_html(item, address.format(row.pk), shortened(row.name, 600), notes))
        if unfolds:
            is_open = " open" if unfolded or (len(branches[None]) == 1 and row is branches[None][0]) else ""
            summary = below % {"count": len(children)}
            parts.append(format_html("<details{}><summary>{}</summary><ul>", is_open, summary))
            waiting += ["</ul></details></li>", *reversed(children)]
        else:
            parts.append("</li>")
    return mark_safe("".join(parts))
