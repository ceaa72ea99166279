from collections import defaultdict
from functools import cached_property
from typing import Any

import django_filters
import django_tables2 as tables
from django.contrib import messages
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from core import wording
from core.access import Role, actor, allow
from core.columns import NUMBER, WIDE
from core.errors import Refused
from core.forms import refusal_on
from core.pages import form_page, list_page, posted
from core.searching import StrictFilterSet, searched_once
from core.widgets import Picker, ids_among
from core.wording import shortened
from lms.actions.marks import add_marks, remove_marks
from lms.forms.catalogue import BulkMarkForm, LearningObjectForm
from lms.models import MAX_LEVEL, STYLES, Company, Competence, LearningObject, Mark, Provider, Tag, TagMark
from lms.views.common import StatusFilter, link, visible

MARKS_IN_A_ROW = 4


class CatalogueFilters(StrictFilterSet):
    search_fields = ("title", "skills")

    competence = django_filters.ModelChoiceFilter(
        label=_("Competence"),
        queryset=Competence.objects.all(),
        widget=Picker("lookup_competences"),
        method="rung",
    )
    level = django_filters.ChoiceFilter(
        label=_("Level"), choices=[(n, n) for n in range(1, MAX_LEVEL + 1)], method="rung"
    )
    tag = django_filters.ModelChoiceFilter(
        "tag_marks__tag", label=_("Tag"), queryset=Tag.objects.all(), widget=Picker("lookup_tags")
    )
    provider = django_filters.ModelChoiceFilter(
        label=_("Provider"), queryset=Provider.objects.all(), widget=Picker("lookup_providers")
    )
    lacks = django_filters.ChoiceFilter(
        label=_("Show"),
        empty_label=_("Everything"),
        choices=[("marks", _("Unmarked")), ("duration", _("No duration"))],
        method="lacking",
    )
    status = StatusFilter(Q(retired=False) & ~Q(provider__in=Provider.objects.filter(retired=True)))

    def search(self, rows: QuerySet, name: str, text: str) -> QuerySet:
        # Only a whole id, or the 8 of "Java 8" would match most of them.
        return searched_once(super().search(rows, name, text) | rows.filter(ident=text), rows)

    def rung(self, rows: QuerySet, name: str, value: Any) -> QuerySet:
        # One mark must match both, so either field applies the two together.
        given = {key: chosen for key in ("competence", "level") if (chosen := self.form.cleaned_data[key])}
        return rows.filter(pk__in=Mark.objects.filter(**given).values("learning_object"))

    def lacking(self, rows: QuerySet, name: str, value: str) -> QuerySet:
        if value == "duration":
            return rows.filter(minutes=None)
        return rows.filter(
            ~Exists(Mark.objects.filter(learning_object=OuterRef("pk"))),
            ~Exists(TagMark.objects.filter(learning_object=OuterRef("pk"), taught=True)),
        )


class CatalogueTable(tables.Table):
    title = tables.Column(_("Title"), attrs={"td": {"class": "title"}})
    teaches = tables.Column(_("Teaches"), empty_values=(), orderable=False, attrs=WIDE)
    provider = tables.Column(_("Provider"), attrs=WIDE)
    minutes = tables.Column(_("Duration"), empty_values=(), attrs=NUMBER)

    def render_title(self, record: LearningObject) -> str:
        retired = record.retired or record.provider.retired
        return link(record.get_absolute_url(), record, gettext("Retired") if retired else "")

    @cached_property
    def taught(self) -> dict[int, list[str]]:
        shown, names = [row.record.pk for row in self.paginated_rows], defaultdict(list)
        marks = Mark.objects.filter(learning_object__in=shown).order_by("competence", "level")
        for pk, name, level in marks.values_list("learning_object", "competence__name", "level"):
            names[pk].append(f"{shortened(name, 40)} {level}")
        tags = TagMark.objects.filter(learning_object__in=shown, taught=True)
        for pk, name in tags.values_list("learning_object", "tag__name"):
            names[pk].append(name)
        return names

    def render_teaches(self, record: LearningObject) -> str:
        names = self.taught[record.pk]
        if len(names) > MARKS_IN_A_ROW:
            names = [*names[:MARKS_IN_A_ROW], f"+{len(names) - MARKS_IN_A_ROW}"]
        return format_html_join(" ", '<span class="badge">{}</span>', zip(names)) or "—"

    def render_minutes(self, record: LearningObject) -> str:
        return ("≈ " if record.minutes and record.minutes_estimated else "") + wording.duration(
            record.minutes
        )

    def order_minutes(self, rows: QuerySet, descending: bool) -> tuple[QuerySet, bool]:
        direction = F("minutes").desc if descending else F("minutes").asc
        return rows.order_by(direction(nulls_last=True)), True


