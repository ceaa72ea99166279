from tests.access import EMPLOYEES, Rule

RULES = {"my_plan": Rule(EMPLOYEES)}
