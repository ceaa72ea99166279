from typing import TYPE_CHECKING, Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from core import stamps
from core.access import Role, allow
from lms.access import me
from lms.models import Company, LearningObject, Person, Progress
from recommender.finding import api
from recommender.finding.forms import FindForm
from recommender.finding.words import LABELS

if TYPE_CHECKING:
    from recommender.finding.results import Ranked

PAGE_SIZE = 10


@allow(Role.EMPLOYEE)
def find_course(request: HttpRequest) -> HttpResponse:
    from recommender.finding.search import matching
    from recommender.ranking.ranking import SHORTLIST

    person, now, currency = me(request), stamps.read(), Company.current().currency
    offers = api.offers(now)
    form = FindForm(request.GET, offers.languages, currency)
    context = {"form": form, "currency": currency, "has_offers": offers.current.any()}
    if form.is_valid():
        taste, method = api.taste_of(person), form.method()
        results: Any = api.rank_objects(taste, matching(form.wish(person), now), method, now)
        page = Paginator(results, PAGE_SIZE).get_page(request.GET.get("page"))
        rows = _rows(list(page), person)
        context |= {"page": page, "rows": rows, "taste": taste, "method": method, "shortlist": SHORTLIST}
        if 0 < results.put_first < len(results):
            context |= {"teaching": results.put_first, "subject": form.cleaned_data["q"]}
    return render(request, "recommender/finding/find.html", context)


def _rows(shown: "list[Ranked]", person: Person) -> list[dict[str, Any]]:
    pks = [ranked.pk for ranked in shown]
    objects = LearningObject.objects.visible_to(person).select_related("provider").in_bulk(pks)
    progress = Progress.objects.filter(person=person, learning_object__in=pks)
    states = {
        pk: Progress.State(state).label for pk, state in progress.values_list("learning_object", "state")
    }
    return [
        {
            "ranked": ranked,
            "object": objects[ranked.pk],
            "state": states.get(ranked.pk),
            "utility": f"{ranked.utility:.2f}",
            "parts": [
                {
                    "slot": str(slot),
                    "label": str(LABELS[part.name]),
                    "score": f"{part.score:.2f}",
                    "weight": f"{part.weight:.0%}",
                    "contribution": f"{part.contribution:.2f}",
                }
                for slot, part in enumerate(ranked.parts)
                if part.weight
            ],
        }
        for ranked in shown
        if ranked.pk in objects
    ]
