"""Table cells that the inbox, the team and the budget share."""

from decimal import Decimal

from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.wording import money
from lms.views.common import link
from recommender.approvals.standing import Status

TONES = {Status.GROWN: "warning", Status.SENT_BACK: "info", Status.APPROVED: "success"}


def cost_cell(cost: Decimal, unpriced: int, currency: str) -> str:
    """An unknown price is never shown as nothing."""
    if not unpriced:
        return money(cost, currency)
    if not cost:
        return _("unknown")
    note = ngettext("+ %(count)s unpriced", "+ %(count)s unpriced", unpriced) % {"count": unpriced}
    return format_html('{}<br><span class="muted small">{}</span>', money(cost, currency), note)


def plan_link(pk: int, name: object) -> str:
    return link(reverse("review_plan", args=[pk]), name)
