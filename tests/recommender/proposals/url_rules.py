from core.access import SYSTEM
from recommender.proposals import actions
from tests.access import HR, Rule
from tests.recommender.proposals.making import proposal


def a_proposal(users):
    return [proposal(("B.1", 0.9, (1,))).pk]


def a_decision(users):
    return [actions.accept(*a_proposal(users), by=SYSTEM).pk]


RULES = {
    "marking": Rule(HR),
    "propose_marks": Rule(HR, method="post"),
    "accept_proposals": Rule(HR),
    "marking_rules": Rule(HR),
    "marking_decisions": Rule(HR),
    "undo_marking_decision": Rule(HR, a_decision, "post"),
    "proposals": Rule(HR),
    "proposal": Rule(HR, a_proposal),
    "accept_proposal": Rule(HR, a_proposal, "post"),
    "reject_proposal": Rule(HR, a_proposal, "post"),
    "correct_proposal": Rule(HR, a_proposal),
}
