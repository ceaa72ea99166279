import pytest

from core.errors import NotAllowed
from core.models import AuditEntry
from lms.models import Person
from recommender.team import targets
from tests import factories
from tests.recommender.dashboard.test_dashboard import learner

TARGETS = "/dashboard/people/targets/"


def names(response):
    return [row.record.name for row in response.context["table"].paginated_rows]


def test_direct_reports_or_the_whole_line(worked_example, manager, employee, as_user):
    deep = learner(worked_example.profile, "Deep", manager=employee)
    factories.holds(employee, "B.1:2", source="self")
    client = as_user(manager)
    assert names(client.get("/team/")) == [employee.name]
    page = client.get("/team/?line=all&sort=-match")
    assert names(page) == [deep.name, employee.name]
    row = page.context["table"].paginated_rows[0].record
    assert (row.match, row.minutes, row.overdue) == (0.2, 300, 1)
    assert "Grew since approval" in page.text
    assert page.context["plans_waiting"] == client.get("/team/plans/").context["table"].paginator.count == 1
    assert (page.context["levels_waiting"], page.context["overdue"]) == (1, 1)


def test_hr_looks_after_people_without_a_manager(hr, manager, employee, as_user):
    assert names(as_user(hr).get("/team/")) == [manager.name]


@pytest.fixture
def roads(db):
    old = factories.profile("Old")
    return [factories.person(department="Roads", profile=role) for role in (None, None, old)]


def send(client, query, role, **data):
    seen = client.get(f"{TARGETS}?{query}").context["form"].initial["seen"]
    return client.post(f"{TARGETS}?{query}", {"role": role.pk, "seen": seen, **data}, follow=True)


def test_a_department_gets_a_role_and_existing_ones_stay_unless_asked(roads, hr, colleague, as_user):
    role, client = factories.profile("New"), as_user(hr)
    assert "2 people now aim at New. 1 kept" in send(client, "all=1&department=Roads", role).text
    assert set(role.people.all()) == set(roads[:2])
    send(client, "all=1&department=Roads", role, replace="on")
    assert set(role.people.all()) == set(roads)
    entry = AuditEntry.objects.get(subject=roads[2])
    assert (entry.actor, entry.changes["fields"]["profile"]) == (hr, [roads[2].profile_id, role.pk])


def test_a_selection_leaves_out_administrators(roads, hr, administrator, as_user):
    role = factories.profile()
    page = send(as_user(hr), f"person={roads[0].pk}&person={administrator.pk}&person=x", role)
    assert list(role.people.all()) == roads[:1]
    assert "only an administrator can change: 1" in page.text


def test_a_change_meanwhile_is_not_overwritten(roads, hr, as_user):
    role, theirs, client = factories.profile(), factories.profile(), as_user(hr)
    address = f"{TARGETS}?all=1&department=Roads"
    seen = client.get(address).context["form"].initial["seen"]
    Person.objects.filter(pk=roads[0].pk).update(profile=theirs)
    page = client.post(address, {"role": role.pk, "seen": seen, "replace": "on"})
    assert "nothing was saved" in page.text
    assert not role.people.exists()


@pytest.mark.parametrize("query", ["", "all=1&department=Nowhere", "all=1&team=x"])
def test_an_empty_or_unreadable_selection_changes_nobody(roads, hr, as_user, query):
    assert "Select at least one" in as_user(hr).get(f"{TARGETS}?{query}", follow=True).text


def test_a_manager_may_not_set_targets(manager, employee):
    with pytest.raises(NotAllowed):
        targets.set_targets(manager.reports.all(), factories.profile(), by=manager)
