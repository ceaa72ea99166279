import datetime as dt
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from core.errors import NotAllowed
from core.models import Notice
from lms.actions.levels import confirm_levels, last_record
from lms.assessments.inbox import Decision, claims_of, decide
from lms.assessments.queries import claims, count_waiting
from lms.levels import holdings, holdings_of
from lms.models import Competence, Framework, LevelRecord, Person
from tests import factories

INBOX = "/team/levels/"


def day(offset):
    return timezone.localdate() + dt.timedelta(offset)


def standing(person, code):
    return holdings_of(person).competence(factories.competence(code).pk)


def ticks(person, **levels):
    """ticks(emil, B1=2) is the form with B.1 ticked at level 2."""
    keys = {f"{person.pk}-competence-{factories.competence('.'.join(c)).pk}": n for c, n in levels.items()}
    chosen = {f"level-{key}": level for key, level in keys.items()}
    return {"pick": list(keys), f"seen-{person.pk}": last_record(person), **chosen}


def test_confirming_lowering_and_turning_down_each_empty_the_inbox(manager, employee, as_user):
    factories.holds(employee, "B.2:2", date=day(-9), expires=day(40))
    factories.holds(employee, "B.1:3", "B.3:3", "B.2:3", source="self", date=day(-2), evidence="<b>Mine</b>")
    factories.holds(employee, "B.1:2", source="completion", date=day(-1))
    client = as_user(manager)
    assert count_waiting(manager) == 3
    assert "&lt;b&gt;Mine" in client.get(INBOX).text

    page = client.post(INBOX, ticks(employee, B1=3, B3=2), follow=True).text
    assert "Confirmed: 1. Confirmed at a lower level: 1." in page
    page = client.post(
        INBOX, ticks(employee, B2=3) | {"turn_down": 1, "comment": "Not yet"}, follow=True
    ).text

    assert "Nothing to confirm" in page
    assert [standing(employee, code).confirmed for code in ("B.1", "B.3", "B.2")] == [3, 2, 2]
    assert standing(employee, "B.2").expires == day(40)
    assert (
        "Level 3 turned down. Not yet" in as_user(employee).get(reverse("timeline", args=[employee.pk])).text
    )
    assert Notice.objects.filter(recipient=employee).count() == 2
    factories.holds(employee, "B.2:3", source="completion", date=day(0))
    assert count_waiting(manager) == 1


def test_each_inbox_holds_its_own_people(hr, manager, employee, colleague, as_user):
    junior = factories.person("Jun Junior", manager=employee)
    orphan = factories.person("Orla Orphan", manager=factories.person(is_active=False))
    leaver = factories.person("Lev Leaver", manager=manager, is_active=False)
    everyone = [hr, manager, employee, colleague, junior, orphan, leaver]
    for person in everyone:
        factories.holds(person, "Java", source="self")

    def listed(user, query=""):
        return {person for person, *_ in as_user(user).get(INBOX + query).context["groups"]}

    assert listed(manager) == {employee}
    assert listed(manager, "?scope=all") == {employee, junior}
    assert listed(manager, f"?person={colleague.pk}") == set()
    assert listed(hr) == {manager, colleague, orphan}
    assert listed(hr, "?scope=all&sort=department") == set(everyone) - {hr, leaver}
    [own] = claims_of([hr])[hr]
    with pytest.raises(NotAllowed):
        decide([Decision(hr.pk, own.key, 1, own.seen)], by=hr)
    [other] = claims_of([colleague])[colleague]
    decide([Decision(colleague.pk, other.key, 1, other.seen)], by=manager)
    assert not LevelRecord.objects.filter(source="confirmed").exists()


def test_what_changed_meanwhile_is_skipped_and_the_rest_saved(hr, manager, employee, as_user):
    factories.holds(employee, "B.1:2", "B.2:2", "B.3:2", source="self")
    form = ticks(employee, B1=2, B2=2, B3=2)
    confirm_levels(employee, {factories.competence("B.1"): 1}, by=hr)
    factories.holds(employee, "B.2:3", source="completion", date=day(0))
    page = as_user(manager).post(INBOX, form, follow=True).text
    assert "2 levels were skipped" in page
    assert [standing(employee, code).confirmed for code in ("B.1", "B.2", "B.3")] == [1, None, 2]


