import time
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.authentication import get_authentication_records
from allauth.core import context
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from lms.models import Person
from nextrung.accounts import throttle

FRESH_SECONDS = 300
# The page that follows says as much.
UNSAID = (
    "account/messages/logged_in.txt",
    "mfa/messages/recovery_codes_generated.txt",
    "mfa/messages/totp_deactivated.txt",
)


class AccountAdapter(DefaultAccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return False

    def add_message(
        self, request: HttpRequest, level: int, message_template: str | None = None, *args: Any, **kwargs: Any
    ) -> None:
        if message_template not in UNSAID:
            super().add_message(request, level, message_template, *args, **kwargs)

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        """Every check of a password comes through here."""
        if not settings.PASSWORD_SIGN_IN:
            raise ValidationError(_("Passwords are turned off here."))
        taken = throttle.take(
            (throttle.PASSWORDS_FROM_CLIENT, throttle.client_of(request)),
            (throttle.PASSWORDS_FOR_ADDRESS, credentials.get("email", "").lower()),
        )
        if not taken:
            raise ValidationError(throttle.TOO_MANY)
        person = super().authenticate(request, **credentials)
        if person:
            throttle.give_back(taken)
        return person

    def pre_login(self, request: HttpRequest, user: Person, **kwargs: Any) -> HttpResponse | None:
        if not Person.objects.able_to_sign_in().filter(pk=user.pk).exists():
            return self.respond_user_inactive(request, user)
        return super().pre_login(request, user, **kwargs)

    def is_reauthentication_required(self, **kwargs: Any) -> bool:
        """Having just signed in is proof enough."""
        records = get_authentication_records(context.request, context.request.user)
        fresh = any(time.time() - record["at"] < FRESH_SECONDS for record in records)
        return not fresh and super().is_reauthentication_required(**kwargs)

    def get_reauthentication_methods(self, user: Person) -> list[dict[str, Any]]:
        methods = super().get_reauthentication_methods(user)
        # A password alone must not turn the second step off.
        if by_code := [method for method in methods if method["id"] == "mfa_reauthenticate"]:
            return by_code
        if not settings.PASSWORD_SIGN_IN:
            methods = []
        if settings.OIDC_ISSUER:
            methods.append({"id": "sign_on", "description": settings.OIDC_NAME, "url": reverse("sign_on")})
        return methods
