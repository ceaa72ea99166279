"""What the record pages share."""

from typing import Any

import django_filters
from django.contrib import messages
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from core.access import Role, actor, allow
from core.columns import badge
from lms.actions.retiring import set_retired


def visible(request: HttpRequest, model: Any, pk: int) -> Any:
    return get_object_or_404(model.objects.visible_to(actor(request)), pk=pk)


def link(url: str, text: object, note: str = "") -> str:
    anchor = format_html('<a href="{}">{}</a>', url, text)
    return format_html("{} {}", anchor, badge(note)) if note else anchor


class StatusFilter(django_filters.ChoiceFilter):
    """Leaves out what is retired unless it is asked for."""

    def __init__(self, in_use: Any, **kwargs: Any) -> None:
        super().__init__(
            label=gettext_lazy("Status"),
            empty_label=gettext_lazy("Active"),
            choices=[("retired", gettext_lazy("Retired")), ("all", gettext_lazy("All"))],
            **kwargs,
        )
        self.in_use = in_use

    def filter(self, rows: Any, value: str) -> Any:
        if value == "all":
            return rows
        return rows.exclude(self.in_use) if value == "retired" else rows.filter(self.in_use)


def wants_retired(request: HttpRequest) -> bool:
    return request.POST.get("retired") != "no"


def report_retired(request: HttpRequest, record: Model) -> None:
    text = _("%(name)s is retired.") if wants_retired(request) else _("%(name)s is active again.")
    messages.success(request, text % {"name": record})


@allow(Role.HR)
@require_POST
def retire(request: HttpRequest, pk: int, model: type[Model]) -> HttpResponse:
    record = visible(request, model, pk)
    set_retired(record, wants_retired(request), by=actor(request))
    report_retired(request, record)
    return redirect(record if hasattr(record, "get_absolute_url") else "providers")
