"""Who fits a need, and how far the others are from it."""

from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from core.access import Role
from core.errors import Refused
from nextrung.api.frame.shapes import checked, query, share
from nextrung.api.frame.views import Resource
from nextrung.api.reports.common import DEPARTMENT, TEAM, Updating
from nextrung.api.reports.skills import WORDS, MatrixCellSerializer, cell_of
from recommender.finder import ranking
from recommender.finder.distance import Distance, shortest_paths
from recommender.finder.fitting import Candidate
from recommender.finder.forms import FinderForm
from recommender.finder.search import SECONDS_A_PLAN, Search

NEED = [
    query("profile", int, "A role to fit."),
    query("rungs", str, "Levels that are a must: a competence's id and a level, as in `12:2`.", many=True),
    query("tags", int, "Tags that are a must.", many=True),
    DEPARTMENT,
    TEAM,
]
PART_OF_THE_WAY = "If not, those minutes bring them only part of the way."


class FoundPersonSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    department = serializers.CharField()
    ready = serializers.BooleanField(help_text="They fit today.")
    match = share("From 0 to 1. Null is not assessed.", allow_null=True)
    lacking = MatrixCellSerializer(many=True)
    minutes = serializers.IntegerField(
        allow_null=True, help_text="Of their shortest way there. Null unless `sort` is `hours`."
    )
    within_reach = serializers.BooleanField(allow_null=True, help_text=PART_OF_THE_WAY)
    as_of = serializers.DateTimeField(allow_null=True, help_text="When those minutes were worked out.")


class WhoseWaySerializer(serializers.Serializer):
    person = serializers.IntegerField()


class ShortestWaySerializer(serializers.Serializer):
    minutes = serializers.IntegerField()
    within_reach = serializers.BooleanField(help_text=PART_OF_THE_WAY)
    steps = serializers.ListField(child=serializers.IntegerField(), help_text="Ids of learning objects.")


class Finder(Resource):
    """Over the people whom the caller may see."""

    roles = (Role.HR, Role.MANAGER)
    filter_backends = []

    @extend_schema(
        parameters=[*NEED, WORDS, query("sort", str, "Best fit first unless given.", enum=["hours"])],
        responses=FoundPersonSerializer(many=True),
    )
    @action(detail=False)
    def finder(self, request: Request) -> Response:
        """Who fits a role, or some levels and tags, and how far the others are from it.

        Ordering more than 60 people by hours starts a job, and answers 409 with Retry-After until it is done.
        """
        form = self._finder_form()
        search = Search(form, by=self.by)
        if search.unranked or search.is_outdated({}):
            job = ranking.start(form.need(), form.people().values_list("pk", flat=True), by=self.by)
            raise Updating(_("Job %(id)s is working out everyone's hours. Ask again soon.") % {"id": job.pk})
        page = list(self.paginate_queryset(search.found) or [])
        hours = _hours(search, page) if form.cleaned_data["sort"] else {}
        rows = [
            {
                "id": each.pk,
                **each._asdict(),
                **vars(each.fit),
                "lacking": [cell_of(*pair) for pair in each.fit.lacking],
                **hours.get(each.pk, {}),
            }
            for each in page
        ]
        return self.get_paginated_response(FoundPersonSerializer(rows, many=True).data)

    @extend_schema(parameters=[WhoseWaySerializer, *NEED], responses=ShortestWaySerializer)
    @action(detail=False, url_path="finder/way")
    def way(self, request: Request) -> Response:
        """One person's shortest way to a role, or to some levels and tags, as it is now."""
        form = self._finder_form()
        person = form.people().get(pk=self.valid(WhoseWaySerializer, request.query_params)["person"])
        [(_pk, path)] = shortest_paths([person.pk], form.need().yardstick().target, SECONDS_A_PLAN)
        steps = [step.item for step in path.steps]
        way = {"minutes": path.minutes, "within_reach": path.reaches_role, "steps": steps}
        return self.show(ShortestWaySerializer, way)

    def _finder_form(self) -> FinderForm:
        form = checked(FinderForm(self.request.query_params, self.by))
        if not form.need():
            raise Refused(_("Give a profile, rungs or tags to look for."))
        return form


def _hours(search: Search, page: list[Candidate]) -> dict[int, dict[str, Any]]:
    """What the order by hours rests on."""
    if search.ranking:
        distances, as_of = search.ranking.distances, search.ranking.made_at
    else:
        distances = {pk: Distance.of(path) for pk, path in search.paths_of(page).items()}
        as_of = timezone.now()
    there = Distance(out_of_reach=False, left_over=0, minutes=0)
    return {
        each.pk: {"minutes": distance.minutes, "within_reach": not distance.out_of_reach, "as_of": as_of}
        for each in page
        if (distance := there if each.fit.ready else distances.get(each.pk))
    }
