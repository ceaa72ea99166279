import datetime as dt
import re
from html import unescape
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from lms import levels
from lms.models import LearningObject, Person, Progress
from recommender.api import plans_for
from recommender.approvals.models import PlanApproval
from recommender.dashboard import figures
from recommender.summaries import api
from recommender.summaries.confirmed import months
from tests import factories

DAY = dt.timedelta(days=1)
TODAY = timezone.localdate()
PAGES = [
    "/team/",
    "/team/?line=all",
    "/dashboard/",
    "/dashboard/people/",
    f"/dashboard/months/{TODAY.year}/{TODAY.month}/",
    *(f"/dashboard/{kind}/" for kind in figures.STEPS),
]


def learner(role, name=None, **fields):
    """Someone with a level, a completed step and an overdue one."""
    person = factories.person(name, profile=role, **fields)
    factories.holds(person, "B.1:1", date=TODAY - 100 * DAY)
    late, done = LearningObject.objects.get(ident="e"), LearningObject.objects.get(ident="k1")
    approval = PlanApproval.objects.create(
        person=person, profile=role, due=TODAY, minutes=60, cost=25, unpriced_steps=0
    )
    approval.steps.create(number=1, learning_object=late, minutes=60, price=25, due=TODAY - DAY)
    Progress.objects.create(person=person, learning_object=done, state="completed")
    return person


@pytest.fixture
def role(worked_example):
    LearningObject.objects.filter(ident__in=["e", "k1"]).update(price=30)
    return worked_example.profile


@pytest.fixture
def company(role, manager, employee):
    learner(role, "Dora Direct", manager=manager, department="Roads")
    learner(role, "Deep <b>Down</b>", manager=employee, department="R&D")
    learner(role, "Olga Outside", department="Secret Projects")
    learner(role, "Lea Leaver", manager=manager, is_active=False)
    factories.person("Nina New", profile=role, manager=manager, department="Roads")
    factories.holds(factories.person("Rita Ready", profile=role), "B.1:3", "B.3:2", "Java")


def test_figures_equal_an_independent_count(company, hr, as_user):
    context = as_user(hr).get("/dashboard/").context
    count, totals = context["count"], context["totals"]
    assert (count.people, count.no_target, count.assessed, count.not_assessed, count.ready) == (9, 3, 5, 1, 1)
    assert count.match == pytest.approx((4 * 0.2 + 1) / 5)
    plans = list(plans_for(Person.objects.active()))
    assert totals["planned"].minutes == count.minutes == sum(plan.path.minutes for plan in plans)
    assert totals["planned"].cost == sum(plan.known_cost for plan in plans)
    assert totals["planned"].unpriced == sum(plan.unpriced_steps for plan in plans)
    assert (totals["approved"].cost, totals["overdue"].steps) == (75, 3)
    assert (totals["spent"].minutes, totals["spent"].cost) == (360, 90)
    assert sum(row.people for row in context["departments"]) == 9


@pytest.mark.parametrize("scope", ["", "department=R%26D", "team={manager}"])
def test_each_figure_opens_a_list_of_its_size(company, hr, manager, as_user, scope):
    client = as_user(hr)
    page = client.get(f"/dashboard/?{scope.format(manager=manager.pk)}")
    count, totals = page.context["count"], page.context["totals"]
    assert count.people == {"": 9, "d": 1, "t": 4}[scope[:1]]
    links = re.findall(r'<a class="stat" href="([^"]+)"', page.text)
    sizes = [client.get(unescape(link)).context["table"].paginator.count for link in links]
    people = [count.assessed, count.ready, count.not_assessed, count.no_target, count.blocked]
    assert sizes == [*people, *(each.steps for each in totals.values())]


def test_history_equals_the_levels_of_each_month(role):
    random = Random(6)
    people = [factories.person(profile=role) for _ in range(12)]
    for person in people:
        for _ in range(random.randint(0, 5)):
            date = TODAY - random.randint(-20, 800) * DAY
            factories.holds(
                person,
                random.choice(["B.1:0", "B.1:2", "B.1:3", "B.3:1", "B.3:4"]),
                source=random.choice(["confirmed", "confirmed", "self", "completion"]),
                date=date,
                expires=random.choice([None, date + random.randint(0, 300) * DAY]),
            )
    group = Person.objects.filter(pk__in=[person.pk for person in people])
    api.refresh(group)
    history = {month.first_day: month for month in figures.match_by_month(group)}
    assert len(history) > 12
    asked = {factories.competence("B.1").pk: 3, factories.competence("B.3").pk: 2}
    for month in months():
        end = min((month + 31 * DAY).replace(day=1) - DAY, TODAY)
        shares = [
            sum(min(held.competence(pk).confirmed or 0, top) for pk, top in asked.items()) / 5
            for held in levels.holdings(group, end).values()
            if any(held.competence(pk).confirmed is not None for pk in asked)
        ]
        assert sorted(span.match for span in figures.matches_in(group, month)) == sorted(shares)
        if shares:
            assert history[month].match == pytest.approx(sum(shares) / len(shares))


def test_the_chart_has_no_script_and_a_table(company, hr, as_user):
    page = as_user(hr).get("/dashboard/").text
    chart = re.search(r'<div class="chart".*?</svg>', page, re.S)[0]
    assert "<circle" in chart
    assert "<script" not in chart
    assert reverse("dashboard_month", args=[TODAY.year, TODAY.month]) in page


@pytest.mark.parametrize("address", PAGES)
def test_a_manager_sees_only_their_line(company, manager, as_user, address):
    client = as_user(manager)
    page = client.get(address).text
    assert ("Roads" if address == "/dashboard/" else "Dora Direct") in page
    assert not re.search("Olga|Secret|Lea Leaver|Rita|<b>", page)
    outsider = Person.objects.get(name="Olga Outside").pk
    for query in (f"team={outsider}", f"person={outsider}", "team=x&department=%00&sort=y&page=z"):
        asked = client.get(f"{address.partition('?')[0]}?{query}")
        assert asked.status_code == 200
        assert "Olga" not in asked.text


@pytest.mark.parametrize("address", PAGES)
def test_queries_do_not_grow_with_rows(company, role, manager, as_user, address):
    client = as_user(manager)

    def queries():
        client.get(address)
        with CaptureQueriesContext(connection) as made:
            client.get(address)
        return len(made)

    before = queries()
    for number in range(5):
        learner(role, manager=manager, department=f"D{number}")
    assert queries() == before


@pytest.mark.parametrize("address", PAGES)
def test_every_column_sorts(company, manager, as_user, address):
    client = as_user(manager)
    path = address.partition("?")[0]
    for column in re.findall(r'<a href="\?[^"]*sort=(\w+)', client.get(address).text):
        assert "Dora Direct" in client.get(path, {"sort": f"-{column}", "q": "dora"}).text
    assert client.get(path, {"q": "nobody"}).status_code == 200


def test_everyone_lands_where_their_work_is(hr, manager, employee, provider, as_user):
    homes = [as_user(person).get("/").url for person in (hr, manager, employee, provider)]
    assert homes == [reverse(name) for name in ("dashboard", "my_team", "my_plan", "offers")]


def test_an_empty_installation_shows_the_first_steps(hr, as_user):
    page = as_user(hr).get("/", follow=True).text
    assert "Set up Nextrung" in page
    assert "Hours and money" not in page
