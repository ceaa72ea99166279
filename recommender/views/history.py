import django_filters
import django_tables2 as tables
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from core.access import Role, allow
from core.columns import DayColumn
from core.pages import list_page
from core.searching import SearchFilterSet
from lms.access import me
from lms.models import Progress


class HistoryFilters(SearchFilterSet):
    search_fields = ("learning_object__title", "note")

    state = django_filters.ChoiceFilter(
        label=_("What you did"), choices=Progress.State.choices, empty_label=_("Anything")
    )


class HistoryTable(tables.Table):
    learning_object = tables.Column(verbose_name=_("Step"), linkify=True, order_by="learning_object__title")
    state = tables.TemplateColumn(
        verbose_name=_("What you did"), template_name="recommender/history_state.html"
    )
    date = DayColumn(verbose_name=_("Date"), attrs={"cell": {"class": "wide-only nowrap"}})
    undo = tables.TemplateColumn(
        verbose_name=_("Undo"), template_name="recommender/history_undo.html", orderable=False
    )


@allow(Role.EMPLOYEE)
def my_history(request: HttpRequest) -> HttpResponse:
    done = (
        Progress.objects.filter(person=me(request)).select_related("learning_object").order_by("-date", "-pk")
    )
    return list_page(request, "recommender/history.html", HistoryTable, HistoryFilters(request.GET, done))
