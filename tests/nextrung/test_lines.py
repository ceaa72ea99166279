"""The reports on the demo's company, read together: whom they name, and whether their figures agree."""

import io
import re
import zipfile
from html import unescape
from itertools import product

import pytest
from django.db.models import Sum
from django.urls import reverse
from django.utils import timezone

from lms.models import Assessment, Person, Profile, Round
from nextrung import demo
from nextrung.demo import cast
from recommender.budget.gaps import blocked_count
from recommender.dashboard import figures
from recommender.team.people import overseen_by, with_figures
from tests.lms.assessments import url_rules as assessments
from tests.lms.privacy import url_rules as privacy
from tests.recommender.agenda import url_rules as agenda
from tests.recommender.approvals import url_rules as approvals
from tests.recommender.budget import url_rules as budget
from tests.recommender.dashboard import url_rules as dashboard
from tests.recommender.matrix import url_rules as matrix
from tests.recommender.team import url_rules as team

PARTS = (assessments, privacy, agenda, approvals, budget, dashboard, matrix, team)
PAGES = [name for part in PARTS for name, rule in part.RULES.items() if rule.method == "get"] + ["notices"]


def addresses(insider, outsider):
    """Every page, about someone in the line and someone outside it, plain and with filters that widen it."""
    today, people = timezone.localdate(), [[insider.pk], [outsider.pk]]
    rounds = list(Round.objects.values_list("pk"))
    arguments = {
        **dict.fromkeys(["timeline", "person_privacy", "plan_agenda", "review_plan"], people),
        **dict.fromkeys(["round", "edit_round"], rounds),
        "assessment": Assessment.objects.filter(person__in=[insider, outsider]).values_list("pk"),
        "dashboard_month": [[today.year, today.month]],
        "budget_steps": [["needed"]],
        "rung_gap": [[1, 1]],
        "tag_gap": [[1]],
        "matrix_exported": [[1]],
    }
    role = Profile.objects.get(name="Middle Java developer").pk
    queries = (
        "",
        f"scope=all&line=all&status=approved&profile={role}&format=xlsx&money=9999",
        f"team={outsider.manager_id}&manager={outsider.manager_id}&profile={role}",
        f"person={outsider.pk}",
    )
    for name, query in product(PAGES, queries):
        for args in arguments.get(name, [[]]):
            yield f"{reverse(name, args=args)}?{query}"


def text_of(response):
    content = response.getvalue()
    if content.startswith(b"PK"):
        book = zipfile.ZipFile(io.BytesIO(content))
        content = b"".join(map(book.read, book.namelist()))
    return unescape(content.decode())


@pytest.fixture
def people(db):
    demo.ensure_company()
    return Person.objects.in_bulk(field_name="ident")


def test_no_page_fragment_or_download_names_someone_outside_the_line(people, as_user):
    employee, manager, outsider = people[cast.EMPLOYEE], people[cast.MANAGER], people["mateus"]
    for user, line in ((employee, {employee}), (manager, {manager, *manager.reports.all()})):
        client, named = as_user(user), set()
        for address in addresses(employee, outsider):
            fragment = {"HX-Request": "true"} if "scope" in address else {}
            response = client.get(address, headers=fragment)
            assert response.status_code < 500, address
            text = text_of(response)
            found = {each for each in people.values() if each.name in text or each.email in text}
            # Their own manager rates them and approves their plan.
            assert found <= line | {user.manager}, (user, address)
            named |= found
        assert named >= {each for each in line if each.is_active}


def test_dashboard_team_and_budget_give_the_same_figures(people, as_user):
    hr = people[cast.HR_MANAGER]
    everyone, client = overseen_by(hr), as_user(hr)
    count, totals = figures.headcount(figures.by_department(everyone)), figures.step_totals(everyone)
    listed = with_figures(everyone).aggregate(left=Sum("minutes"), late=Sum("overdue"))

    assert count.blocked == blocked_count(everyone) > 0
    assert count.minutes == totals["planned"].minutes == listed["left"]
    assert listed["late"] == figures.STEPS["overdue"](everyone).count() > 0
    amounts = [
        re.findall(r"([\d,.]+)\sEUR", client.get(reverse(name)).text)[:3] for name in ("dashboard", "budget")
    ]
    assert amounts[0] == amounts[1] and len(set(amounts[0])) == 3
