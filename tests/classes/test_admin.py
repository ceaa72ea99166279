import pytest
from django.urls import reverse

from classes.models import Attendance, HelpRequest, Membership, Session
from lms.models import Person
from tests.classes.records import a_class, help_given, noon


@pytest.fixture
def klass(teacher, employee, colleague):
    klass = a_class(teacher, members=[employee, colleague])
    session = Session.objects.create(klass=klass, starts_at=noon(7))
    Attendance.objects.create(session=session, person=employee)
    help_given(klass, employee, colleague)
    return klass


def test_a_person_is_deleted_with_their_rows(klass, administrator, employee, colleague, as_user):
    as_user(administrator).post(reverse("admin:lms_person_delete", args=[employee.pk]), {"post": "yes"})

    assert not Person.objects.filter(pk=employee.pk).exists()
    assert klass.memberships.get().person == colleague


@pytest.mark.parametrize("model", [Membership, Attendance, HelpRequest])
def test_a_row_is_not_deleted_on_its_own(model, klass, administrator, as_user):
    url = reverse(f"admin:classes_{model._meta.model_name}_delete", args=[model.objects.first().pk])
    assert as_user(administrator).post(url, {"post": "yes"}).status_code == 403
