"""Who holds what. Only confirmed levels count."""

from collections.abc import Sequence
from typing import Any, cast

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from core.access import Role
from nextrung.api.frame.shapes import checked, query
from nextrung.api.frame.views import Resource
from nextrung.api.reports.common import DEPARTMENT, PROFILE, TEAM
from recommender.finder.forms import SoleHolderForm
from recommender.matrix.cells import Cell, Row, State, Total
from recommender.matrix.forms import MatrixForm
from recommender.matrix.levels import SkillKey

WORDS = query("q", str, "Words in the name, address or id.")
MATRIX = [
    *(WORDS, DEPARTMENT, TEAM, PROFILE),
    query("against", int, "Hold everyone against this role, and not against their own."),
]


def _skill(key: SkillKey) -> dict[str, int | None]:
    return {"competence": key if key > 0 else None, "tag": -key if key < 0 else None}


def cell_of(key: SkillKey, cell: Cell) -> dict[str, Any]:
    return {**_skill(key), "level": cell.level, "target": cell.target, "state": cell.state.value}


class SkillIdSerializer(serializers.Serializer):
    competence = serializers.IntegerField(allow_null=True)
    tag = serializers.IntegerField(allow_null=True)


class MatrixCellSerializer(SkillIdSerializer):
    level = serializers.IntegerField(allow_null=True, help_text="Null is not assessed.")
    target = serializers.IntegerField(allow_null=True, help_text="Null is not asked for.")
    state = serializers.ChoiceField([each.value for each in State], help_text="`near` is one level short.")


class MatrixRowSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="pk", help_text="The person's.")
    name = serializers.CharField()
    department = serializers.CharField()
    role = serializers.CharField()
    gaps = serializers.IntegerField(help_text="Asked for, and confirmed at less.")
    unknown = serializers.IntegerField(help_text="Asked for, and not assessed.")
    cells = serializers.SerializerMethodField(help_text="All that is asked of them or was assessed.")

    @extend_schema_field(MatrixCellSerializer(many=True))
    def get_cells(self, row: Row) -> list[dict[str, Any]]:
        return [
            cell_of(key, row.cell(key)) for key in row.asked | row.levels if key in self.context["columns"]
        ]


class MatrixColumnSerializer(SkillIdSerializer):
    """The totals count people."""

    name = serializers.CharField()
    code = serializers.CharField()
    met = serializers.IntegerField()
    short = serializers.IntegerField()
    unknown = serializers.IntegerField()
    held = serializers.IntegerField(help_text="At any level, asked for or not.")


class SoleHolderSerializer(SkillIdSerializer):
    name = serializers.CharField()
    person = serializers.IntegerField()
    person_name = serializers.CharField()
    level = serializers.IntegerField()
    next_level = serializers.IntegerField(help_text="The best that anyone else is confirmed at.")
    asked_of = serializers.IntegerField(help_text="People whose target role asks for more than that.")


class SkillReports(Resource):
    """Over the people whom the caller may see."""

    roles = (Role.HR, Role.MANAGER)
    filter_backends = []

    @extend_schema(
        parameters=[*MATRIX, query("sort", str, "By name unless given.", enum=["gaps"])],
        responses=MatrixRowSerializer(many=True),
    )
    @action(detail=False)
    def matrix(self, request: Request) -> Response:
        """Each person's confirmed levels beside what their role asks for."""
        matrix = checked(MatrixForm(request.query_params, self.by)).matrix()
        context = {"columns": {skill.key for skill in matrix.skills}}
        page = self.paginate_queryset(cast(Sequence[Row], matrix.rows))
        return self.get_paginated_response(MatrixRowSerializer(page, many=True, context=context).data)

    @extend_schema(parameters=MATRIX, responses=MatrixColumnSerializer(many=True))
    @action(detail=False, url_path="matrix/columns")
    def columns(self, request: Request) -> Response:
        """The matrix's competences and tags with their totals, the most asked for first."""
        matrix = checked(MatrixForm(request.query_params, self.by)).matrix()
        totals = matrix.totals()
        rows = [
            {**_skill(skill.key), **vars(skill), **{each.value: totals[skill.key][each] for each in Total}}
            for skill in matrix.skills
        ]
        return self.page_of(MatrixColumnSerializer, rows)

    @extend_schema(
        parameters=[
            DEPARTMENT,
            TEAM,
            query("q", str, "Words in the skill or its holder's name."),
            query("show", str, "Also where others hold only lower levels.", enum=["top"]),
            query("sort", str, "Most asked for first unless given.", enum=["skill", "person"]),
        ],
        responses=SoleHolderSerializer(many=True),
    )
    @action(detail=False, url_path="held-by-one")
    def held_by_one(self, request: Request) -> Response:
        """Competences and tags that would leave with one person."""
        rows = [
            each._asdict()
            | _skill(each.skill.key)
            | {"name": each.skill.name, "person": each.person.pk, "person_name": each.person.name}
            for each in checked(SoleHolderForm(request.query_params, self.by)).sole_holders()
        ]
        return self.page_of(SoleHolderSerializer, rows)
