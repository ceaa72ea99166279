from tests.access import HR, MANAGERS, Rule

RULES = {"my_team": Rule(MANAGERS), "set_targets": Rule(HR)}
