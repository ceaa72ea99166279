import django_filters
import django_tables2 as tables
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.html import format_html
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from core import notices
from core.access import Role, actor, allow
from core.columns import MomentColumn, badge
from core.links import path_to
from core.models import Notice
from core.pages import list_page
from core.searching import SearchFilterSet


class NoticeFilters(SearchFilterSet):
    search_fields = ("text",)

    show = django_filters.ChoiceFilter(
        label=_("Show"),
        empty_label=_("All"),
        choices=[("unread", _("Unread"))],
        method=lambda rows, name, value: rows.filter(read_at=None),
    )


class NoticeTable(tables.Table):
    text = tables.Column(_("Notice"))
    created_at = MomentColumn(_("When"))

    def render_text(self, record: Notice) -> str:
        link = format_html('<a href="{}">{}</a>', path_to("notice", record.pk), record.text)
        if record.read_at:
            return link
        return format_html("{} <strong>{}</strong>", badge(gettext("New"), "accent"), link)


@allow(*Role)
def notice_list(request: HttpRequest) -> HttpResponse:
    reader = actor(request)
    return list_page(
        request,
        "core/notices.html",
        NoticeTable,
        NoticeFilters(request.GET, Notice.objects.visible_to(reader)),
        newest_unread=Notice.objects.visible_to(reader).filter(read_at=None).first(),
        sends_email=settings.SENDS_EMAIL,
        wants_digest=settings.SENDS_EMAIL and notices.wants_digest(reader),
    )


@allow(*Role)
def open_notice(request: HttpRequest, pk: int) -> HttpResponse:
    notice = get_object_or_404(Notice.objects.visible_to(actor(request)), pk=pk)
    notices.mark_read(by=actor(request), pk=pk)
    is_ours = notice.url.startswith("/") and url_has_allowed_host_and_scheme(notice.url, None)
    return redirect(notice.url if is_ours else "notices")


@allow(*Role)
@require_POST
def read_notices(request: HttpRequest, newest: int) -> HttpResponse:
    # Not those that arrived after the page was shown.
    notices.mark_read(by=actor(request), pk__lte=newest)
    return redirect("notices")


@allow(*Role)
@require_POST
def choose_digest(request: HttpRequest) -> HttpResponse:
    wanted = request.POST.get("digest") == "on"
    notices.choose_digest(wanted, by=actor(request))
    messages.success(
        request, gettext("The daily email is on.") if wanted else gettext("The daily email is off.")
    )
    return redirect("notices")
