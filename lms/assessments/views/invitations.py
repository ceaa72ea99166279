from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from core.access import Role, actor, allow
from core.downloads import attachment
from core.tables import write_xlsx
from lms.actions.invitations import full_address
from lms.assessments.invitations import invitations, start_emailing
from lms.models import Round
from lms.views.common import visible


@allow(Role.HR)
@require_POST
@never_cache
def invite_round(request: HttpRequest, pk: int) -> HttpResponse:
    round, by, site = visible(request, Round, pk), actor(request), full_address(request, "/").rstrip("/")
    if "email" in request.POST:
        return redirect(start_emailing(round, site, by=by))
    no_address, protected = _("Needs an email address."), _("Only an administrator can invite them.")
    rows = [
        [
            person.name,
            person.email,
            path and site + path,
            "" if path else protected if person.email else no_address,
        ]
        for person, path in invitations(round, by=by)
    ]
    return attachment(write_xlsx([_("Name"), _("Email"), _("Link"), _("Problem")], rows), "invitations.xlsx")
