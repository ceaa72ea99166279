import datetime as dt
from typing import Any

import django_filters
import django_tables2 as tables
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from core.access import Role, actor, allow
from core.columns import WIDE, WIDE_NUMBER, badge
from core.links import path_to
from core.pages import list_page
from core.searching import StrictFilterSet
from lms.actions.levels import item_of
from lms.assessments.queries import expiring
from lms.assessments.reminders import WARN_BEFORE
from lms.models import LevelRecord
from lms.views.common import link

SHOWN = ["level", "expires", "person__name", "person__provider", "person__manager__name"]
SHOWN += ["competence__name", "tag__name"]
# Days from today, first and last.
WINDOWS = {"": (-30, 90), "30": (0, 30), "365": (0, 365)}


class WindowFilter(django_filters.ChoiceFilter):
    def filter(self, rows: QuerySet[LevelRecord], value: Any) -> QuerySet[LevelRecord]:
        today = timezone.localdate()
        if value == "expired":
            return rows.filter(expires__lt=today)
        if value == "all":
            return rows
        return rows.filter(expires__range=[today + dt.timedelta(days) for days in WINDOWS[value or ""]])


class ExpiryFilters(StrictFilterSet):
    search_fields = (
        "person__name",
        "person__department",
        "competence__name",
        "competence__code",
        "tag__name",
    )

    when = WindowFilter(
        label=_("When"),
        empty_label=_("Recent and soon"),
        choices=[
            ("30", _("Within 30 days")),
            ("365", _("Within a year")),
            ("expired", _("Expired")),
            ("all", _("At any time")),
        ],
    )


class ExpiryTable(tables.Table):
    person = tables.Column(_("Person"), linkify=True, order_by="person__name")
    item = tables.Column(_("Competence or tag"), empty_values=(), order_by=("competence__name", "tag__name"))
    level = tables.Column(_("Level"), attrs=WIDE_NUMBER)
    manager = tables.Column(_("Line manager"), "person__manager__name", default=_("HR"), attrs=WIDE)
    expires = tables.Column(_("Valid until"))

    def render_item(self, record: LevelRecord) -> str:
        item, kind = item_of(record), "tag" if record.tag_id else "competence"
        return link(f"{path_to('timeline', record.person_id)}?{kind}={item.pk}", item.name[:200])

    def render_level(self, record: LevelRecord) -> object:
        return gettext("Held") if record.tag_id else record.level

    def render_expires(self, value: dt.date) -> str:
        day, left = date_format(value, "j M Y"), (value - timezone.localdate()).days
        if left > WARN_BEFORE.days:
            return day
        if left < 0:
            return format_html("{} {}", day, badge(gettext("Expired"), "error"))
        text = ngettext("%(days)s day left", "%(days)s days left", left) % {"days": left}
        return format_html("{} {}", day, badge(text if left else gettext("Last day"), "warning"))


@allow(Role.HR, Role.MANAGER)
def expiring_levels(request: HttpRequest) -> HttpResponse:
    rows = expiring(actor(request)).select_related("person__manager", "competence", "tag")
    rows = rows.only(*SHOWN).order_by("expires")
    return list_page(request, "lms/assessments/expiring.html", ExpiryTable, ExpiryFilters(request.GET, rows))
