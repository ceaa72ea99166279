"""How big a generated company is, and who stands for each role in it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Size:
    people: int
    objects: int
    profiles: int
    classes: int


SIZES = {
    "tiny": Size(people=60, objects=300, profiles=6, classes=6),  # for the smoke test
    "small": Size(people=1_000, objects=5_000, profiles=20, classes=50),
    "large": Size(people=10_000, objects=50_000, profiles=200, classes=500),
}

# People's ids. The manager heads a department, and the employee works in it.
EMPLOYEE, MANAGER, HR, TEACHER, PROVIDER, ADMIN = "employee", "manager", "hr", "teacher", "provider", "admin"
