import pytest

from benchmarks.company import addresses, pages, replanning, report, sizes
from benchmarks.company.generate.company import generate
from benchmarks.company.measuring import Group, Result, Wanted
from lms.models import LearningObject, Person


@pytest.mark.django_db
def test_a_tiny_company_is_generated_and_measured(settings):
    settings.ROOT_URLCONF = settings.ROOT_URLCONF  # so that it is put back
    settings.ALLOWED_HOSTS = ["localhost"]
    size = sizes.Size(people=30, objects=150, profiles=3, classes=2)
    generate(size, seed=2)
    assert (Person.objects.employees().count(), LearningObject.objects.count()) == (30, 150)

    found = {each.name: each for each in pages.measure(Wanted("^(page (people|my_plan)|api person-list)$"))}
    assert {"page people (search)", "page people (last page)", "page my_plan", "api person-list"} <= set(
        found
    )
    assert not any(each.failed or each.group == Group.SKIPPED for each in found.values())
    assert found["page people"].queries > 0
    assert found["page my_plan"].note.endswith("as employee")
    assert replanning.measure(Wanted()).ratio > 0


def test_pages_are_discovered_with_their_roles_and_goals():
    found = {each.name: (each.role, each.group) for each in addresses.discover()}
    assert found["page matrix"] == (sizes.HR, Group.REPORT)
    assert found["page my_team"] == (sizes.MANAGER, Group.EVERYDAY)
    assert found["page export"] == (sizes.HR, Group.BULK)
    assert found["api offer-list"] == (sizes.PROVIDER, Group.EVERYDAY)


def test_the_report_judges_each_goal_and_puts_the_worst_gap_first():
    def page(name, seconds, ratio):
        return Result(name, Group.EVERYDAY, seconds, ratio=ratio, goal=5, paged=True)

    small = [page("page a", 0.01, 2), page("page b", 0.01, 2)]
    large = [page("page a", 0.015, 3), page("page b", 0.04, 4)]
    faster = Result("goal plan --all", Group.GOAL, 1, ratio=19, goal=20, at_least=True)
    text = report.markdown({"small": small, "large": large}, [faster], seed=1)
    assert "| 19 | ≥ 20 | **missed** |" in text
    assert "| 4 | ≤ 5 | met | 2 of 2 met; worst: page b |" in text
    assert "| 4.0 | ≤ 2 | **missed** | 1 of 2 met; worst: page b |" in text
    assert text.index("| page b | 2.0 |") < text.index("| page a |")