@pytest.mark.parametrize(
    ("level", "more", "words"),
    [
        (3, {}, "is not one that waits"),
        ("x", {}, "incomplete"),
        (2, {"pick": []}, "Select at least one"),
        (2, {"expires": "2001-01-01"}, "expired already"),
        (2, {"expires": "soon"}, "Enter a valid date"),
    ],
)
def test_a_mistake_saves_nothing_and_keeps_the_comment(manager, employee, as_user, level, more, words):
    factories.holds(employee, "B.1:2", source="self")
    page = as_user(manager).post(INBOX, ticks(employee, B1=level) | {"comment": "Kept"} | more).text
    assert words in page
    assert "Kept" in page
    assert count_waiting(manager) == 1


def test_the_inbox_agrees_with_a_plain_reading_of_random_histories(manager):
    random, coding = Random(1), factories.competence("B.1")
    people = [factories.person(manager=manager) for _ in range(150)]
    expected = set()
    for person in people:
        history = [
            (
                day(-random.randint(0, 4)),
                random.choice(["self", "completion", "confirmed"]),
                random.randint(0, 3),
            )
            for _ in range(random.randint(0, 5))
        ]
        LevelRecord.objects.bulk_create(
            LevelRecord(person=person, competence=coding, date=date, source=source, level=level)
            for date, source, level in history
        )
        now = {"confirmed": 0, "self": 0, "completion": 0}
        for _, source, level in sorted(history, key=lambda record: record[0]):
            if source == "confirmed":
                now = dict.fromkeys(now, level)
            else:
                now[source] = level if source == "self" else max(level, now[source])
        if max(now.values()) > now["confirmed"]:
            expected.add(person.pk)
    assert set(claims(Person.objects.all()).values_list("person", flat=True)) == expected
    assert count_waiting(manager) == len(expected) > 30
    unconfirmed = {
        pk
        for pk, held in holdings(Person.objects.all()).items()
        if held.competence(coding.pk).awaits_confirmation
    }
    assert unconfirmed <= expected


def test_a_lapse_ends_earlier_claims_and_a_later_one_renews_for_the_same_term(manager, employee):
    factories.holds(employee, "B.1:2", date=day(-30), expires=day(-10))
    factories.holds(employee, "B.1:2", source="self", date=day(-20))
    assert count_waiting(manager) == 0
    factories.holds(employee, "B.1:2", source="completion", date=day(-5))
    [claim] = claims_of([employee])[employee]
    decide([Decision(employee.pk, claim.key, 2, claim.seen)], by=manager)
    assert standing(employee, "B.1").expires == day(20)


@pytest.mark.parametrize("url", [INBOX, "/assessments/expiring/"])
def test_queries_do_not_grow_with_rows(manager, as_user, url):
    counts = []
    for size in (1, 1, 8):
        for _ in range(size):
            person = factories.person(manager=manager)
            factories.holds(person, "B.3:1", "SQL", expires=day(5))
            factories.holds(
                person, "B.1:2", "Java", source="completion", learning_object=factories.learning_object()
            )
        client = as_user(manager)
        with CaptureQueriesContext(connection) as queries:
            assert person.name in client.get(url).text
        counts.append(len(queries))
    assert counts[1] == counts[2]


def test_confirming_a_parent_settles_the_claims_on_its_leaves(manager, employee):
    tree, leaf = Framework.objects.create(slug="own", name="Own"), None
    for code in "123":
        leaf = Competence.objects.create(framework=tree, code=code, name=code, levels=[1, 2, 3], parent=leaf)

    def claim(level):
        LevelRecord.objects.create(person=employee, competence=leaf, level=level, source="self", date=day(0))
        return count_waiting(manager)

    assert claim(3) == 1
    confirm_levels(employee, {leaf.parent.parent: 2}, by=manager)
    assert (count_waiting(manager), claim(2), claim(3)) == (0, 0, 1)
