"""Frameworks are read one branch at a time, or searched as a whole."""

import django_filters
import django_tables2 as tables
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.access import Role, actor, allow
from core.columns import WIDE, WIDE_NUMBER
from core.pages import list_page
from core.searching import StrictFilterSet
from core.wording import shortened
from lms.models import Competence, Framework
from lms.views.common import StatusFilter, link, visible


class BranchFilters(StrictFilterSet):
    search_fields = ("name", "code", "description", "area")


class CompetenceFilters(BranchFilters):
    framework = django_filters.ModelChoiceFilter(label=_("Framework"), queryset=Framework.objects.all())
    status = StatusFilter(Q(retired=False))


class CompetenceTable(tables.Table):
    name = tables.Column(_("Competence"))
    code = tables.Column(_("Code"))
    framework = tables.Column(_("Framework"), attrs=WIDE)
    levels = tables.Column(_("Levels"), orderable=False)
    below = tables.Column(_("Below it"), attrs=WIDE_NUMBER)

    def render_name(self, record: Competence) -> str:
        badge = gettext("Retired") if record.retired else ""
        return link(reverse("competence", args=[record.pk]), shortened(record.name, 200), badge)

    def render_levels(self, value: list[int]) -> str:
        return ", ".join(map(str, value))

    def render_below(self, record: Competence, value: int) -> str:
        return link(reverse("competence", args=[record.pk]), value) if value else "—"


def _competences(request: HttpRequest) -> QuerySet[Competence]:
    rows = Competence.objects.visible_to(actor(request))
    return rows.annotate(below=Count("children", filter=Q(children__retired=False)))


@allow(Role.EMPLOYEE)
def competence_list(request: HttpRequest) -> HttpResponse:
    rows = _competences(request)
    if not (request.GET.get("q") or request.GET.get("status")):
        rows = rows.filter(Q(parent=None) | Q(parent__retired=True))
    return list_page(request, "lms/competences.html", CompetenceTable, CompetenceFilters(request.GET, rows))


@allow(Role.EMPLOYEE)
def competence_detail(request: HttpRequest, pk: int) -> HttpResponse:
    competence = visible(request, Competence, pk)
    ancestors: list[Competence] = []
    above = competence.parent
    while above and above not in ancestors:
        ancestors.insert(0, above)
        above = above.parent
    marks = competence.marks.filter(learning_object__retired=False, learning_object__provider__retired=False)
    taught = dict(marks.values_list("level").annotate(Count("pk")))
    return list_page(
        request,
        "lms/competence.html",
        CompetenceTable,
        BranchFilters(request.GET, _competences(request).filter(parent=competence, retired=False)),
        competence=competence,
        ancestors=ancestors,
        levels=[(level, taught.get(level, 0)) for level in competence.levels],
        roles=competence.requirements.filter(profile__retired=False).count(),
    )
