import csv
import html
import io
import re
from collections import Counter, defaultdict
from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from openpyxl import load_workbook

from lms.actions.progress import set_progress
from lms.models import Course, Person, Provider
from recommender import api
from recommender.approvals import actions
from recommender.approvals.models import PlanApproval
from recommender.approvals.snapshots import Step, Totals
from recommender.budget.gaps import blocked_count, catalogue_gaps
from recommender.budget.purchase import Place, Question, purchase
from recommender.budget.rollup import Grouping, rollup
from tests import factories
from tests.recommender.approvals.making import current, heading_for, seen


@pytest.fixture
def cast(manager, hr):
    course = Course.objects.create(provider=Provider.named("School"), title="Data")
    java = factories.learning_object("java", 600, ["Java"], price=Decimal("100.10"))
    go = factories.learning_object("go", 60, ["Go"], price=300)
    for place, name in enumerate(["SQL", "ETL"], 1):
        factories.learning_object(
            name, 90, [name], provider="School", price=250, course=course, position=place
        )
    factories.learning_object("rust", 30, ["Rust"])
    wants = {
        "java": ["Java"],
        "go": ["Go"],
        "data": ["SQL", "ETL"],
        "rust": ["Rust"],
        "cobol": ["Cobol", "Go", "B.1:1"],
        "cobol too": ["Cobol"],
        "there": ["Git"],
        "finishing": ["Git", "Bash"],
        "approved": ["Java", "Go"],
        "leaver": ["Go"],
        "unassessed": ["Go"],
    }
    people = {}
    for number, (name, asks) in enumerate(wants.items()):
        person = factories.person(
            name, department=["", "=Ops", "R&D"][number % 3], manager=[manager, None][number % 2]
        )
        people[name] = heading_for(person, *asks)
        if name not in ("unassessed", "cobol", "finishing"):
            factories.holds(person, *asks, level=0)
    factories.holds(people["there"], "Git")
    factories.holds(people["finishing"], "Git")
    factories.holds(people["finishing"], "Bash", source="self")
    set_progress(people["finishing"], go, "started", by=hr)
    actions.approve(seen(people["approved"], people["leaver"]), by=hr)
    for name in ("approved", "leaver"):
        set_progress(people[name], java, "completed", by=hr)
    Person.objects.filter(name="leaver").update(is_active=False)
    current()
    return people


NAMES = {
    Grouping.DEPARTMENT: lambda person, taken: person.department or "No department",
    Grouping.TEAM: lambda person, taken: str(person.manager or "No line manager"),
    Grouping.PROVIDER: lambda person, taken: taken.provider.name,
    Grouping.COURSE: lambda person, taken: str(taken.course or taken),
}


def test_every_rollup_agrees_with_the_plans_themselves(cast):
    for grouping, name_of in NAMES.items():
        expected = defaultdict(list)
        for plan in api.chosen_plans(Person.objects.active()):
            for step in plan.steps:
                expected[name_of(plan.person, step.learning_object)].append(Step(0, step.minutes, step.price))
        groups = rollup(Person.objects.all(), grouping, None)
        assert {group.name: group.needed for group in groups} == {
            name: Totals.of(steps) for name, steps in expected.items()
        }
        assert sum((group.approved for group in groups), Totals()) == Totals(2, 660, Decimal("400.10"), 0)
        assert sum((group.spent for group in groups), Totals()) == Totals(1, 600, Decimal("100.10"), 0)


def test_each_figure_opens_the_steps_that_make_it(cast, as_user, hr):
    client = as_user(hr)
    for grouping in Grouping:
        page = client.get("/budget/", {"by": grouping})
        links = set(re.findall(r'href="(/budget/steps/(\w+)/[^"]*key=[^"]*)"', page.text))
        opened = Counter((name, client.get(html.unescape(url)).context["totals"]) for url, name in links)
        figures = (
            (name, getattr(group, name))
            for group in page.context["table"].data
            for name in ("needed", "approved", "spent")
        )
        assert opened == Counter(figure for figure in figures if figure[1].steps)


