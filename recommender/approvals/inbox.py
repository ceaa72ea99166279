"""The list of plans to decide on."""

from functools import cached_property
from typing import Any

import django_filters
import django_tables2 as tables
from django.db.models import QuerySet
from django.http import HttpRequest, QueryDict
from django.utils.formats import date_format
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.access import actor
from core.columns import NUMBER, WIDE, WIDE_NUMBER, badge
from core.searching import StrictFilterSet
from core.widgets import Picker
from core.wording import duration, percent
from lms.models import Company, Person, Profile
from recommender.approvals.cells import TONES, cost_cell, plan_link
from recommender.approvals.standing import WAITING, Status, Version, decided_by, standings, versions


class StatusFilter(django_filters.ChoiceFilter):
    def filter(self, rows: QuerySet, value: str) -> QuerySet:
        return rows.filter(status__in=[value] if value else WAITING)


class InboxFilters(StrictFilterSet):
    search_fields = ("person__name", "person__department", "profile__name")

    manager = django_filters.ModelChoiceFilter(
        "person__manager",
        label=_("Line manager"),
        queryset=lambda request: Person.objects.visible_to(request.user),
        widget=Picker("lookup_people"),
    )
    profile = django_filters.ModelChoiceFilter(
        label=_("Target role"), queryset=Profile.objects.all(), widget=Picker("lookup_profiles")
    )
    status = StatusFilter(
        label=_("Status"),
        empty_label=_("Waiting"),
        choices=[choice for choice in Status.choices if choice[0] != Status.FINISHED],
    )


def inbox_filters(request: HttpRequest, query: QueryDict) -> InboxFilters:
    plans = standings(decided_by(actor(request))).select_related("person", "profile")
    return InboxFilters(query, plans.order_by("person__name"), request=request)


class InboxTable(tables.Table):
    tick = tables.Column(_("Select"), empty_values=(), orderable=False)
    name = tables.Column(_("Person"), empty_values=(), order_by="person__name")
    profile = tables.Column(_("Target role"), order_by="profile__name", attrs=WIDE)
    match_after = tables.Column(_("Match"), attrs=WIDE_NUMBER)
    minutes = tables.Column(_("Study time"), attrs=NUMBER)
    known_cost = tables.Column(_("Cost"), attrs=NUMBER)
    status = tables.Column(_("Status"), attrs=WIDE)

    @cached_property
    def versions(self) -> dict[int, Version]:
        return versions([row.record.pk for row in self.paginated_rows])

    @cached_property
    def currency(self) -> str:
        return Company.current().currency

    def render_tick(self, record: Any) -> str:
        if record.pk not in self.versions:
            return ""
        return format_html(
            '<input type="checkbox" name="seen" value="{}" aria-label="{}">',
            self.versions[record.pk].token,
            record.person,
        )

    def render_name(self, record: Any) -> str:
        doubts = [
            (gettext("No confirmed levels"), record.confirmed_match is None),
            (gettext("Falls short of the role"), not record.reaches_role),
            (gettext("Already meets the role"), record.ready),
        ]
        badges = format_html_join("", '<div class="muted">{}</div>', ([text] for text, so in doubts if so))
        return format_html("{}{}", plan_link(record.pk, record.person), badges)

    def render_match_after(self, record: Any) -> str:
        return f"{percent(record.match_now)} → {percent(record.match_after)}"

    def render_minutes(self, value: int) -> str:
        return duration(value)

    def render_known_cost(self, record: Any) -> str:
        return cost_cell(record.known_cost, record.unpriced_steps, self.currency)

    def render_status(self, record: Any) -> str:
        status = Status(record.status)
        text = str(status.label)
        if status == Status.APPROVED:
            text = gettext("Due %(date)s") % {"date": date_format(record.due)}
        return badge(text, TONES.get(status, ""))
