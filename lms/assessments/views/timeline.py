from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from core.access import Role, actor, allow
from core.pages import PAGE_SIZE
from core.widgets import ids_among
from lms.actions.levels import may_confirm
from lms.assessments.timeline import events_of
from lms.forms.held import Held, held_by
from lms.levels import Standing
from lms.models import Competence, Person, Tag
from lms.views.common import visible


@allow(Role.EMPLOYEE)
def timeline(request: HttpRequest, pk: int) -> HttpResponse:
    person = visible(request, Person, pk)
    held = held_by(person)
    row = _asked_about(request, held)
    context = {
        "person": person,
        "held": held,
        "row": row,
        "page": Paginator(events_of(person, row.item if row else None), PAGE_SIZE).get_page(
            request.GET.get("page")
        ),
        "may_confirm": person.is_active and may_confirm(person, actor(request)),
    }
    return render(request, "lms/assessments/timeline.html", context)


def _asked_about(request: HttpRequest, held: list[Held]) -> Held | None:
    for kind, model in (("competence", Competence), ("tag", Tag)):
        if given := request.GET.get(kind):
            if not (pks := ids_among([given])):
                raise Http404
            item = visible(request, model, pks[0])
            return next((row for row in held if row.item == item), Held(kind, item, Standing(), None))
    return None
