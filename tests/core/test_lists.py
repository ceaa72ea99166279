import pytest
from django.urls import reverse

from core import searching
from core.links import path_to
from lms.models import Person
from tests import factories


@pytest.mark.parametrize("few", [0, 300])
def test_searching_related_records_first_finds_the_same(db, monkeypatch, few):
    monkeypatch.setattr(searching, "FEW_FOUND", few)
    top = factories.person(name="Ada Top", department="Board")
    boss = factories.person(name="Bo 100%", department="Sales", manager=top)
    factories.person(name="Cy", department="Sales", manager=boss)
    fields = ("name", "manager__name", "manager__department", "manager__manager__name")

    for text, count in {"ada": 3, "board": 1, "cy SALES": 1, "%": 2, "nobody": 0, "": 3}.items():
        found = set(searching.search_related_first(Person.objects.all(), text.split(), *fields))
        assert found == set(searching.search(Person.objects.all(), text, *fields))
        assert len(found) == count


def test_the_admin_keeps_a_quoted_phrase_together(as_user, administrator):
    factories.person(name="Ada Top")
    factories.person(name="Top Ada")

    def found(text):
        return as_user(administrator).get("/admin/lms/person/", {"q": text}).context["cl"].result_count

    assert (found("ada top"), found('"ada top"'), found("' nobody")) == (2, 1, 0)


def test_searching_as_one_types_leaves_out_what_is_above_the_results(as_user, hr):
    typing = {"HX-Request": "true", "HX-Target": "results"}
    page = as_user(hr).get("/people/", {"q": hr.name}, headers=typing).text

    assert hr.get_absolute_url() in page
    assert "<h1>" not in page
    assert "<h1>" in as_user(hr).get("/people/", {"q": hr.name}).text


def test_a_path_is_as_reversed():
    assert path_to("timeline", 12345) == reverse("timeline", args=[12345])
