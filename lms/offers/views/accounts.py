"""HR lets a provider's people in, and out."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from core.access import Role, actor, allow
from core.errors import Refused
from core.pages import posted
from lms.actions.people import set_active
from lms.models import Person, Provider
from lms.offers.actions import add_account
from lms.offers.forms import AccountForm
from lms.views.common import visible, wants_retired
from lms.views.people import invitation_page


def _account(request: HttpRequest, pk: int) -> Person:
    return get_object_or_404(Person, pk=pk, provider__in=Provider.objects.visible_to(actor(request)))


@allow(Role.HR)
@never_cache
def account_new(request: HttpRequest, pk: int) -> HttpResponse:
    provider, form = visible(request, Provider, pk), AccountForm(posted(request))
    if form.is_valid():
        try:
            return invitation_page(request, add_account(provider, **form.cleaned_data, by=actor(request)))
        except ValidationError as error:
            form.add_error(None, error)
    context = {
        "form": form,
        "title": _("Invite someone from %(name)s") % {"name": provider},
        "lead": _("They publish this provider's offers, and see nothing else of the company."),
        "submit": _("Make a sign-in link"),
        "back": reverse("edit_provider", args=[pk]),
    }
    return render(request, "form.html", context)


@allow(Role.HR)
@require_POST
@never_cache
def account_invite(request: HttpRequest, pk: int) -> HttpResponse:
    return invitation_page(request, _account(request, pk))


@allow(Role.HR)
@require_POST
def account_retire(request: HttpRequest, pk: int) -> HttpResponse:
    account, active = _account(request, pk), not wants_retired(request)
    if active and account.provider and account.provider.retired:
        raise Refused(_("%(name)s is retired. Reactivate it first.") % {"name": account.provider})
    set_active(account, active, by=actor(request))
    text = _("%(name)s can sign in again.") if active else _("%(name)s can no longer sign in.")
    messages.success(request, text % {"name": account})
    return redirect(account)
