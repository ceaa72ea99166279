"""The page on which people make and revoke tokens."""

import django_filters
import django_tables2 as tables
from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from core.access import Role, actor, allow
from core.columns import WIDE, DayColumn, MomentColumn
from core.errors import Refused
from core.pages import list_page, posted
from core.searching import SearchFilterSet
from lms.access import me
from lms.actions.invitations import full_address
from nextrung.api import tokens
from nextrung.api.models import Token


class TokenFilters(SearchFilterSet):
    search_fields = ("name", "ending", "person__name")

    show = django_filters.ChoiceFilter(
        label=_("Show"),
        empty_label=_("All"),
        choices=[("working", _("Working"))],
        method=lambda rows, name, value: rows.usable(),
    )


class TokenTable(tables.Table):
    name = tables.TemplateColumn(verbose_name=_("Name"), template_name="api/token_name.html")
    created_at = DayColumn(verbose_name=_("Made"), attrs=WIDE)
    last_used_at = MomentColumn(verbose_name=_("Last used"), default=_("Never"))
    expires_at = DayColumn(verbose_name=_("Expires"), default=_("Never"), attrs=WIDE)
    revoked_at = tables.TemplateColumn(verbose_name=_("Status"), template_name="api/token_status.html")


class EveryonesTokenTable(TokenTable):
    person = tables.Column(_("Acts as"), linkify=True, order_by="person__name")

    class Meta:
        sequence = ("name", "person", "...")


class TokenForm(forms.Form):
    name = forms.CharField(
        label=_("Name"), max_length=100, help_text=_("The program that will use it, such as Payroll sync.")
    )
    days = forms.TypedChoiceField(
        label=_("Expires"),
        required=False,
        initial=365,
        coerce=int,
        empty_value=None,
        choices=[(30, _("In 30 days")), (90, _("In 90 days")), (365, _("In a year")), ("", _("Never"))],
    )


@allow(*Role)
def token_list(request: HttpRequest) -> HttpResponse:
    rows = Token.objects.visible_to(actor(request)).select_related("person")
    table = EveryonesTokenTable if actor(request).has_role(Role.ADMIN) else TokenTable
    return list_page(request, "api/tokens.html", table, TokenFilters(request.GET, rows))


@allow(*Role)
@never_cache
def token_new(request: HttpRequest) -> HttpResponse:
    form = TokenForm(posted(request))
    if form.is_valid():
        try:
            secret = tokens.issue(me(request), by=actor(request), **form.cleaned_data)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            address = full_address(request, reverse("api:me"))
            return render(request, "api/token_made.html", {"secret": secret, "address": address})
    context = {
        "form": form,
        "title": gettext("Make a token"),
        "lead": gettext("A program that has it can see and do all that you can."),
        "submit": gettext("Make the token"),
        "back": reverse("tokens"),
    }
    return render(request, "form.html", context)


@allow(*Role)
@require_POST
def token_revoke(request: HttpRequest, pk: int) -> HttpResponse:
    token = get_object_or_404(Token.objects.visible_to(actor(request)), pk=pk)
    tokens.revoke(token, by=actor(request))
    messages.success(request, gettext("The token %(name)s no longer works.") % {"name": token})
    return redirect("tokens")


urlpatterns = [
    path("", token_list, name="tokens"),
    path("new/", token_new, name="new_token"),
    path("<int:pk>/revoke/", token_revoke, name="revoke_token"),
]
