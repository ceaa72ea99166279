"""A proposal in words."""

from dataclasses import dataclass

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from core.access import Role, actor
from core.models import Upload
from lms.models import Competence, LearningObject
from recommender.marking import results
from recommender.marking.results import Withheld
from recommender.models.proposals import Proposal
from recommender.proposals.content import decode, is_stale, main_marks, version_of
from recommender.proposals.loading import competences_named, to_mark

REASONS = {
    Withheld.OTHER_LANGUAGE: _("It is not in English."),
    Withheld.OUTDATED: _("It is much older than its provider's newest releases."),
    Withheld.OVERVIEW: _("It is an overview, release news or exam practice."),
    Withheld.NARROW: _("It covers one narrow topic, or is a later part of a series."),
    Withheld.TOO_SHORT: _("It is too short for a level, or its length is unknown."),
    Withheld.ABOVE_COURSES: _("This competence starts above the levels that a course can teach."),
}
NO_COMPETENCE = _("It does not seem to be about any competence of your frameworks.")
OTHER_REASON = _("The marking rules allow it no level.")


@dataclass(frozen=True)
class Line:
    competence: Competence
    mark: results.Mark

    @property
    def reason(self) -> StrOrPromise:
        return reason_for(self.mark)


@dataclass(frozen=True)
class Card:
    proposal: Proposal
    content: results.Proposal
    main: list[Line]
    others: list[Line]
    stale: bool
    version: str


def reason_for(mark: results.Mark | None) -> StrOrPromise:
    """Why it awards no level."""
    if not mark:
        return NO_COMPETENCE
    return REASONS.get(mark.withheld, OTHER_REASON) if mark.withheld else ""


def card_of(proposal: Proposal) -> Card:
    content = decode(proposal.content)
    competences = competences_named({mark.code for mark in content.marks})
    lines = [Line(competences[mark.code], mark) for mark in content.marks if mark.code in competences]
    main = [line for line in lines if line.mark in main_marks(content)]
    others = [line for line in lines if line not in main]
    return Card(proposal, content, main, others, is_stale(proposal), version_of(proposal))


def object_panel(request: HttpRequest, shown: LearningObject) -> str:
    proposal = Proposal.objects.visible_to(actor(request)).applicable().filter(pk=shown.pk).first()
    if not (proposal and proposal.is_open):
        return ""
    first = next(iter(decode(proposal.content).marks), None)
    return render_to_string(
        "recommender/proposals/panel.html", {"proposal": proposal, "reason": reason_for(first)}
    )


def import_panel(request: HttpRequest, upload: Upload) -> str:
    if upload.purpose == "catalog" and actor(request).has_role(Role.HR) and to_mark().exists():
        return render_to_string("recommender/proposals/after_import.html")
    return ""
