from lms.actions.progress import set_progress
from recommender.finding.actions import set_tutor
from tests import factories
from tests.access import EMPLOYEES, HR, TEACHERS, Rule


def a_completed_object(users):
    done = factories.learning_object()
    set_progress(users.employee, done, "completed", by=users.employee)
    return [done.pk]


def a_tutee_of_the_colleague(users):
    set_tutor(users.employee, users.colleague, by=users.employee)
    return [users.employee.pk]


RULES = {
    "find_course": Rule(EMPLOYEES),
    "my_preferences": Rule(EMPLOYEES),
    "preference_questions": Rule(EMPLOYEES),
    "clear_preferences": Rule(EMPLOYEES, method="post", data=lambda users: {"part": "all"}),
    "tutee_preferences": Rule(frozenset({"colleague"}), a_tutee_of_the_colleague),
    "company_weights": Rule(HR),
    "rate_object": Rule(EMPLOYEES, a_completed_object, "post", lambda users: {"stars": 4}),
    "describe_object": Rule(TEACHERS, a_completed_object),
}
