from tests import factories
from tests.access import HR, Rule

RULES = {
    "budget": Rule(HR),
    "budget_steps": Rule(HR, lambda users: ["needed"]),
    "budget_buys": Rule(HR),
    "catalogue_gaps": Rule(HR),
    "rung_gap": Rule(HR, lambda users: [factories.competence("B.1").pk, 1]),
    "tag_gap": Rule(HR, lambda users: [factories.tag("Java").pk]),
}
