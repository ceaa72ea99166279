from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from core.access import Role, actor, allow
from core.pages import PAGE_SIZE
from recommender.matrix import wording
from recommender.matrix.cells import Cell, Row, State
from recommender.matrix.forms import MatrixForm
from recommender.matrix.grid import Matrix
from recommender.matrix.levels import Skill

COLUMNS_A_PAGE = 16


@allow(Role.HR, Role.MANAGER)
def matrix_page(request: HttpRequest) -> HttpResponse:
    form = MatrixForm(request.GET, actor(request))
    context = _shown(request, form, form.matrix()) if form.is_valid() else {}
    return render(request, "recommender/matrix/matrix.html", {"form": form, **context})


def _shown(request: HttpRequest, form: MatrixForm, matrix: Matrix) -> dict[str, Any]:
    page = Paginator(matrix.rows, PAGE_SIZE).get_page(request.GET.get("page"))
    columns = Paginator(matrix.skills, COLUMNS_A_PAGE, orphans=4).get_page(request.GET.get("columns"))
    skills, given = list(columns), form.cleaned_data
    totals = matrix.totals(skill.key for skill in skills)
    cells = _cells_of(skills)
    chosen = next((skill for skill in matrix.skills if skill.key == given["skill"]), None)
    return {
        "page": page,
        "columns": columns,
        "rows": [(row, cells(row)) for row in page],
        "totals": [
            (total.value, label, [(skill, totals[skill.key][total]) for skill in skills])
            for total, label in wording.TOTALS.items()
        ],
        "legend": [(cell.state, wording.sign(cell), meaning) for cell, meaning in wording.LEGEND],
        "narrowed": chosen and given["total"] and (chosen, wording.TOTALS[given["total"]]),
        "has_roles": any(matrix.asked[role] for role in matrix.roles.values()),
    }


def _cells_of(skills: Iterable[Skill]) -> Callable[[Row], SafeString]:
    """A template would take most of the page's time over these."""

    @cache
    def parts(skill: Skill, cell: Cell) -> tuple[str, str]:
        if cell.state == State.BLANK:
            return "", ""
        words = f"{skill.name}: {wording.describe(cell, skill.is_tag)}"
        return f'<td class="heat-{cell.state}"><a href="', format_html(
            '?{}" title="{}"><span aria-hidden="true">{}</span>'
            '<span class="visually-hidden">{}</span></a></td>',
            skill.query,
            words,
            wording.sign(cell, skill.is_tag),
            words,
        )

    def cells(row: Row) -> SafeString:
        timeline = escape(reverse("timeline", args=[row.pk]))
        pairs = (parts(skill, row.cell(skill.key)) for skill in skills)
        return mark_safe("".join(f"{start}{timeline}{end}" if start else "<td></td>" for start, end in pairs))

    return cells
