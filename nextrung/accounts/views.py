"""The ways in that allauth does not have: the first start, an invitation, and the demo's buttons."""

from typing import Any

from allauth.account.utils import perform_login
from django import forms
from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import SetPasswordForm
from django.contrib.auth.password_validation import validate_password
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from core import audit
from core.pages import posted
from lms.actions.invitations import invited_person
from lms.models import Person
from nextrung.accounts.links import opens_first_start


class FirstAdministratorForm(forms.Form):
    name = forms.CharField(label=_("Your name"), max_length=200)
    email = forms.EmailField(label=_("Email address"), max_length=254)
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput(attrs={"autocomplete": "new-password"}),
        help_text=_("At least 10 characters."),
    )

    def save(self) -> Person:
        # The staff list may have been imported before the first start.
        person, _created = Person.objects.update_or_create(
            email=self.cleaned_data["email"].lower(),
            defaults={"name": self.cleaned_data["name"], "is_superuser": True, "is_active": True},
        )
        person.set_password(self.cleaned_data["password"])
        person.save()
        return person


@login_not_required
@transaction.atomic
def first_start(request: HttpRequest, token: str) -> HttpResponse:
    if not opens_first_start(token):
        return _spent_link(request)
    form = FirstAdministratorForm(posted(request))
    return _choose_password(request, form, "account/first_start.html", "became the first administrator")


@login_not_required
@transaction.atomic
def accept_invitation(request: HttpRequest, pk: int, token: str) -> HttpResponse:
    person = invited_person(pk, token)
    if person is None:
        return _spent_link(request)
    form = SetPasswordForm(person, posted(request))
    form.fields["new_password1"].help_text = _("At least 10 characters.")
    return _choose_password(request, form, "account/invitation.html", "accepted an invitation")


@login_not_required
@require_POST
def demo_sign_in(request: HttpRequest, ident: str) -> HttpResponse:
    if not settings.DEMO:
        raise Http404
    return perform_login(request, get_object_or_404(Person.objects.able_to_sign_in(), ident=ident))


def _choose_password(request: HttpRequest, form: Any, template: str, verb: str) -> HttpResponse:
    if not form.is_valid():
        return render(request, template, {"form": form})
    person = form.save()
    audit.record(person, verb, person)
    return perform_login(request, person)


def _spent_link(request: HttpRequest) -> HttpResponse:
    return render(request, "account/spent_link.html", status=404)
