from tests import factories
from tests.access import EMPLOYEES, MANAGERS, Rule


def the_employee_with_a_plan(users):
    factories.learning_object(teaches=["B.1:1"])
    users.employee.profile = factories.profile(asks=["B.1:1"])
    users.employee.save()
    return [users.employee.pk]


RULES = {
    "plans_inbox": Rule(MANAGERS),
    "all_matching_plans": Rule(MANAGERS),
    "decide_plans": Rule(MANAGERS, method="post"),
    "review_plan": Rule(MANAGERS, the_employee_with_a_plan),
    "ask_approval_again": Rule(EMPLOYEES, method="post"),
}
