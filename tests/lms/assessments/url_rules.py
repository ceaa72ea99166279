from tests.access import LINE_OF_EMPLOYEE, Rule

RULES = {"timeline": Rule(LINE_OF_EMPLOYEE, lambda users: [users.employee.pk])}
