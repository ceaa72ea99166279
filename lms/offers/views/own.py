"""A provider's pages."""

from typing import Any
from urllib.parse import urlencode

import django_tables2 as tables
from django.contrib import messages
from django.db.models import Exists, OuterRef, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from core import wording
from core.access import Role, actor, allow
from core.columns import NUMBER, WIDE, DayColumn
from core.forms import refusal_on
from core.pages import list_page, posted
from core.searching import SearchFilterSet
from lms.models import Submission
from lms.offers.actions import offers_of, provider_of, save_offer, withdraw_offer
from lms.offers.differences import describe
from lms.offers.forms import OfferForm
from lms.offers.shelf import Shelf
from lms.offers.values import retired_by_hr
from lms.views.common import link


class OfferFilters(SearchFilterSet):
    search_fields = ("title", "ident")


class TitledTable(tables.Table):
    title = tables.Column(_("Title"))
    ident = tables.Column(_("Id"), attrs=WIDE)

    def render_title(self, record: Any) -> str:
        # In the query, since an id may hold any character.
        return link(f"{reverse('edit_offer')}?{urlencode({'id': record.ident})}", record)


class OfferTable(TitledTable):
    minutes = tables.Column(_("Duration"), attrs=NUMBER)
    retired = tables.Column(_("Status"))

    def render_minutes(self, value: int) -> str:
        return wording.duration(value)

    def render_retired(self, record: Any) -> str:
        if record.retired and not record.withdrawn:
            return gettext("Retired by HR")
        status = gettext("Withdrawn") if record.retired else gettext("Published")
        return gettext("%(status)s; a change waits") % {"status": status} if record.changing else status


class SubmissionTable(TitledTable):
    submitted_at = DayColumn(verbose_name=_("Submitted"), attrs=WIDE)
    rejection = tables.Column(_("Status"), empty_values=())

    def render_rejection(self, value: str) -> str:
        return gettext("Rejected: %(reason)s") % {"reason": value} if value else gettext("Waiting for HR")


def _list(request: HttpRequest, table: type[tables.Table], rows: Any) -> HttpResponse:
    submitted = Submission.objects.visible_to(actor(request))
    return list_page(
        request,
        "lms/offers/list.html",
        table,
        OfferFilters(request.GET, rows),
        provider=provider_of(actor(request)),
        submitted=submitted.count(),
        rejected=submitted.filter(~Q(rejection="")).count(),
        shows_submissions=table is SubmissionTable,
    )


@allow(Role.PROVIDER)
def offer_list(request: HttpRequest) -> HttpResponse:
    waiting = Submission.objects.filter(provider=OuterRef("provider"), ident=OuterRef("ident"), rejection="")
    offers = offers_of(actor(request)).defer("description", "skills").annotate(changing=Exists(waiting))
    return _list(request, OfferTable, offers)


@allow(Role.PROVIDER)
def submission_list(request: HttpRequest) -> HttpResponse:
    return _list(request, SubmissionTable, Submission.objects.visible_to(actor(request)).defer("changes"))


def _named_ident(request: HttpRequest) -> str:
    if "\0" in (ident := (request.GET.get("id") or request.POST.get("id", ""))) or not ident:
        raise Http404
    return ident


@allow(Role.PROVIDER)
def offer_edit(request: HttpRequest, new: bool = False) -> HttpResponse:
    ident = None if new else _named_ident(request)
    shelf = Shelf(provider_of(actor(request)), [ident] if ident else [])
    if ident and ident not in shelf:
        raise Http404
    form = OfferForm(posted(request), shelf, ident)
    if form.is_valid():
        with refusal_on(form):
            edit = save_offer(form.cleaned_data["ident"], form.values(), by=actor(request))
            if edit and edit.changes and edit.needs_review:
                messages.success(request, gettext("Sent %(name)s to HR for approval.") % {"name": edit.title})
                return redirect("offers_submitted")
            done = gettext("Saved %(name)s.") % {"name": edit.title} if edit else gettext("Nothing changed.")
            messages.success(request, done)
            return redirect("offers")
    published = shelf.published.get(ident or "")
    context = {
        "form": form,
        "title": form.initial.get("title") or gettext("Add an offer"),
        "back": reverse("offers"),
        "submit": gettext("Publish") if shelf.provider.trusted else gettext("Send for approval"),
        "ident": ident,
        "published": published,
        "retired_by_hr": published and retired_by_hr(published),
        "difference": next(iter(describe(shelf.submissions.values())), None),
    }
    return render(request, "lms/offers/form.html", context)


@allow(Role.PROVIDER)
@require_POST
def offer_withdraw(request: HttpRequest) -> HttpResponse:
    if edit := withdraw_offer(_named_ident(request), by=actor(request)):
        messages.success(request, gettext("%(name)s is withdrawn.") % {"name": edit.title})
    return redirect("offers")
