from tests.access import EVERYONE, PUBLIC, Rule

RULES = {
    "xapi:about": Rule(PUBLIC),
    "xapi:statements": [Rule(EVERYONE, method="post"), Rule(EVERYONE, method="put")],
    "xapi:unknown": Rule(frozenset(), lambda users: ["activities/state"]),
}
