from collections import Counter
from functools import cached_property
from math import ceil
from typing import Any

import django_tables2 as tables
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from classes.forming import actions
from classes.forming.forms import MAX_NEW_CLASSES, DemandFilters, NewClassesForm, PlacementFilters
from classes.forming.models import BY_CLAIM, Census, ClassProposal, Demand, Need, Placement
from classes.forming.room import SPOKEN_FOR, spare_seats
from classes.forming.topics import Topic
from classes.models import Class, Membership
from core.access import Role, allow
from core.columns import NUMBER, WIDE, DayColumn, badge
from core.errors import Refused
from core.pages import list_page, posted
from core.widgets import ids_among
from lms.access import me

USUAL_SEATS = 12
CLASSES_A_PAGE = 10


class DemandTable(tables.Table):
    name = tables.Column(_("Topic"), linkify=True)
    people = tables.Column(_("Plans that need it"), attrs=NUMBER, linkify=True)
    key = tables.Column(_("Classes"), orderable=False)

    def before_render(self, request: HttpRequest) -> None:
        topics = Class.objects.current().values_list(*Topic._fields)
        self.classes = Counter(Topic(*topic).key for topic in topics)

    def render_key(self, value: str) -> Any:
        return self.classes[value] or badge(_("No class"), "warning")


class NeedTable(tables.Table):
    person = tables.Column(_("Person"), linkify=True, order_by="person__name")
    degree = tables.Column(_("Need"), attrs=WIDE)
    since = DayColumn(_("Waiting since"), attrs=WIDE)


class PlacementTable(NeedTable):
    klass = tables.TemplateColumn(
        verbose_name=_("Class"),
        template_name="classes/forming/placement.html",
        order_by="klass__title",
        extra_context=lambda record, table: {"options": table.options_with(record.klass_id)},
    )

    @cached_property
    def options(self) -> dict[int, str]:
        """Made once: every row offers every class, and a template takes long over so many."""
        return {
            klass.pk: format_html('value="{}">{}</option>', klass.pk, klass.title)
            for klass in self.context["upcoming"]
        }

    def options_with(self, chosen: int | None) -> str:
        return mark_safe(
            "".join(f"<option {'selected ' * (pk == chosen)}{rest}" for pk, rest in self.options.items())
        )


def directory_panel(request: HttpRequest, _subject: Any) -> str:
    return render_to_string("classes/forming/panel.html") if me(request).has_role(Role.HR) else ""


@allow(Role.HR)
def topics(request: HttpRequest) -> HttpResponse:
    filters = DemandFilters(request.GET, Demand.objects.visible_to(me(request)).filter(people__gt=0))
    return list_page(
        request, "classes/forming/topics.html", DemandTable, filters, census=Census.objects.first()
    )


@allow(Role.TEACHER)
@require_POST
def read_plans(request: HttpRequest) -> HttpResponse:
    klass = (
        Class.objects.managed_by(me(request)).filter(pk__in=ids_among([request.POST.get("class")])).first()
    )
    if klass:
        back = reverse("class_worth_inviting", args=[klass.pk])
    else:
        back = reverse("class_topics" if me(request).has_role(Role.HR) else "classes")
    return redirect(actions.start_census(by=me(request), next_url=back))


@allow(Role.HR)
def topic(request: HttpRequest, pk: int) -> HttpResponse:
    demand = _demand(request, pk)
    upcoming = demand.classes().upcoming()
    classes = list(demand.classes().current().with_seats_taken().order_by("starts", "pk"))
    proposal = ClassProposal.objects.filter(demand=demand).first()
    placements = Placement.objects.filter(proposal__demand=demand)
    proposed = dict(placements.order_by().values_list("klass").annotate(Count("pk")))
    class_page = Paginator(classes, CLASSES_A_PAGE).get_page(request.GET.get("classes"))
    spare = spare_seats(list(class_page))
    context = {
        "demand": demand,
        "proposal": proposal,
        "census": Census.objects.first(),
        "classes": [(klass, spare[klass.pk], proposed.get(klass.pk, 0)) for klass in class_page],
        "class_page": class_page,
        "upcoming": [klass for klass in classes if not klass.has_started],
        "unplaced": proposed.pop(None, 0),
        "seats_short": placements.filter(state=Placement.State.NO_SEAT).exists(),
        "placed": sum(proposed.values()),
    }
    if proposal:
        filters = PlacementFilters(
            request.GET, placements.select_related("person", "klass"), classes=upcoming
        )
        return list_page(request, "classes/forming/topic.html", PlacementTable, filters, **context)
    needs = Need.objects.filter(demand=demand).select_related("person").order_by(*BY_CLAIM)
    filters = PlacementFilters(request.GET, needs, classes=upcoming)
    del filters.filters["klass"]
    return list_page(request, "classes/forming/topic.html", NeedTable, filters, **context)


@allow(Role.HR)
def add_classes(request: HttpRequest, pk: int) -> HttpResponse:
    demand = _demand(request, pk)
    served = Membership.objects.filter(klass__in=demand.classes().current(), state__in=SPOKEN_FOR)
    short = demand.needs.exclude(person__in=served.values("person")).count()
    short -= sum(spare_seats(list(demand.classes().upcoming())).values())
    number = min(max(1, ceil(short / USUAL_SEATS)), MAX_NEW_CLASSES)
    form = NewClassesForm(posted(request), initial={"number": number, "seats": USUAL_SEATS})
    if form.is_valid():
        added = actions.add_classes(demand, by=me(request), **form.cleaned_data)
        messages.success(request, gettext("Classes added: %(count)s.") % {"count": len(added)})
        return redirect(demand)
    context = {
        "form": form,
        "title": gettext("Add classes"),
        "lead": gettext("On %(topic)s. Sessions and required skills are set on each class afterwards.")
        % {"topic": demand},
        "submit": gettext("Add classes"),
        "back": demand.get_absolute_url(),
    }
    return render(request, "form.html", context)


@allow(Role.HR)
@require_POST
def form_classes(request: HttpRequest, pk: int) -> HttpResponse:
    return redirect(actions.start_forming(_demand(request, pk), by=me(request)))


@allow(Role.HR)
@require_POST
def place(request: HttpRequest, pk: int) -> HttpResponse:
    visible = Placement.objects.filter(proposal__demand__in=Demand.objects.visible_to(me(request)))
    placement, chosen = visible.filter(pk=pk).first(), request.POST.get("class")
    klass = Class.objects.filter(pk__in=ids_among([chosen])).first()
    if placement is None:
        raise Refused(gettext("A newer proposal has replaced this one."))
    if klass is None and chosen != "":
        raise Refused(gettext("Choose a class on this topic that has not started."))
    actions.place(placement, klass, by=me(request))
    text = gettext("%(name)s is proposed for %(title)s.") if klass else gettext("%(name)s is left out.")
    messages.success(request, text % {"name": placement.person, "title": klass})
    # The query keeps HR's place in the list.
    return redirect(reverse("class_topic", args=[placement.proposal.demand_id], query=request.GET))


@allow(Role.HR)
@require_POST
def send(request: HttpRequest, pk: int) -> HttpResponse:
    """By the proposal's own key, so that an old tab cannot send one that nobody has seen."""
    visible = ClassProposal.objects.filter(demand__in=Demand.objects.visible_to(me(request)))
    if proposal := visible.filter(pk=pk).first():
        return redirect(actions.send(proposal, by=me(request)))
    raise Refused(gettext("A newer proposal has replaced this one."))


def _demand(request: HttpRequest, pk: int) -> Demand:
    return get_object_or_404(Demand.objects.visible_to(me(request)), pk=pk)
