from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.mfa.base import forms as mfa
from allauth.mfa.totp import forms as totp
from django import forms
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from lms.models import Person
from nextrung.accounts import throttle

PASSWORD_RULE = _("At least 10 characters.")


class FirstAdministratorForm(forms.Form):
    name = forms.CharField(label=_("Your name"), max_length=200)
    email = forms.EmailField(label=_("Email address"), max_length=254)
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput(attrs={"autocomplete": "new-password"}),
        help_text=PASSWORD_RULE,
    )

    def save(self) -> Person:
        # The staff list may have been imported before the first start.
        person, _created = Person.objects.update_or_create(
            email=self.cleaned_data["email"].lower(),
            defaults={"name": self.cleaned_data["name"], "is_superuser": True, "is_active": True},
        )
        if "password" in self.fields:
            person.set_password(self.cleaned_data["password"])
            person.save()
        return person


class LoginForm(allauth.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # The page has its own link for a forgotten password.
        self.fields["password"].help_text = ""
        for field in self.fields.values():
            field.widget.attrs.pop("placeholder", None)


class NewPasswordForm(SetPasswordForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_RULE
        self.fields["new_password2"].help_text = ""


class ChangePasswordForm(NewPasswordForm, PasswordChangeForm):
    def clean_old_password(self) -> str:
        password: str = self.cleaned_data["old_password"]
        if not get_adapter().reauthenticate(self.user, password):
            raise forms.ValidationError(_("That is not your present password."))
        return password


class ForgottenForm(forms.Form):
    email = forms.EmailField(
        label=_("Email address"), max_length=254, widget=forms.EmailInput({"autocomplete": "email"})
    )


class CodeForm(forms.Form):
    """Goes before one of allauth's forms for a code."""

    user: Person

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["code"] = forms.CharField(
            label=_("Code"),
            max_length=40,
            widget=forms.TextInput({"autocomplete": "one-time-code", "inputmode": "numeric"}),
        )

    def clean_code(self) -> str:
        # Apps show "123 456".
        code = "".join(character for character in self.cleaned_data["code"] if character in "0123456789")
        self.cleaned_data["code"] = code
        taken = throttle.take((throttle.CODES_FOR_PERSON, self.user.pk))
        if not taken:
            raise forms.ValidationError(throttle.TOO_MANY)
        super().clean_code()  # type: ignore[misc]
        throttle.give_back(taken)
        if not throttle.take((throttle.USES_OF_CODE, (self.user.pk, code))):
            raise forms.ValidationError(_("That code has been used. Wait for the next one."))
        return code


class SecondStepForm(CodeForm, mfa.AuthenticateForm):
    pass


class ConfirmByCodeForm(CodeForm, mfa.ReauthenticateForm):
    pass


class TurnOnForm(CodeForm, totp.ActivateTOTPForm):
    pass
