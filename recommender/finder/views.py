from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from core.access import Role, actor, allow
from core.errors import Refused
from core.models import Job
from core.pages import PAGE_SIZE
from lms.models import LearningObject
from recommender.finder import ranking
from recommender.finder.fitting import Candidate
from recommender.finder.forms import FinderForm, SoleHolderForm
from recommender.finder.search import Search
from recommender.matrix import wording
from recommender.matrix.levels import named
from recommender.paths.results import Path


@allow(Role.HR, Role.MANAGER)
def find_people(request: HttpRequest) -> HttpResponse:
    form = FinderForm(request.GET, actor(request))
    context = _found(request, form) if form.is_valid() and form.need() else {}
    return render(request, "recommender/finder/finder.html", {"form": form, **context})


def _found(request: HttpRequest, form: FinderForm) -> dict[str, Any]:
    search = Search(form, by=actor(request))
    if search.asks_nothing:
        return {"asks_nothing": True}
    page = Paginator(search.found, PAGE_SIZE).get_page(request.GET.get("page"))
    shown = search.paths_of(list(page))
    return {
        "page": page,
        "rows": _rows(list(page), shown),
        "fitting": sum(each.fit.ready for each in search.found),
        "unassessed": sum(each.fit.match is None for each in search.found),
        "unranked": search.unranked,
        "ranking": search.ranking,
        "outdated": search.is_outdated(shown),
    }


def _rows(people: list[Candidate], paths: dict[int, Path]) -> list[dict[str, Any]]:
    skills = named({key for each in people for key, _cell in each.fit.lacking})
    taken = {step.item for path in paths.values() for step in path.steps}
    objects = LearningObject.objects.only("title").in_bulk(taken)
    return [
        {
            "person": each,
            "lacking": [
                (skills[key], cell.state, wording.sign(cell, key < 0), wording.describe(cell, key < 0))
                for key, cell in each.fit.lacking
                if key in skills
            ],
            "path": path,
            "steps": [(objects.get(step.item), step.minutes) for step in (path.steps if path else ())],
        }
        for each in people
        for path in [paths.get(each.pk)]
    ]


@allow(Role.HR, Role.MANAGER)
@require_POST
def rank_by_hours(request: HttpRequest) -> HttpResponse:
    form = FinderForm(request.GET, actor(request))
    if not (form.is_valid() and form.need()):
        return redirect(f"{reverse('finder')}?{request.GET.urlencode()}")
    query = request.GET.copy()
    # The search may be a name, which a job must not keep.
    for name in [name for name in query if name in ("q", "page") or not query[name]]:
        del query[name]
    query["sort"] = "hours"
    back = f"{reverse('finder')}?{query.urlencode()}"
    if len(back) > (Job._meta.get_field("next_url").max_length or 0):
        raise Refused(_("That is a long list of levels and tags. Make a role of it, and choose that."))
    people = form.people().values_list("pk", flat=True)
    return redirect(ranking.start(form.need(), people, by=actor(request), next_url=back))


@allow(Role.HR, Role.MANAGER)
def held_by_one(request: HttpRequest) -> HttpResponse:
    form = SoleHolderForm(request.GET, actor(request))
    page = None
    if form.is_valid():
        page = Paginator(form.sole_holders(), PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "recommender/finder/held_by_one.html", {"form": form, "page": page})
