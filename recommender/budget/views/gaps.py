from typing import Any
from urllib.parse import urlencode

import django_filters
import django_tables2 as tables
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.access import Role, actor, allow
from core.columns import NUMBER, WIDE, WIDE_NUMBER
from core.pages import list_page
from core.searching import StrictFilterSet
from core.wording import percent
from lms.models import Competence, Person, Tag
from lms.views.common import link
from recommender.api import Cause
from recommender.budget.gaps import BLOCKS, CatalogueGap, blocked_count, gap_rows
from recommender.budget.gaps import catalogue_gaps as gaps_among
from recommender.budget.views.common import SearchForm, download, matching, paged, wants_file
from recommender.summaries import api as summaries

CAUSES = {
    Cause.UNTAUGHT: _("Nothing teaches it"),
    Cause.NOT_COUNTED: _("What teaches it does not count for the role"),
    Cause.UNAVAILABLE: _("Declined, completed, or not usable for them"),
    Cause.BLOCKED: _("An earlier course part cannot be planned"),
    Cause.LOCKED: _("A level that comes first cannot be reached"),
}


def _people_url(gap: CatalogueGap, blocked: str) -> str:
    if gap.competence:
        return f"{reverse('rung_gap', args=[gap.competence.pk, gap.level])}?blocked={blocked}"
    return f"{reverse('tag_gap', args=[gap.tag and gap.tag.pk])}?blocked={blocked}"


def _find_url(gap: CatalogueGap) -> str:
    """Nothing is marked with what is untaught, so only its words can find a course for it."""
    if gap.competence:
        query = {"q": gap.competence.name} if gap.untaught else {"rung": f"{gap.competence.pk}:{gap.level}"}
    else:
        query = {"q": gap.name} if gap.untaught else {"tag": str(gap.tag and gap.tag.pk)}
    return f"{reverse('find_course')}?{urlencode(query)}"


def _why(gap: CatalogueGap) -> str:
    return str(CAUSES[Cause.UNTAUGHT]) if gap.untaught else gettext("Taught, but not usable for them")


class GapTable(tables.Table):
    name = tables.Column(_("Missing"))
    blocked = tables.Column(_("People blocked"), attrs=NUMBER, initial_sort_descending=True)
    avoided = tables.Column(_("Manage without it"), attrs=WIDE_NUMBER, initial_sort_descending=True)
    untaught = tables.Column(_("Why"), attrs=WIDE)
    find = tables.Column(_("Next"), empty_values=(), orderable=False)

    def render_name(self, record: CatalogueGap) -> str:
        return format_html('{} <span class="muted">{}</span>', record.name, record.code)

    def render_blocked(self, record: CatalogueGap) -> str:
        return link(_people_url(record, "yes"), record.blocked) if record.blocked else "0"

    def render_avoided(self, record: CatalogueGap) -> str:
        return link(_people_url(record, "no"), record.avoided) if record.avoided else "0"

    def render_untaught(self, record: CatalogueGap) -> str:
        return _why(record)

    def render_find(self, record: CatalogueGap) -> str:
        return link(_find_url(record), gettext("Find a course"))


@allow(Role.HR)
def catalogue_gaps(request: HttpRequest) -> HttpResponse:
    people = Person.objects.visible_to(actor(request))
    if wants_file(request):
        summaries.require_current(people)
    freshness, gaps = summaries.bring_up_to_date(people), gaps_among(people)
    shown = matching(gaps, request, lambda gap: f"{gap.name} {gap.code}")
    if wants_file(request):
        header = [_("Missing"), _("Code"), _("People blocked"), _("Manage without it"), _("Why")]
        rows: Any = ([gap.name, gap.code, gap.blocked, gap.avoided, _why(gap)] for gap in shown)
        return download(request, "catalogue-gaps", header, rows)
    context = {
        "form": SearchForm(request.GET),
        "freshness": freshness,
        "anything": bool(gaps),
        "blocked": blocked_count(people),
        "table": paged(request, GapTable(shown)),
    }
    return render(request, "recommender/budget/gaps.html", context)


class LackingFilters(StrictFilterSet):
    search_fields = ("person__name", "person__department", "person__profile__name")

    blocked = django_filters.ChoiceFilter(
        label=_("Effect"),
        empty_label=_("Any"),
        choices=[("yes", _("Blocked")), ("no", _("Manage without it"))],
        method=lambda rows, name, value: rows.filter(BLOCKS if value == "yes" else ~BLOCKS),
    )


class LackingTable(tables.Table):
    name = tables.Column(_("Person"), "person__name")
    department = tables.Column(_("Department"), "person__department", attrs=WIDE)
    role = tables.Column(_("Target role"), "person__profile__name")
    match = tables.Column(_("Match after their plan"), "person__summary__match_after", attrs=WIDE_NUMBER)
    cause = tables.Column(_("Why"), attrs=WIDE)

    def render_name(self, record: Any) -> str:
        return link(f"{reverse('person_plan', args=[record.person_id])}#gaps", record.person)

    def render_match(self, value: float) -> str:
        return percent(value)

    def render_cause(self, value: str) -> str:
        return str(CAUSES.get(Cause(value), ""))


@allow(Role.HR)
def gap_people(request: HttpRequest, pk: int, level: int | None = None) -> HttpResponse:
    """`pk` is a competence's with a level, and a tag's without."""
    people = Person.objects.visible_to(actor(request))
    freshness = summaries.bring_up_to_date(people)
    competence = None if level is None else get_object_or_404(Competence, pk=pk)
    tag = get_object_or_404(Tag, pk=pk) if level is None else None
    rows = gap_rows(people).filter(competence=competence, level=level, tag=tag)
    gap = CatalogueGap(competence, level, tag, 0, 0, not rows.exclude(cause=Cause.UNTAUGHT).exists())
    rows = rows.select_related("person__profile", "person__summary").order_by("person__name")
    return list_page(
        request,
        "recommender/budget/gap_people.html",
        LackingTable,
        LackingFilters(request.GET, rows),
        gap=gap,
        find_url=_find_url(gap),
        freshness=freshness,
    )
