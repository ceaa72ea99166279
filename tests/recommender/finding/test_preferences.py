import pytest
from django.urls import reverse

from core.errors import NotAllowed
from core.models import AuditEntry
from recommender.finding import actions, api
from tests import factories
from tests.recommender.ranking.paper import SCORES
from tests.recommender.views.reading import text

WEIGHTS = {"style": 10, "quality": 10, "time": 60, "price": 20}


@pytest.fixture
def save(as_user, employee):
    return lambda part, data: as_user(employee).post(reverse("my_preferences"), {"save": part, **data})


def taste(person):
    person.refresh_from_db()
    return api.taste_of(person)


def test_preferences_are_saved_shared_and_cleared_without_a_trace(save, as_user, employee, colleague):
    untouched, shared = taste(employee), reverse("tutee_preferences", args=[employee.pk])
    save("scores", SCORES)
    save("weights", WEIGHTS)
    save("tutor", {"tutor": colleague.email.upper()})
    assert taste(employee) == api.Taste.of([90, 55, 25, 85], [10, 10, 60, 20])
    assert shared in as_user(colleague).get(reverse("my_preferences")).content.decode()
    assert "Activist90" in text(as_user(colleague).get(shared))

    as_user(employee).post(reverse("clear_preferences"), {"part": "all"})
    assert taste(employee) == untouched
    assert as_user(colleague).get(shared).status_code == 404
    assert not AuditEntry.objects.exists()


@pytest.mark.parametrize(
    ("part", "data", "field", "message"),
    [
        ("scores", SCORES | {"theorist": 101}, "theorist", "from 0 to 100"),
        ("scores", SCORES | {"theorist": "nan"}, "theorist", "from 0 to 100"),
        ("scores", dict.fromkeys(SCORES, 0), "activist", "All four are 0"),
        ("weights", WEIGHTS | {"time": -1}, "time", "from 0 to 100"),
        ("weights", dict.fromkeys(WEIGHTS, 0), "style", "All four are 0"),
        ("tutor", {"tutor": "ghost@example.com"}, "tutor", "No colleague has"),
    ],
)
def test_mistakes_are_named_at_the_field(save, employee, part, data, field, message):
    before, page = taste(employee), save(part, data)
    assert message in page.context[f"{part}_form"].errors[field][0]
    assert message in text(page)
    assert taste(employee) == before


def test_answers_become_scores(as_user, employee):
    answers = {f"q{number}": 0 for number in range(1, 13)}
    assert "no preference to save" in text(as_user(employee).post(reverse("preference_questions"), answers))
    as_user(employee).post(
        reverse("preference_questions"), answers | {"q1": 100, "q5": 100, "q9": 100, "q4": 33}
    )
    employee.refresh_from_db()
    assert (employee.activist, employee.reflector, employee.pragmatist) == (100, 0, 11)


def test_nobody_else_changes_preferences(employee, administrator):
    with pytest.raises(NotAllowed):
        actions.set_tutor(employee, administrator, by=administrator)


def test_hr_sets_the_companys_weights(as_user, hr, employee):
    as_user(hr).post(reverse("company_weights"), WEIGHTS | {"style": 50, "time": 70})
    assert taste(employee).criteria == (0, 0.1, 0.7, 0.2)
    assert AuditEntry.objects.get().actor_id == hr.pk


def test_a_teacher_describes_whom_an_object_suits(as_user, teacher, employee):
    course = factories.learning_object()
    assert "Describe whom it suits" in text(as_user(teacher).get(course.get_absolute_url()))
    assert "Describe whom it suits" not in text(as_user(employee).get(course.get_absolute_url()))
    address = reverse("describe_object", args=[course.pk])
    assert "from 1 to 5" in text(as_user(teacher).post(address, {"activist": 6}))
    as_user(teacher).post(address, {"activist": 5})
    assert api.style_fit(taste(employee), [course.pk]).tolist() == [3.5]
    assert AuditEntry.objects.get().changes == {"fields": {"activist": [None, 5]}}
