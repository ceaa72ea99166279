import pytest
from django.urls import reverse

from lms.models import Approval, Mark, TagMark
from recommender.api import Cause, plan_for
from tests import factories


@pytest.fixture
def java_developer(db):
    factories.learning_object("ruby", 20, ["B.1:1"], uses=["Ruby"])
    factories.learning_object("java", 200, ["B.1:1"], uses=["Java"])
    factories.learning_object("mixed", 30, ["Java", "PHP"])
    return factories.person(profile=factories.profile(asks=["B.1:1", "Java"]))


def steps(person):
    return {step.learning_object.ident for step in plan_for(person).steps}


def test_foreign_marks_count_only_if_a_person_gave_them(java_developer):
    assert steps(java_developer) == {"ruby", "mixed"}
    Mark.objects.update(proposed=True)
    assert steps(java_developer) == {"java", "mixed"}
    TagMark.objects.update(proposed=True)
    assert steps(java_developer) == {"java"}
    assert [gap.cause for gap in plan_for(java_developer).uncovered] == [Cause.NOT_COUNTED]


def test_an_approval_lets_a_foreign_mark_count(java_developer):
    Mark.objects.update(proposed=True)
    ruby = Mark.objects.get(learning_object__ident="ruby")
    Approval.objects.create(
        profile=java_developer.profile,
        learning_object=ruby.learning_object,
        competence=ruby.competence,
        level=1,
    )
    assert steps(java_developer) == {"ruby", "mixed"}


def test_hr_can_let_foreign_marks_count_and_stored_plans_follow(java_developer, hr, as_user):
    Mark.objects.update(proposed=True)
    client, url = as_user(hr), reverse("marking_rules")
    values = client.get(url).context["form"].initial
    assert steps(java_developer) == {"java", "mixed"}
    client.post(url, values | {"own_technologies_only": False})
    assert steps(java_developer) == {"ruby", "mixed"}
    client.post(url, values)
    assert steps(java_developer) == {"java", "mixed"}
