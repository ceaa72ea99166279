"""The tabs under Account, and what an administrator can undo there for others."""

from allauth.mfa.totp import views as totp
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from core import audit
from core.access import Role, actor, allow
from core.pages import posted
from lms.access import me
from lms.models import Person
from nextrung.accounts import actions
from nextrung.accounts.forms import ChangePasswordForm


@allow(*Role)
def account(request: HttpRequest) -> HttpResponse:
    context = {
        "provider": settings.OIDC_NAME if settings.OIDC_ISSUER else "",
        "has_password": actions.has_password(me(request)),
        "two_step": actions.has_two_step(me(request)),
    }
    return render(request, "account/account.html", context)


@allow(*Role)
def change_password(request: HttpRequest) -> HttpResponse:
    person = me(request)
    form = ChangePasswordForm(person, posted(request)) if actions.has_password(person) else None
    if form is None or not form.is_valid():
        return render(request, "account/password.html", {"form": form})
    with transaction.atomic():
        form.save(commit=False).save(update_fields=["password"])
        audit.record(person, "changed the password of", person)
    update_session_auth_hash(request, person)
    messages.success(request, _("Your password is changed, and your other browsers are signed out."))
    return redirect("account")


@allow(*Role)
@never_cache
def turn_on_two_step(request: HttpRequest) -> HttpResponse:
    # The demo's people are everyone's.
    return redirect("mfa_index") if settings.DEMO else totp.activate_totp(request)


@allow(Role.ADMIN)
@require_POST
def reset_two_step(request: HttpRequest, pk: int) -> HttpResponse:
    person = get_object_or_404(Person, pk=pk)
    actions.reset_two_step(person, by=actor(request))
    messages.success(request, _("%(name)s can now sign in without a code.") % {"name": person})
    return redirect(person)


@allow(Role.ADMIN)
@require_POST
def unlink_sign_on(request: HttpRequest, pk: int) -> HttpResponse:
    person = get_object_or_404(Person, pk=pk)
    actions.unlink_sign_on(person, by=actor(request))
    messages.success(request, _("The next account that signs in with their address will be linked."))
    return redirect(person)
