"""Who may open which URL.

Each app lists a `Rule` for every one of its URLs in a `url_rules.py` under `tests/`, and
`tests/nextrung/test_access.py` tries every rule with every kind of user.
"""

from collections.abc import Callable
from dataclasses import dataclass

# The fixtures of these names; `employee` reports to `manager`, and `colleague` to nobody.
ADMIN = frozenset({"administrator"})
HR = ADMIN | {"hr"}
TEACHERS = HR | {"teacher"}
MANAGERS = HR | {"manager"}
EMPLOYEES = TEACHERS | {"manager", "employee", "colleague"}
ONLY_PROVIDER = frozenset({"provider"})
EVERYONE = EMPLOYEES | ONLY_PROVIDER
PUBLIC = EVERYONE | {"anonymous"}
ONLY_EMPLOYEE = frozenset({"employee"})
LINE_OF_EMPLOYEE = MANAGERS | ONLY_EMPLOYEE


@dataclass(frozen=True)
class Rule:
    """`args` gets the users (`users.employee`), makes what the URL needs and returns its arguments."""

    allowed: frozenset[str]
    args: Callable = lambda users: []
    method: str = "get"
    data: Callable = lambda users: {}
