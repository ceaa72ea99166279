from tests.access import EVERYONE, HR, ONLY_EMPLOYEE, Rule

RULES = {
    "my_data": Rule(EVERYONE),
    "download_person": Rule(HR | ONLY_EMPLOYEE, lambda users: [users.employee.pk], "post"),
    "person_privacy": Rule(HR, lambda users: [users.employee.pk]),
    "person_erased": Rule(HR),
}
