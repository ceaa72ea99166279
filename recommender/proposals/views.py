"""HR's review queue. `?skip=` counts the proposals passed over, and is carried from page to page."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from core.access import Role, actor, allow
from core.errors import Refused
from core.pages import form_page, posted
from core.widgets import ids_among
from recommender.models.proposals import Decision, MarkingRules, Proposal
from recommender.proposals import actions, bulk, gaps, job, loading
from recommender.proposals.card import card_of
from recommender.proposals.forms import BulkForm, CorrectionForm, RulesForm


@allow(Role.HR)
def queue(request: HttpRequest) -> HttpResponse:
    waiting = Proposal.objects.visible_to(actor(request)).waiting()
    count = waiting.count()
    skip = _skip(request) % count if count else 0
    first = gaps.closing_first(waiting)
    if skip < len(first):
        shown = waiting.filter(pk=first[skip]).first()
    else:
        shown = next(iter(waiting.exclude(pk__in=first)[skip - len(first) :][:1]), None)
    context = {"count": count, "skip": skip, "last_job": job.latest()}
    if not shown:
        context["has_unread"] = loading.to_mark().filter(proposal=None).exists()
    return _review_page(request, shown, context)


@allow(Role.HR)
def detail(request: HttpRequest, pk: int) -> HttpResponse:
    return _review_page(request, _proposal(request, pk), {"skip": 0})


@require_POST
@allow(Role.HR)
def accept(request: HttpRequest, pk: int) -> HttpResponse:
    actions.accept(pk, by=actor(request), seen=request.POST.get("seen", ""))
    return redirect(_queue_url(request))


@require_POST
@allow(Role.HR)
def reject(request: HttpRequest, pk: int) -> HttpResponse:
    actions.reject(pk, by=actor(request), seen=request.POST.get("seen", ""))
    return redirect(_queue_url(request))


@allow(Role.HR)
def correct(request: HttpRequest, pk: int) -> HttpResponse:
    card = card_of(_proposal(request, pk))
    form = CorrectionForm(posted(request), card)
    if form.is_valid():
        try:
            everywhere = form.cleaned_data["for_every_role"]
            actions.correct(pk, form.marking(), by=actor(request), for_every_role=everywhere)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect(_queue_url(request))
    context = {"form": form, "card": card, "title": _("Correct the proposal"), "back": _queue_url(request)}
    return render(request, "recommender/proposals/correct.html", context)


@allow(Role.HR)
def accept_all(request: HttpRequest) -> HttpResponse:
    form = BulkForm(posted(request), Proposal.objects.visible_to(actor(request)))
    if not form.is_valid():
        return render(request, "recommender/proposals/bulk.html", {"form": form, "last_job": job.latest()})
    if started := bulk.start_accepting(form.cleaned_data["confidence"], by=actor(request)):
        return redirect(started)
    if actions.accept_all(form.cleaned_data["confidence"], by=actor(request)):
        messages.success(request, _("The accepted marks now count in plans."))
    else:
        messages.info(request, _("Nothing was accepted. If objects have changed, propose again."))
    return redirect("marking")


@require_POST
@allow(Role.HR)
def undo(request: HttpRequest, pk: int) -> HttpResponse:
    if started := bulk.start_undoing(pk, by=actor(request)):
        return redirect(started)
    decision = actions.undo(pk, by=actor(request))
    messages.success(request, _("Undone: %(decision)s.") % {"decision": decision})
    return redirect(_queue_url(request))


@require_POST
@allow(Role.HR)
def propose(request: HttpRequest) -> HttpResponse:
    job.start(by=actor(request))
    return redirect("marking")


@allow(Role.HR)
def rules(request: HttpRequest) -> HttpResponse:
    form = RulesForm(posted(request), instance=MarkingRules.current())
    page = form_page(
        request,
        form,
        title=_("Marking"),
        back=reverse("marking"),
        template="recommender/proposals/rules.html",
    )
    if form.is_valid() and form.has_changed() and loading.to_mark().exists():
        job.start(by=actor(request))
    return page


def _review_page(request: HttpRequest, shown: Proposal | None, context: dict[str, Any]) -> HttpResponse:
    user = actor(request)
    context["decision"] = Decision.objects.visible_to(user).filter(by=user.pk).first()
    if shown:
        closed = gaps.still_open().filter(proposals=shown).select_related("profile", "competence", "tag")
        context |= {"card": card_of(shown), "gaps": closed.order_by("-people", "pk")}
    return render(request, "recommender/proposals/queue.html", context)


def _proposal(request: HttpRequest, pk: int) -> Proposal:
    return get_object_or_404(Proposal.objects.visible_to(actor(request)), pk=pk)


def _skip(request: HttpRequest) -> int:
    return next(iter(ids_among([request.GET.get("skip", "")])), 0)


def _queue_url(request: HttpRequest) -> str:
    skip = _skip(request)
    return reverse("marking", query={"skip": skip} if skip else None)
