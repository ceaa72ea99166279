from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from classes.forming.models import Census
from classes.models import Class
from classes.suggestions import for_managers
from core.access import Role, allow
from core.pages import PAGE_SIZE
from lms.access import me

PREVIEW = 5


@allow(Role.TEACHER)
def worth_inviting(request: HttpRequest, pk: int) -> HttpResponse:
    """The whole list, or its head for the manager's page."""
    klass = get_object_or_404(Class.objects.managed_by(me(request)).current(), pk=pk)
    text = request.GET.get("q", "").replace("\0", "")[:200]
    preview = "HX-Request" in request.headers
    ranked = for_managers.worth_inviting(klass, text, by=me(request))
    page = Paginator(ranked, PREVIEW if preview else PAGE_SIZE).get_page(request.GET.get("page"))
    needs = for_managers.unserved_needs(klass)
    shown = needs.filter(person__in=[row.person for row in page]).select_related("person")
    by_person = {need.person_id: need for need in shown}
    context = {
        "klass": klass,
        "page": page,
        "rows": [(by_person[person], fit) for person, fit in page if person in by_person],
        "census": Census.objects.first(),
        "preview": preview,
        "q": text,
    }
    return render(request, f"classes/suggestions/{'invitees' if preview else 'inviting'}.html", context)
