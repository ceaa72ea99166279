from lms.models import ECF, Framework
from tests.access import EMPLOYEES, Rule


def ecf(users):
    return [Framework.objects.get(slug=ECF).pk]


RULES = {
    "frameworks": Rule(EMPLOYEES),
    "framework": Rule(EMPLOYEES, ecf),
    "framework_export": Rule(EMPLOYEES, lambda users: [*ecf(users), "case"]),
}
