"""OpenID Connect. allauth speaks the protocol; `identity` decides who comes in.

allauth's provider is not an installed app, since every command would then import its HTTP and JWT libraries.
"""

import logging
from collections.abc import Callable
from functools import wraps
from typing import Any, NoReturn

from allauth.account.utils import get_next_redirect_url
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialApp, SocialLogin
from allauth.socialaccount.providers.base.constants import AuthError, AuthProcess
from allauth.socialaccount.providers.oauth2.views import OAuth2CallbackView
from allauth.socialaccount.providers.openid_connect.provider import OpenIDConnectProvider
from allauth.socialaccount.providers.openid_connect.views import OpenIDConnectOAuth2Adapter
from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from requests import RequestException

from core.errors import Refused
from lms.actions.invitations import full_address
from nextrung.accounts.identity import person_for
from nextrung.accounts.views import sign_in

logger = logging.getLogger(__name__)
PROVIDER_ID = "company"
View = Callable[[HttpRequest], HttpResponse]


class Protocol(OpenIDConnectOAuth2Adapter):
    def __init__(self, request: HttpRequest, provider_id: str = PROVIDER_ID) -> None:
        super().__init__(request, provider_id)

    def get_provider(self) -> "Provider":
        app = SocialApp(
            provider=Provider.id,
            provider_id=PROVIDER_ID,
            name=settings.OIDC_NAME,
            client_id=settings.OIDC_CLIENT_ID,
            secret=settings.OIDC_CLIENT_SECRET,
            settings={"server_url": settings.OIDC_ISSUER, "oauth_pkce_enabled": True},
        )
        return Provider(self.request, app=app)

    def get_callback_url(self, request: HttpRequest, app: SocialApp) -> str:
        return full_address(request, reverse("sign_on_callback"))


class Provider(OpenIDConnectProvider):
    oauth2_adapter_class = Protocol


class SocialAdapter(DefaultSocialAccountAdapter):
    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> NoReturn:
        """Always answers, so allauth never signs anyone up, nor touches a password or an address."""
        claims = sociallogin.account.extra_data
        try:
            person = person_for(claims.get("id_token", {}), claims.get("userinfo", {}))
        except Refused as refusal:
            raise ImmediateHttpResponse(_turned_away(request, str(refusal), 403)) from None
        raise ImmediateHttpResponse(
            sign_in(request, person, "sign_on", sociallogin.get_redirect_url(request))
        )

    def on_authentication_error(
        self, request: HttpRequest, provider: Any, error: Any = None, exception: Any = None, **kwargs: Any
    ) -> NoReturn:
        if exception:
            response = _failed(request, exception)
        elif error == AuthError.CANCELLED:
            response = _turned_away(request, _("Signing in was cancelled, or the provider denied it."), 403)
        else:
            response = _turned_away(
                request, _("Signing in was interrupted or took too long. Try again."), 400
            )
        raise ImmediateHttpResponse(response)


def _with_provider(view: View) -> View:
    @login_not_required
    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        if not settings.OIDC_ISSUER:
            raise Http404
        try:
            return view(request)
        # allauth lets these through when the provider is down, or its answer lacks a part.
        except (RequestException, KeyError, ValueError) as problem:
            return _failed(request, problem)

    return guarded


@_with_provider
def start(request: HttpRequest) -> HttpResponse:
    next_url = get_next_redirect_url(request)
    if request.method == "POST":
        return Protocol(request).get_provider().redirect(request, AuthProcess.LOGIN, next_url)
    if request.user.is_authenticated and not next_url:
        return redirect("home")
    return render(request, "account/sign_on.html", {"provider": settings.OIDC_NAME, "next": next_url})


@_with_provider
def callback(request: HttpRequest) -> HttpResponse:
    return OAuth2CallbackView.adapter_view(Protocol)(request)


def _failed(request: HttpRequest, problem: Exception) -> HttpResponse:
    logger.error("Single sign-on failed: %s: %.200s", type(problem).__name__, problem.__cause__ or problem)
    reason = _("The provider could not be reached, or its answer was not valid. The server’s log says more.")
    return _turned_away(request, reason, 502)


def _turned_away(request: HttpRequest, reason: str, status: int) -> HttpResponse:
    return render(request, "account/turned_away.html", {"reason": reason}, status=status)
