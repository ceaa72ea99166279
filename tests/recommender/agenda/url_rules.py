from lms.models import Person
from tests import factories
from tests.access import EMPLOYEES, LINE_OF_EMPLOYEE, Rule


def with_plans(users):
    factories.learning_object(teaches=["B.1:1"])
    Person.objects.employees().update(profile=factories.profile(asks=["B.1:1"]))
    return [users.employee.pk]


RULES = {
    "plan_agenda": Rule(LINE_OF_EMPLOYEE, with_plans),
    "plan_calendar": Rule(EMPLOYEES, lambda users: with_plans(users)[:0]),
}
