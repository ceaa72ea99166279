"""The people whom the sign-in page offers, one for each role."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from lms.models import Person

# Ids in data/people.csv.
EMPLOYEE = "maya"
MANAGER = "daniel"
HR_MANAGER = "hannah"
TEACHER = "teresa"
ADMINISTRATOR = "alex"
# Not an employee, so not in that file.
PROVIDER = "petra"


class Part(NamedTuple):
    person: Person
    role: str
    sees: str


def parts() -> list[Part]:
    """The employee first. Anyone whom a visitor has deactivated or erased is left out."""
    offered = {
        EMPLOYEE: (_("Employee"), _("See the shortest way to your next role, and why each step is there.")),
        MANAGER: (_("Line manager"), _("See where your team stands and confirm their levels.")),
        HR_MANAGER: (_("HR manager"), _("Look after people, roles and the catalogue, and open any plan.")),
        TEACHER: (_("Teacher"), _("Turn a list of competences into a tree, and run a class.")),
        ADMINISTRATOR: (_("Administrator"), _("See everything, with settings and the audit log.")),
        PROVIDER: (_("Course provider"), _("Publish your own offers from outside, for HR to approve.")),
    }
    people = Person.objects.able_to_sign_in().in_bulk(offered, field_name="ident")
    return [Part(people[ident], *words) for ident, words in offered.items() if ident in people]
