import pytest
from django.urls import reverse

from classes.models import Attendance, HelpRequest, Membership, Session
from tests.classes.records import a_class, help_given, noon


@pytest.fixture
def klass(teacher, employee, colleague):
    klass = a_class(teacher, members=[employee, colleague])
    session = Session.objects.create(klass=klass, starts_at=noon(7))
    Attendance.objects.create(session=session, person=employee)
    help_given(klass, employee, colleague)
    return klass


def test_no_class_row_stands_in_the_way_of_deleting_a_person(klass, teacher, employee, colleague):
    employee.delete()
    teacher.delete()

    assert klass.memberships.get().person == colleague
    assert not Attendance.objects.exists()
    assert not HelpRequest.objects.exists()


@pytest.mark.parametrize("model", [Membership, Attendance, HelpRequest])
def test_a_row_is_not_deleted_on_its_own(model, klass, administrator, as_user):
    url = reverse(f"admin:classes_{model._meta.model_name}_delete", args=[model.objects.first().pk])
    assert as_user(administrator).post(url, {"post": "yes"}).status_code == 403
