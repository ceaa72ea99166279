"""The spreadsheets of an invented company of 500, for the demo's roles and catalogue."""

import csv
from collections import defaultdict
from importlib.resources import files
from itertools import product
from random import Random

from core.tables import write_xlsx

DATA = files("nextrung.demo") / "data"
# Department, its target role and its size.
DEPARTMENTS = (
    ("Engineering", "Middle Java developer", 170),
    ("Quality", "Test automation engineer", 60),
    ("Data", "Data analyst", 69),
    ("Support", "Senior support specialist", 120),
    ("Sales", "Key account manager", 80),
)
TEAM_SIZE = 8
GIVEN = "Ana Björn Chen Dara Emeka Freya Goran Hana Ivo Jun Kira Luis Mina Nils Olu Pia Ravi Sara Teo Uma"
FAMILY = (
    "Abara Berg Costa Dahl Engel Fofana Gray Horvat Ito Jansen Kovač Lund Moretti Nagy O'Neill Petrov "
    "Quist Rossi Sato Toth Ueda Vega Weber Young Zieliński"
)


def staff():
    """The chief first. A department starts with its head, and each team with its manager."""
    names = [" ".join(pair) for pair in product(GIVEN.split(), FAMILY.split())]
    Random(1).shuffle(names)
    people = []

    def hire(department, manager):
        number = len(people) + 1
        people.append(
            {
                "Employee number": f"{number:04}",
                "Full name": names.pop(),
                "Work email": f"e{number}@example.com",
                "Department": department,
                "Manager": manager and manager["Employee number"],
            }
        )
        return people[-1]

    chief = hire("Management", "")
    for department, _role, size in DEPARTMENTS:
        head = lead = hire(department, chief)
        for place in range(size - 1):
            if place % TEAM_SIZE:
                hire(department, lead)
            else:
                lead = hire(department, head)
    return people


def write_staff(path):
    people = staff()
    path.write_bytes(write_xlsx(list(people[0]), [list(person.values()) for person in people]))
    return path


def write_matrix(path):
    """A column a skill, cells of level/interest, no dates, and a tenth of the people never assessed."""
    asked = defaultdict(dict)
    for row in csv.DictReader((DATA / "profiles.csv").read_text(encoding="utf-8").splitlines()):
        asked[row["profile"]][row["competence"] or row["tag"]] = int(row["level"] or 0)
    roles = {department: asked[role] for department, role, _size in DEPARTMENTS}
    skills = list(dict.fromkeys(skill for role in roles.values() for skill in role))
    random, rows = Random(2), []

    def cell(level):
        if not level:
            return "x" if random.random() < 0.7 else ""
        return f"{max(level - random.choice((0, 0, 1, 2)), 0)}/{random.randint(1, 5)}"

    for place, person in enumerate(staff()):
        role = roles.get(person["Department"], {}) if place % 10 else {}
        cells = [cell(role[skill]) if skill in role else "" for skill in skills]
        rows.append([person["Full name"], person["Department"], *cells])
    path.write_bytes(write_xlsx(["Skills matrix"], [[], ["Name", "Department", *skills], *rows]))
    return path