class SelectableCatalogueTable(CatalogueTable):
    pick = tables.Column(_("Select"), empty_values=(), orderable=False, attrs={"td": {"class": "pick"}})

    class Meta:
        sequence = ("pick", "...")

    def render_pick(self, record: LearningObject) -> str:
        box = '<input type="checkbox" form="selection" name="object" value="{}" aria-label="{}">'
        return format_html(box, record.pk, record)


@allow(Role.EMPLOYEE)
def catalogue(request: HttpRequest) -> HttpResponse:
    shown = ("title", "retired", "provider", "minutes", "minutes_estimated")
    objects = LearningObject.objects.visible_to(actor(request)).only(*shown).prefetch_related("provider")
    table = SelectableCatalogueTable if actor(request).has_role(Role.HR) else CatalogueTable
    return list_page(request, "lms/catalogue.html", table, CatalogueFilters(request.GET, objects))


@allow(Role.EMPLOYEE)
def learning_object_detail(request: HttpRequest, pk: int) -> HttpResponse:
    shown = visible(request, LearningObject, pk)
    tags = shown.tag_marks.select_related("tag").order_by("tag__key")
    context = {
        "object": shown,
        "marks": shown.marks.select_related("competence__framework").order_by("competence", "level"),
        "taught": [mark.tag for mark in tags if mark.taught],
        "used": [mark.tag for mark in tags if not mark.taught],
        "currency": shown.currency or Company.current().currency,
        "styles": [
            (shown._meta.get_field(name).verbose_name, score)
            for name in STYLES
            if (score := getattr(shown, name))
        ],
    }
    return render(request, "lms/learning_object.html", context)


@allow(Role.HR)
def learning_object_edit(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    edited = None if pk is None else visible(request, LearningObject, pk)
    return form_page(
        request,
        LearningObjectForm(posted(request), instance=edited),
        title=gettext("Edit %(name)s") % {"name": edited} if edited else gettext("Add a learning object"),
        back=edited.get_absolute_url() if edited else reverse("catalogue"),
        template="lms/learning_object_form.html",
    )


@allow(Role.HR)
def mark_many(request: HttpRequest) -> HttpResponse:
    """The address names the objects: `object` for each ticked row, or `all` with the catalogue's filters."""
    objects, search = LearningObject.objects.visible_to(actor(request)), request.GET.copy()
    ticked = ids_among(search.pop("object", []))
    objects = CatalogueFilters(search, objects).qs if search.pop("all", []) else objects.filter(pk__in=ticked)
    back, count = f"{reverse('catalogue')}?{search.urlencode()}", objects.count()
    if not count:
        messages.warning(request, gettext("Select the learning objects to mark first."))
        return redirect(back)
    form = BulkMarkForm(posted(request))
    if form.is_valid():
        with refusal_on(form):
            if form.cleaned_data["count"] != count:
                raise Refused(gettext("The search now finds other objects. Check them, then save again."))
            change = add_marks if form.cleaned_data["change"] == "add" else remove_marks
            change(objects, form.marking(), by=actor(request))
            done = ngettext(
                "Updated the marks of %(n)s object.", "Updated the marks of %(n)s objects.", count
            )
            messages.success(request, done % {"n": f"{count:,}"})
            return redirect(back)
    title = ngettext("Mark %(n)s learning object", "Mark %(n)s learning objects", count) % {"n": f"{count:,}"}
    context = {"form": form, "title": title, "back": back, "count": count, "sample": objects[:5]}
    return render(request, "lms/mark_many.html", context)