def test_downloads_keep_text_as_text_and_unknown_prices_empty(cast, as_user, hr):
    client = as_user(hr)
    sheet = load_workbook(io.BytesIO(client.get("/budget/", {"format": "xlsx"}).content)).active
    assert {cell.value: cell.data_type for cell in sheet["A"]}["=Ops"] == "s"
    text = client.get("/budget/steps/needed/", {"priced": "no", "format": "csv"}).content.decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(text)))[1:] == [["rust", "Object rust", "In-house", "0.50", ""]]
    for url in ("steps/spent/?", "steps/approved/?", "gaps/?", "buys/?money=5&"):
        assert load_workbook(io.BytesIO(client.get(f"/budget/{url}format=xlsx").content)).active.max_row > 1


def places(by, **question):
    return {
        entry.name: entry.place
        for entry in purchase(Person.objects.all(), Question(**question), by=by).entries
    }


def chosen(by, **question):
    return {name for name, place in places(by, **question).items() if place == Place.CHOSEN}


def test_money_goes_only_to_those_whom_it_brings_there(cast, hr):
    assert places(hr, money=Decimal("400.10")) == {
        "java": Place.CHOSEN,
        "go": Place.CHOSEN,
        "data": Place.LEFT_OUT,
        "rust": Place.UNPRICED,
        "cobol": Place.UNREACHABLE,
        "cobol too": Place.UNREACHABLE,
        "there": Place.READY,
        "finishing": Place.UNCONFIRMED,
        "approved": Place.APPROVED,
        "unassessed": Place.UNASSESSED,
    }
    assert chosen(hr, money=Decimal("400.09")) == {"java"}
    assert chosen(hr, hours=Decimal(5)) == {"rust", "go", "data"}
    assert chosen(hr, money=Decimal(800), hours=Decimal(5)) == {"go", "data"}
    assert chosen(hr, money=Decimal(160), assumed_price=Decimal(50)) == {"java", "rust"}
    assert "unassessed" in chosen(hr, money=Decimal(800), with_unassessed=True)
    assert places(cast["java"], money=Decimal(800))["java"] == Place.OWN


def test_one_click_approves_what_the_budget_buys(cast, as_user, hr):
    client = as_user(hr)
    page = client.get("/budget/buys/", {"money": "450"})
    assert "It brings 2 people" in page.text
    tokens = re.findall(r'name="seen" value="([^"]*)"', page.text)
    client.post("/team/plans/decide/", {"seen": tokens, "verdict": "approve"})
    assert {each.person.name for each in PlanApproval.objects.in_force()} == {"approved", "java", "go"}


def test_bad_input_gets_a_message(cast, as_user, hr):
    client = as_user(hr)
    for query in ("money=-1", "money=NaN", "hours=1e99", "money=", "money=5&department=x"):
        assert re.search("errorlist|tone-error", client.get(f"/budget/buys/?{query}").text)
    assert "valid date" in client.get("/budget/?since=x&by=y&sort=z&page=-1").text
    assert "Nothing matches" in client.get("/budget/steps/spent/?by=team&key=%00x").text


def test_gaps_are_listed_by_the_people_they_block(cast, as_user, hr):
    found = [(gap.name, gap.blocked) for gap in catalogue_gaps(Person.objects.all())]
    assert found == [("Cobol", 2), ("Application Development, level 1", 1)]
    assert blocked_count(Person.objects.all()) == 2
    client = as_user(hr)
    page = client.get("/budget/gaps/")
    assert "/find/?q=Cobol" in page.text
    links = re.findall(r'href="(/budget/gaps/[^"]+blocked=yes)"', page.text)
    assert [client.get(url).context["table"].paginator.count for url in links] == [2, 1]


def test_no_page_takes_a_query_a_row(cast, as_user, hr):
    client = as_user(hr)
    urls = ["?by=team", "?by=course", "steps/needed/", "steps/approved/", "buys/?money=9000", "gaps/"]
    urls.append(f"gaps/tag/{factories.tag('Cobol').pk}/")

    def queries():
        current()
        with CaptureQueriesContext(connection) as made:
            assert {client.get(f"/budget/{url}").status_code for url in urls} == {200}
        return len(made)

    few = queries()
    more = [factories.person(manager=each, profile=each.profile) for each in cast.values()]
    actions.approve(seen(*more[:4]), by=hr)
    assert queries() == few
