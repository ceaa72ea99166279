from lms.frameworks import Node, Outline, store
from tests.access import EMPLOYEES, Rule


def framework(users):
    return [store(Outline("Data", nodes=(Node("1", "Use SQL"),)), by=users.teacher).pk]


RULES = {
    "self_checks": Rule(EMPLOYEES),
    "self_check": Rule(EMPLOYEES, framework),
    "self_check_summary": Rule(EMPLOYEES, framework),
    "self_check_save": Rule(EMPLOYEES, framework, "post"),
    "self_check_discard": Rule(EMPLOYEES, framework, "post"),
}
