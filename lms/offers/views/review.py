"""HR's review of what providers have submitted."""

import django_filters
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from core.access import Role, actor, allow
from core.pages import PAGE_SIZE
from core.searching import StrictFilterSet
from core.widgets import Picker, ids_among
from lms.models import Provider, Submission
from lms.offers.actions import MAX_REASON, approve, reject
from lms.offers.differences import describe


class ReviewFilters(StrictFilterSet):
    search_fields = ("title", "ident")

    provider = django_filters.ModelChoiceFilter(
        label=_("Provider"), queryset=Provider.objects.all(), widget=Picker("lookup_providers")
    )
    order = django_filters.OrderingFilter(
        label=_("Order"),
        empty_label=_("Oldest first"),
        fields=("pk", "title"),
        choices=[("-pk", _("Newest first")), ("title", _("By title"))],
    )


def _filters(request: HttpRequest) -> ReviewFilters:
    return ReviewFilters(request.GET, Submission.objects.visible_to(actor(request)).waiting())


@allow(Role.HR)
def review(request: HttpRequest) -> HttpResponse:
    filters = _filters(request)
    found = filters.qs.select_related("provider").order_by(*filters.qs.query.order_by, "pk")
    newest = found.aggregate(newest=Max("pk"))["newest"]
    page = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "filters": filters,
        "filtered": any(request.GET.get(name) for name in filters.form.fields),
        "table": page,
        "differences": describe(page),
        "newest": newest,
        "max_reason": MAX_REASON,
    }
    return render(request, "lms/offers/review.html", context)


@allow(Role.HR)
@require_POST
def decide(request: HttpRequest) -> HttpResponse:
    """For the ticked `submission`s, or with `all` for whatever the filters found when the page was shown."""
    found = _filters(request).qs
    if newest := ids_among(request.POST.getlist("all")):
        chosen = found.filter(pk__lte=newest[0])
    else:
        chosen = found.filter(pk__in=ids_among(request.POST.getlist("submission")))
    if request.POST.get("decision") == "approve":
        count = approve(chosen, by=actor(request))
        done = ngettext("Approved %(n)s offer.", "Approved %(n)s offers.", count)
    else:
        count = reject(chosen, request.POST.get("reason", "").replace("\0", ""), by=actor(request))
        done = ngettext("Rejected %(n)s offer.", "Rejected %(n)s offers.", count)
    if count:
        messages.success(request, done % {"n": f"{count:,}"})
    else:
        messages.warning(
            request,
            gettext("Nothing was decided: no offer was selected, or it has changed since you saw it."),
        )
    return redirect(f"{reverse('review_offers')}?{request.GET.urlencode()}")
