from django.urls import reverse

from core.models import Notice
from lms.actions.levels import confirm_levels
from lms.actions.progress import set_progress
from lms.assessments.tasks import send_reminders
from lms.assessments.timeline import events_of
from lms.forms.held import held_by
from lms.models import Competence, Framework, LevelRecord, Requirement
from recommender.api import plan_for
from tests import factories
from tests.lms.assessments.test_inbox import day


def test_the_timeline_has_levels_completions_and_lapses_but_no_renewed_expiry(employee, as_user):
    factories.holds(employee, "B.1:1", "Java", source="self", date=day(-50))
    factories.holds(employee, "B.1:2", date=day(-40), expires=day(-10), evidence="Certificate <7>")
    factories.holds(employee, "B.3:1", date=day(-40), expires=day(-20))
    factories.holds(employee, "B.3:1", date=day(-25), expires=day(9))
    set_progress(employee, factories.learning_object(), "completed", by=employee, date=day(-5))

    assert [(event.kind, event.day, len(event.records)) for event in events_of(employee)] == [
        ("expires", day(9), 1),
        ("completion", day(-5), 0),
        ("expired", day(-10), 1),
        ("confirmed", day(-25), 1),
        ("confirmed", day(-40), 2),
        ("self", day(-50), 2),
    ]
    client, url = as_user(employee), reverse("timeline", args=[employee.pk])
    assert "Certificate &lt;7&gt;" in client.get(url, {"competence": factories.competence("B.1").pk}).text
    assert "Certificate" not in client.get(url, {"tag": factories.tag("Java").pk}).text
    assert "<li>Java <span" in client.get(url).text
    assert "Not assessed" in client.get(url, {"competence": factories.competence("A.1").pk}).text
    assert client.get(url, {"tag": "x"}).status_code == 404


def test_a_required_parent_is_listed_by_its_leaves_whose_history_includes_it(employee):
    tree = Framework.objects.create(slug="tree", name="Tree")
    parent = Competence.objects.create(framework=tree, code="1", name="Parent")
    leaves = [Competence.objects.create(framework=tree, code=code, name=code, parent=parent) for code in "ab"]
    employee.profile = factories.profile()
    employee.save()
    Requirement.objects.create(profile=employee.profile, competence=parent, level=1, rank=1)
    assert [(row.item, row.target) for row in held_by(employee)] == [(leaf, 1) for leaf in leaves]
    record = LevelRecord.objects.create(person=employee, competence=parent)
    assert [event.records for event in events_of(employee, leaves[0])] == [[record]]


def test_an_expiry_is_announced_once_before_and_once_after(hr, manager, employee, colleague, as_user):
    factories.holds(employee, "B.1:2", "Java", date=day(-300), expires=day(30))
    factories.holds(employee, "B.3:2", date=day(-300), expires=day(31))
    factories.holds(employee, "B.2:2", date=day(-300), expires=day(3))
    confirm_levels(employee, {factories.competence("B.2"): 2}, by=manager)
    factories.holds(colleague, "B.1:2", date=day(-300), expires=day(-1))
    factories.holds(factories.person(is_active=False), "B.1:2", expires=day(3))
    send_reminders()
    send_reminders()

    sent = [(each.recipient, each.subject, each.key.split("-")[0]) for each in Notice.objects.order_by("pk")]
    assert sent == [
        (employee, None, "expiring"),
        (manager, employee, "expiring"),
        (colleague, None, "lapsed"),
        (hr, colleague, "lapsed"),
    ]
    url = reverse("expiring_levels")
    for when, count in {"": 4, "30": 2, "expired": 1, "nonsense": 0}.items():
        assert as_user(hr).get(url, {"when": when}).context["table"].paginator.count == count
    assert "Cora" not in as_user(manager).get(url).text


def test_a_lapsed_level_returns_to_the_plan_with_the_course_that_taught_it(employee, monkeypatch):
    employee.profile = factories.profile(asks=["B.1:1"])
    employee.save()
    course = factories.learning_object(minutes=90, teaches=["B.1:1"])
    set_progress(employee, course, "completed", by=employee, date=day(-300))
    factories.holds(employee, "B.1:1", date=day(-299), expires=day(0))
    assert plan_for(employee).path.minutes == 0
    tomorrow = day(1)
    monkeypatch.setattr("django.utils.timezone.localdate", lambda: tomorrow)
    assert plan_for(employee).path.minutes == 90
