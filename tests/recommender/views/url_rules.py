from tests import factories
from tests.access import EMPLOYEES, HR, LINE_OF_EMPLOYEE, Rule


def a_step(users):
    return [factories.learning_object().pk]


def a_role(users):
    return [factories.profile(asks=["B.1:1"]).pk]


RULES = {
    "my_plan": Rule(EMPLOYEES),
    "mark_step": Rule(EMPLOYEES, a_step, "post", lambda users: {"state": "started"}),
    "undo_step": Rule(EMPLOYEES, a_step, "post"),
    "step_alternatives": Rule(EMPLOYEES, a_step),
    "swap_step": Rule(EMPLOYEES, a_step, "post", lambda users: {"chosen": a_step(users)[0]}),
    "undo_swap": Rule(EMPLOYEES, a_step, "post"),
    "plan_kinds": Rule(EMPLOYEES),
    "choose_plan": Rule(EMPLOYEES, method="post", data=lambda users: {"objective": "fit"}),
    "my_history": Rule(EMPLOYEES),
    "undo_in_history": Rule(EMPLOYEES, a_step, "post"),
    "my_languages": Rule(EMPLOYEES),
    "rate_for_target": Rule(EMPLOYEES),
    "rate_for_all_roles": Rule(EMPLOYEES),
    "rate_for_role": Rule(EMPLOYEES, a_role),
    "closest_roles": Rule(EMPLOYEES),
    "try_role": Rule(EMPLOYEES, a_role),
    "choose_role": Rule(EMPLOYEES, a_role, "post"),
    "person_plan": Rule(LINE_OF_EMPLOYEE, lambda users: [users.employee.pk]),
    "plan_computation": Rule(HR, lambda users: [users.employee.pk, *a_role(users)]),
}
