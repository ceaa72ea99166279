from tests import factories
from tests.access import HR, MANAGERS, Rule


def the_employees_role(users):
    users.employee.profile = factories.profile(asks=["B.1:1"])
    users.employee.save()
    return [users.employee.profile.pk]


def an_object(users):
    return [factories.learning_object().pk]


RULES = {
    "curate_role": Rule(MANAGERS, the_employees_role),
    "judge_candidate": Rule(
        MANAGERS,
        lambda users: the_employees_role(users) + an_object(users),
        "post",
        lambda users: {"verdict": "ban"},
    ),
    "declined_objects": Rule(HR),
    "declined_notice": Rule(HR),
    "retire_declined": Rule(HR, an_object, "post"),
    "dismiss_declined": Rule(HR, an_object, "post"),
    "ban_declined": Rule(HR, lambda users: an_object(users) + the_employees_role(users), "post"),
}
