import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from lms.actions.courses import part_ids
from lms.models import IN_HOUSE, Company, Course, LearningObject, Mark, Provider
from tests import factories


@pytest.fixture
def client(hr, as_user):
    return as_user(hr)


def rung(code, level):
    return f"{factories.competence(code).pk}:{level}"


def marks_of(made):
    return sorted(map(str, [*made.marks.all(), *made.tag_marks.all()]))


def test_filters(client):
    factories.learning_object("a", teaches=["B.1:1", "B.3:2", "Java"])
    factories.learning_object("b", teaches=["B.1:2"], minutes=None)
    factories.learning_object("c", provider="Acme")
    factories.learning_object("d", retired=True)

    def found(**query):
        return "".join(row.ident for row in client.get(reverse("catalogue"), query).context["table"].data)

    assert found() == "abc"
    assert found(q="B object") == "abc"
    assert found(q="nothing") == ""
    assert found(competence=factories.competence("B.1").pk, level=2) == "b"
    assert found(tag=factories.tag("Java").pk) == "a"
    assert found(provider=Provider.named("Acme").pk) == found(lacks="marks") == "c"
    assert found(lacks="duration") == "b"
    assert found(status="retired") == "d"
    assert found(sort="-minutes") == "acb"
    assert found(tag="9" * 30) == found(competence="x", level=1) == ""


@pytest.mark.parametrize("name", ["catalogue", "people", "profiles", "courses", "providers", "competences"])
def test_lists_sort_and_make_no_query_per_row(name, client, hr):
    def queries_after_adding(numbers):
        for n in numbers:
            course = Course.objects.create(title="Course", provider=Provider.named(f"P{n}"))
            factories.learning_object(teaches=["B.1:1", f"T{n}"], provider=f"P{n}", course=course)
            factories.person(manager=hr, profile=factories.profile())
        with CaptureQueriesContext(connection) as queries:
            client.get(reverse(name))
        return len(queries)

    assert queries_after_adding([0]) == queries_after_adding(range(1, 5))
    for column in client.get(reverse(name)).context["table"].columns.names():
        assert client.get(reverse(name), {"sort": column}).status_code == 200


def test_editing_an_object_keeps_the_origin_of_marks_that_stay(client):
    made = factories.learning_object("a", teaches=["B.1:1", "B.3:1", "Java"])
    made.marks.update(proposed=True)
    data = {"title": "New", "ident": "a", "provider_name": "Acme", "currency": "usd", "taught": ["Zig"]}
    data |= {"rungs": [rung("B.1", 1), rung("B.1", 2)], "used": ["java"]}
    page = client.post(reverse("edit_learning_object", args=[made.pk]), data, follow=True)
    assert marks_of(made) == ["B.1:1", "B.1:2", "teaches Zig", "uses Java"]
    assert str(made.marks.get(proposed=True)) == "B.1:1"
    assert "Acme" in page.text


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ({"ident": "a"}, "has another"),
        ({"url": "javascript:alert(1)"}, "web address"),
        ({"taught": ["x" * 101]}, "at most 100"),
        ({"rungs": ["1:1"]}, "has no level 1"),
        ({"rungs": ["nonsense"]}, "no longer exists"),
    ],
)
def test_a_bad_object_is_not_stored(bad, message, client):
    factories.learning_object("a")
    data = {"title": "New", "ident": "b", "provider_name": IN_HOUSE, **bad}
    assert message in client.post(reverse("new_learning_object"), data).text
    assert LearningObject.objects.count() == 1


def test_marking_all_found_then_unmarking_one(client):
    marked = factories.learning_object(teaches=["B.3:1"])
    first, second = factories.learning_object(), factories.learning_object()
    url = reverse("mark_learning_objects")
    data = {"change": "add", "rungs": [rung("B.1", 1)], "taught": ["Go"], "used": ["go"]}
    assert "other objects" in client.post(f"{url}?all=1&lacks=marks", {**data, "count": 1}).text
    client.post(f"{url}?all=1&tag=nonsense", {**data, "count": 3})
    assert Mark.objects.count() == 1
    client.post(f"{url}?all=1&lacks=marks", {**data, "count": 2})
    client.post(f"{url}?object={second.pk}", {**data, "change": "remove", "count": 1})
    assert list(map(marks_of, [marked, first, second])) == [["B.3:1"], ["B.1:1", "teaches Go"], []]


def test_a_course_keeps_its_order_and_its_parts_outlive_it(client):
    first, second = factories.learning_object(), factories.learning_object()
    data = {"title": "Basics", "provider_name": IN_HOUSE, "parts": [second.pk, first.pk]}
    client.post(reverse("new_course"), data)
    course = Course.objects.get()
    assert part_ids(course) == [second.pk, first.pk]
    assert "is a part of Basics" in client.post(reverse("new_course"), {**data, "title": "Other"}).text
    client.post(reverse("dissolve_course", args=[course.pk]))
    assert list(LearningObject.objects.values_list("course", "position")) == [(None, None)] * 2


def test_settings_name_missing_rates_and_store_them(client):
    factories.learning_object(price=5, currency="USD")
    assert "without a rate: USD" in client.get(reverse("company_settings")).text
    data = {"currency": "eur", "hours_per_week": 4, "auto_confirm_up_to": 0, "rates-1-into": "EUR"}
    data |= {"rates-TOTAL_FORMS": 2, "rates-INITIAL_FORMS": 0}
    data |= {"rates-0-currency": "usd", "rates-0-rate": "0.5", "rates-0-into": "EUR"}
    assert "without a rate" not in client.post(reverse("company_settings"), data, follow=True).text
    assert Company.current().rates()["USD"] == 0.5
