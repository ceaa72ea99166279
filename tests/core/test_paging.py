import random

import pytest
from django.core import paginator
from django.db.models import Count, F, OuterRef, Subquery, Window
from django.db.models.functions import RowNumber

from core.paging import Paginator, in_fixed_order
from lms.models import Person
from tests import factories


def first_report():
    return Subquery(Person.objects.filter(manager=OuterRef("pk")).order_by("name").values("name")[:1])


LISTS = {
    "ties": lambda people: people.order_by("-department"),
    "nulls": lambda people: people.order_by("activist"),
    "nulls last": lambda people: people.order_by(F("activist").desc(nulls_last=True)),
    "a relation": lambda people: people.select_related("manager").order_by("manager"),
    "a filter": lambda people: people.filter(manager__department="A").exclude(activist=1),
    "a subquery": lambda people: people.annotate(extra=first_report()).order_by("-extra"),
    "an alias": lambda people: people.alias(first=first_report()).filter(first__gt="").order_by("first"),
    "values": lambda people: people.values("department", "manager__name").order_by("department"),
    "repeated rows": lambda people: people.filter(reports__department="A"),
    "a count": lambda people: people.filter(reports__department="A").annotate(extra=Count("reports")),
    "a window": lambda people: people.annotate(extra=Window(RowNumber(), order_by="pk")),
}


@pytest.mark.parametrize("name", LISTS)
def test_every_page_is_what_django_would_show(db, name):
    choose, people = random.Random(1).choice, [None]
    for _ in range(23):
        values = {"department": choose("AB"), "activist": choose([None, 1, 2]), "manager": choose(people)}
        people.append(factories.person(**values))
    rows = in_fixed_order(LISTS[name](Person.objects.all()))

    def pages(kind):
        return [[(row, getattr(row, "extra", None)) for row in page] for page in kind(rows, 3)]

    assert len(pages(Paginator)) > 1
    assert pages(Paginator) == pages(paginator.Paginator)


def test_the_last_page_skips_no_rows(db, django_assert_num_queries):
    people = [factories.person(name=f"Person {number}") for number in range(7)]
    with django_assert_num_queries(2) as made:
        assert list(Paginator(in_fixed_order(Person.objects.all()), 3).page(3)) == people[6:]
    assert "OFFSET" not in made.captured_queries[-1]["sql"]
