from functools import cached_property
from typing import Any

import django_tables2 as tables
from django.db.models import F, QuerySet
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.columns import NUMBER, WIDE, badge
from core.wording import duration, percent
from lms.models import Person
from lms.views.common import link
from recommender.approvals.cells import TONES
from recommender.approvals.standing import Status, standings

NOTHING = "—"


def muted(text: str) -> str:
    return format_html('<span class="muted">{}</span>', text)


class Figure(tables.Column):
    """People without the figure come last either way, on any database."""

    empty_values = ()

    def order(self, queryset: QuerySet, is_descending: bool) -> tuple[QuerySet, bool]:
        column = F(str(self.accessor))
        direction = column.desc if is_descending else column.asc
        return queryset.order_by(direction(nulls_last=True), "name"), True


class PeopleTable(tables.Table):
    """Its rows come from `people.with_figures`."""

    name = tables.Column(_("Name"))
    profile = tables.Column(_("Target role"), order_by="profile__name", empty_values=(), attrs=WIDE)
    match = Figure(_("Confirmed match"), accessor="match", attrs=NUMBER)
    minutes = Figure(_("Hours left"), accessor="minutes", attrs=NUMBER)
    due = Figure(_("Plan"), accessor="due", attrs=WIDE)
    overdue = Figure(_("Overdue steps"), accessor="overdue", attrs=NUMBER)

    def render_name(self, record: Any) -> str:
        return link(record.get_absolute_url(), record, gettext("Ready") if record.ready else "")

    def render_profile(self, record: Any) -> str:
        return str(record.profile) if _has_target(record) else muted(gettext("None yet"))

    def render_match(self, record: Any) -> str:
        if record.minutes is None:
            return NOTHING if _has_target(record) else muted(gettext("No role"))
        text = gettext("Not assessed") if record.match is None else percent(record.match)
        return link(record.get_absolute_url(), text)

    def render_minutes(self, record: Any) -> str:
        if record.minutes is None:
            return NOTHING
        return link(reverse("person_plan", args=[record.pk]), duration(record.minutes))

    @cached_property
    def statuses(self) -> dict[int, str]:
        """Of this page alone, in one query."""
        shown = Person.objects.filter(pk__in=[row.record.pk for row in self.paginated_rows])
        return dict(standings(shown).values_list("person", "status"))

    def render_due(self, record: Any) -> str:
        if record.pk not in self.statuses:
            return NOTHING
        status = Status(self.statuses[record.pk])
        if status == Status.FINISHED and not record.reaches_role:
            return badge(gettext("Held back by the catalogue"), "warning")
        if status == Status.APPROVED and record.due:
            text = gettext("Approved, due %(date)s") % {"date": date_format(record.due, "j M Y")}
            return badge(text, TONES[status])
        return badge(str(status.label), TONES.get(status, ""))

    def render_overdue(self, record: Any) -> str:
        if not record.overdue:
            return NOTHING
        return link(f"{reverse('overdue_steps')}?person={record.pk}", record.overdue)


class SelectablePeopleTable(PeopleTable):
    pick = tables.Column(_("Select"), empty_values=(), orderable=False, attrs={"cell": {"class": "pick"}})

    class Meta:
        sequence = ("pick", "...")

    def render_pick(self, record: Any) -> str:
        box = '<input type="checkbox" form="selection" name="person" value="{}" aria-label="{}">'
        return format_html(box, record.pk, record)


def _has_target(person: Any) -> bool:
    return bool(person.profile and not person.profile.retired)
