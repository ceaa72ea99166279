"""Every proposal, and every decision, as lists."""

import django_tables2 as tables
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core import wording
from core.access import Role, actor, allow
from core.columns import WIDE, MomentColumn
from core.pages import list_page
from core.searching import SearchFilterSet
from recommender.models.proposals import Decision, Proposal
from recommender.proposals.card import reason_for
from recommender.proposals.content import decode, main_marks
from recommender.proposals.loading import competences_named


class ProposalFilters(SearchFilterSet):
    search_fields = ("learning_object__title", "learning_object__provider__name")

    class Meta:
        model = Proposal
        fields = ["q", "state"]


class ProposalTable(tables.Table):
    title = tables.Column(_("Learning object"), accessor="learning_object__title", linkify=True)
    content = tables.Column(_("Proposed"), orderable=False)
    confidence = tables.Column(_("Confidence"), attrs=WIDE)
    state = tables.Column(_("State"), attrs=WIDE)

    def before_render(self, request: HttpRequest) -> None:
        codes = {mark["code"] for row in self.paginated_rows for mark in row.record.content["marks"]}
        self.names = {code: each.name for code, each in competences_named(codes).items()}

    def render_content(self, record: Proposal) -> str:
        content = decode(record.content)
        rungs = [
            gettext("%(competence)s, level %(level)s")
            % {"competence": self.names.get(mark.code, mark.code), "level": mark.level}
            for mark in main_marks(content)
            if mark.levels
        ]
        return "; ".join((*rungs, *content.teaches)) or str(reason_for(next(iter(content.marks), None)))

    def render_confidence(self, value: float) -> str:
        return wording.percent(value) if value else "—"


class DecisionFilters(SearchFilterSet):
    search_fields = ("summary", "by__name")


class DecisionTable(tables.Table):
    summary = tables.Column(_("Decision"))
    by = tables.Column(_("Who"), order_by="by__name", attrs=WIDE)
    at = MomentColumn(verbose_name=_("When"), attrs=WIDE)
    undo = tables.TemplateColumn(
        template_name="recommender/proposals/undo.html", verbose_name=_("Undo"), orderable=False
    )


@allow(Role.HR)
def proposal_list(request: HttpRequest) -> HttpResponse:
    rows = Proposal.objects.visible_to(actor(request))
    rows = (rows.applicable() | rows.filter(state=Proposal.State.CORRECTED)).select_related("learning_object")
    rows = rows.order_by("-state", "-confidence")  # those to review come first
    return list_page(
        request, "recommender/proposals/list.html", ProposalTable, ProposalFilters(request.GET, rows)
    )


@allow(Role.HR)
def decision_list(request: HttpRequest) -> HttpResponse:
    filters = DecisionFilters(request.GET, Decision.objects.visible_to(actor(request)).select_related("by"))
    return list_page(request, "recommender/proposals/decisions.html", DecisionTable, filters)
