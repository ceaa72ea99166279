"""The help board, and HR's switch for the ratings given on it."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from classes.actions import help as actions
from classes.models import HelpRequest, Offer, PeerRatings, Rating
from classes.models.help import share_of
from classes.views.common import tabs, visible_class
from core.access import Role, actor, allow, ensure
from core.errors import Refused
from core.pages import PAGE_SIZE
from core.searching import search
from core.widgets import ids_among


def marks(label: Any, *words: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label, choices=list(enumerate(words, start=1)), coerce=int, widget=forms.RadioSelect
    )


class RatingForm(forms.Form):
    feedback = marks(
        gettext_lazy("How good was the help?"),
        gettext_lazy("Of no use"),
        gettext_lazy("Weak"),
        gettext_lazy("Fair"),
        gettext_lazy("Good"),
        gettext_lazy("Excellent"),
    )
    relevance = marks(
        gettext_lazy("How much did it matter?"),
        gettext_lazy("Hardly"),
        gettext_lazy("A little"),
        gettext_lazy("Somewhat"),
        gettext_lazy("A lot"),
        gettext_lazy("It was vital"),
    )


@allow(Role.EMPLOYEE)
def board(request: HttpRequest, pk: int) -> HttpResponse:
    klass, user = visible_class(request, pk), actor(request)
    context = tabs(request, klass)
    ensure(bool(context["is_member"] or context["manages"]))
    unrated = Offer.objects.filter(request__klass=klass, request__asker=user.pk, helped=True, rating=None)
    to_rate = unrated.select_related("helper", "request") if PeerRatings.are_on() else []
    words = request.GET.get("q", "")[:200].replace("\0", "")
    questions = (
        search(klass.help_requests.all(), words, "text", "asker__name")
        .annotate(offered=Exists(Offer.objects.filter(request=OuterRef("pk"), helper=user.pk)))
        .select_related("asker")
        .prefetch_related(Prefetch("offers", Offer.objects.select_related("helper")))
        .order_by("done", "-at", "pk")
    )
    context |= {
        "page": Paginator(questions, PAGE_SIZE).get_page(request.GET.get("page")),
        "words": words,
        "takes_part": context["is_member"] and klass.is_current,
        "to_rate": [(offer, RatingForm(auto_id=f"offer{offer.pk}_%s")) for offer in to_rate],
    }
    return render(request, "classes/board.html", context)


def on_board(request: HttpRequest, pk: int, question: int) -> HelpRequest:
    klass = visible_class(request, pk)
    ensure(klass.memberships.members().filter(person=actor(request).pk).exists())
    return get_object_or_404(klass.help_requests, pk=question)


@allow(Role.EMPLOYEE)
@require_POST
def ask(request: HttpRequest, pk: int) -> HttpResponse:
    # A browser counts a line break as one character and sends two.
    text = request.POST.get("text", "").replace("\r\n", "\n")
    actions.ask_for_help(visible_class(request, pk), text, by=actor(request))
    messages.success(request, _("Your question is on the board."))
    return redirect("class_help", pk)


@allow(Role.EMPLOYEE)
@require_POST
def offer(request: HttpRequest, pk: int, question: int) -> HttpResponse:
    actions.offer_help(on_board(request, pk, question), request.POST.get("note", ""), by=actor(request))
    messages.success(request, _("Your offer is on the board."))
    return redirect("class_help", pk)


@allow(Role.EMPLOYEE)
@require_POST
def done(request: HttpRequest, pk: int, question: int) -> HttpResponse:
    asked = on_board(request, pk, question)
    helped = asked.offers.filter(pk__in=ids_among(request.POST.getlist("helped")))
    actions.mark_done(asked, list(helped), by=actor(request))
    messages.success(request, _("Marked as done."))
    return redirect("class_help", pk)


@allow(Role.EMPLOYEE)
@require_POST
def rate(request: HttpRequest, pk: int, question: int, offer: int) -> HttpResponse:
    rated = get_object_or_404(on_board(request, pk, question).offers, pk=offer)
    form = RatingForm(request.POST)
    if not form.is_valid():
        raise Refused(_("Say how good the help was, and how much it mattered."))
    shares = {name: share_of(mark) for name, mark in form.cleaned_data.items()}
    actions.rate_help(rated, by=actor(request), **shares)
    messages.success(request, _("Thank you. Nobody is shown your rating."))
    return redirect("class_help", pk)


@allow(Role.EMPLOYEE)
def peer_ratings(request: HttpRequest) -> HttpResponse:
    """Everyone may read what is kept about them."""
    context = {"on": PeerRatings.are_on(), "any_kept": Rating.objects.exists()}
    return render(request, "classes/peer_ratings.html", context)


@allow(Role.HR)
@require_POST
def switch_peer_ratings(request: HttpRequest) -> HttpResponse:
    match request.POST.get("to"):
        case "erased":
            actions.erase_ratings(by=actor(request))
            messages.success(request, _("Every peer rating is erased."))
        case "on" | "off" as to:
            actions.switch_peer_ratings(to == "on", by=actor(request))
    return redirect("peer_ratings")
