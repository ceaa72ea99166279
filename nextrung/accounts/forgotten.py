"""A new password by email."""

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.core.mail import send_mail
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from core import jobs
from core.access import SYSTEM
from core.errors import Refused
from core.models import Job
from core.pages import posted
from lms.actions.invitations import full_address
from lms.models import Person
from nextrung.accounts import throttle
from nextrung.accounts.forms import ForgottenForm
from nextrung.accounts.links import reset_path


@login_not_required
def forgotten(request: HttpRequest) -> HttpResponse:
    if not settings.PASSWORD_SIGN_IN:
        return redirect("account_login")
    if not settings.SENDS_EMAIL:
        return render(request, "account/forgotten.html")
    form = ForgottenForm(posted(request))
    if form.is_valid():
        if throttle.take((throttle.RESETS_FROM_CLIENT, throttle.client_of(request))):
            _request_link(form.cleaned_data["email"].lower(), full_address(request, "/").rstrip("/"))
            return redirect(f"{request.path}?sent=1")
        form.add_error(None, throttle.TOO_MANY)
    return render(request, "account/forgotten.html", {"form": form, "sent": "sent" in request.GET})


def _request_link(email: str, site: str) -> None:
    """The same work for any address, so that neither the answer nor its speed tells who has an account."""
    if throttle.take((throttle.RESETS_FOR_ADDRESS, email)):
        pk = Person.objects.filter(email=email).values_list("pk", flat=True).first()
        jobs.start(send_link, _("Answering a request for a new password"), by=SYSTEM, pk=pk or 0, site=site)


def send_link(job: Job, pk: int, site: str) -> None:
    person = Person.objects.able_to_sign_in().filter(pk=pk).first()
    # Only HR's invitation gives someone a first password.
    if not (person and person.email and person.has_usable_password()):
        return
    body = render_to_string(
        "account/reset_email.txt", {"name": person.name, "link": site + reset_path(person)}
    )
    try:
        send_mail(_("Choose a new password for Nextrung"), body, None, [person.email])
    except OSError as problem:
        # Without the server's own words, which may hold the address.
        raise Refused(
            _("The mail server did not take the email (%(kind)s).") % {"kind": type(problem).__name__}
        ) from None
