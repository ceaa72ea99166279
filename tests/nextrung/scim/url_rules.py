from tests.access import ADMIN, HR, Rule


def user(name):
    return lambda users: [f"person-{getattr(users, name).pk}"]


RULES = {
    "scim:users": [Rule(HR), Rule(HR, method="post", data=lambda users: {"userName": "new@example.com"})],
    "scim:user": [
        *(Rule(HR, user("employee"), method) for method in ("get", "put", "patch", "delete")),
        Rule(ADMIN, user("administrator"), "put", lambda users: {"userName": "mine@example.com"}),
        Rule(frozenset(), user("provider")),
    ],
    "scim:config": Rule(HR),
    "scim:types": Rule(HR),
    "scim:schemas": Rule(HR),
    "scim:groups": Rule(HR),
    "scim:unknown": Rule(frozenset(), lambda users: ["Bulk"]),
}
