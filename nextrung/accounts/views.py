"""The ways in: a password, the first start, an invitation, a reset link, and the demo's buttons."""

from typing import Any

from allauth.account import views as allauth
from allauth.account.internal.flows.login import record_authentication
from allauth.account.utils import perform_login
from allauth.mfa.base import views as mfa
from django.conf import settings
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from core import audit
from core.pages import posted
from lms.actions.invitations import invited_person
from lms.models import Person
from nextrung.accounts import throttle
from nextrung.accounts.forms import FirstAdministratorForm, NewPasswordForm
from nextrung.accounts.links import has_administrator, opens_first_start, resetting_person


def sign_in(request: HttpRequest, person: Person, method: str, next_url: str | None = None) -> HttpResponse:
    """Through allauth, which asks for the second step if the person has one."""
    if request.user.is_authenticated:
        logout(request)
    record_authentication(request, person, method)
    return perform_login(request, person, redirect_url=next_url)


class LoginView(allauth.LoginView):
    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        provider = settings.OIDC_NAME if settings.OIDC_ISSUER else ""
        return super().get_context_data(**kwargs) | {
            "provider": provider,
            "passwords": settings.PASSWORD_SIGN_IN,
            "has_administrator": has_administrator(),
        }


@login_not_required
def second_step(request: HttpRequest) -> HttpResponse:
    # allauth would take a post without a code for a security key's.
    if request.method == "POST" and "code" not in request.POST:
        return redirect("mfa_authenticate")
    return mfa.authenticate(request)


@login_not_required
@transaction.atomic
def first_start(request: HttpRequest, token: str) -> HttpResponse:
    if not opens_first_start(token):
        return _spent_link(request)
    form = FirstAdministratorForm(posted(request))
    if not settings.PASSWORD_SIGN_IN:
        del form.fields["password"]
    return _save_and_sign_in(request, form, "account/first_start.html", "became the first administrator")


@login_not_required
@never_cache
@transaction.atomic
def accept_invitation(request: HttpRequest, pk: int, token: str) -> HttpResponse:
    return _choose_password(request, invited_person(pk, token), "accepted an invitation")


@login_not_required
@never_cache
@transaction.atomic
def reset_password(request: HttpRequest, pk: int, token: str) -> HttpResponse:
    return _choose_password(request, resetting_person(pk, token), "reset the password of")


@login_not_required
@require_POST
def demo_sign_in(request: HttpRequest, ident: str) -> HttpResponse:
    if not settings.DEMO:
        raise Http404
    return perform_login(request, get_object_or_404(Person.objects.able_to_sign_in(), ident=ident))


def _choose_password(request: HttpRequest, person: Person | None, verb: str) -> HttpResponse:
    if not settings.PASSWORD_SIGN_IN:
        return redirect("account_login")
    if person is None:
        return _spent_link(request)
    return _save_and_sign_in(
        request, NewPasswordForm(person, posted(request)), "account/invitation.html", verb
    )


def _save_and_sign_in(request: HttpRequest, form: Any, template: str, verb: str) -> HttpResponse:
    if not form.is_valid():
        return render(request, template, {"form": form})
    person = form.save()
    audit.record(person, verb, person)
    throttle.clear(throttle.PASSWORDS_FOR_ADDRESS, person.email)
    return sign_in(request, person, "link")


def _spent_link(request: HttpRequest) -> HttpResponse:
    return render(request, "account/spent_link.html", status=404)
