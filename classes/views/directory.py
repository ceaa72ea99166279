from typing import Any

import django_filters
import django_tables2 as tables
from django.db.models import Exists, F, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classes.models import Class, Membership
from core.access import Actor, Role, actor, allow
from core.columns import NUMBER, WIDE, DayColumn
from core.pages import list_page
from core.searching import StrictFilterSet
from lms.views.common import link

SHOWN = ["title", "level", "starts", "ends", "seats", "cancelled"]
SHOWN += ["competence__name", "tag__name", "course__title", "manager__name"]


class ClassFilters(StrictFilterSet):
    search_fields = (
        "title",
        "competence__name",
        "competence__code",
        "tag__name",
        "course__title",
        "manager__name",
    )

    show = django_filters.ChoiceFilter(
        label=_("Show"),
        empty_label=_("Current"),
        choices=[("mine", _("Mine")), ("past", _("Past")), ("all", _("All"))],
        method=lambda rows, name, value: rows,
    )

    def filter_queryset(self, rows: Any) -> Any:
        rows = super().filter_queryset(rows)
        match self.form.cleaned_data.get("show"):
            case "mine":
                user = actor(self.request)
                joined = Membership.objects.live().filter(person=user.pk).values("klass")
                return rows.filter(pk__in=joined) | rows.filter(manager=user.pk)
            case "past":
                return rows.exclude(cancelled=False, ends__gte=timezone.localdate())
            case "all":
                return rows
        return rows.current()


class ClassTable(tables.Table):
    title = tables.Column(_("Class"))
    topic = tables.Column(_("Topic"), attrs=WIDE, orderable=False)
    starts = DayColumn(_("Starts"), attrs={"td": {"class": "nowrap"}})
    manager = tables.Column(_("Run by"), attrs=WIDE)
    free = tables.Column(_("Free seats"), attrs=NUMBER)

    def render_title(self, record: Class) -> str:
        badge = gettext("Cancelled") if record.cancelled else ""
        if not badge and record.has_started:
            badge = gettext("Running") if record.is_current else gettext("Ended")
        return link(record.get_absolute_url(), record, badge)

    def render_free(self, value: int, record: Class) -> str:
        return gettext("%(free)s of %(seats)s") % {"free": value, "seats": record.seats}


def current_memberships(user: Actor) -> QuerySet[Membership]:
    rows = Membership.objects.live().filter(person=user.pk, klass__in=Class.objects.current())
    return rows.select_related("klass").order_by("klass__starts")


def _run_by(user: Actor) -> QuerySet[Class]:
    asking = Membership.objects.filter(
        klass=OuterRef("pk"), state=Membership.State.REQUESTED, person__is_active=True
    )
    return Class.objects.current().filter(manager=user.pk).annotate(has_requests=Exists(asking))


@allow(Role.EMPLOYEE)
def directory(request: HttpRequest) -> HttpResponse:
    user = actor(request)
    classes = Class.objects.visible_to(user).select_related("competence", "tag", "course", "manager")
    classes = classes.only(*SHOWN).with_seats_taken().order_by("starts")
    filters = ClassFilters(request.GET, classes.annotate(free=F("seats") - F("taken")), request=request)
    return list_page(
        request,
        "classes/directory.html",
        ClassTable,
        filters,
        memberships=current_memberships(user),
        run=_run_by(user) if user.has_role(Role.TEACHER) else [],
    )
