"""The columns of a people file, and the values in them."""

from functools import partial

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext as _

from core.tables import Field, Table, Unreadable
from core.tables.columns import key
from core.tables.numbers import read_within
from core.tables.words import read_boolean, read_line, read_list
from lms.imports.kinds import Options
from lms.imports.rows import KEEP, Rows, Values
from lms.models import STYLES, Person, Profile, name_key

OF_PERSON = "employee person user staff worker personnel emp"

FIELDS = [
    Field("id", "employee number, employee no, personnel number, staff number, personalnummer", OF_PERSON),
    Field("name", "full name, display name, employee", "employee person staff worker"),
    Field("email", "mail", f"{OF_PERSON} work business company primary address"),
    Field(
        "manager",
        "manager id, manager email, reports to, supervisor",
        "line direct id email address employee number",
    ),
    Field("department", "dept, team, org unit, business unit, division, abteilung", "name"),
    Field("profile", "target profile, target role, target, next role", "name"),
    Field("role", "roles, rights, access", "system app user"),
    Field("active", "enabled, status", "is employee employment"),
    *(Field(style, extras="score style") for style in STYLES),
    Field("first_name", "given name, forename, vorname", OF_PERSON),
    Field("last_name", "family name, surname, nachname", OF_PERSON),
]
ROLES = {"hr": "is_hr", "hrmanager": "is_hr", "teacher": "is_teacher"}
# Everyone is an employee, and whoever has reports is a manager.
IMPLIED_ROLES = {"employee", "learner", "user", "manager", "linemanager"}
EMPLOYED = ("active", "employed", "enabled", "on leave")
GONE = ("inactive", "terminated", "left", "leaver", "disabled", "retired")
NAME_LENGTH = Person._meta.get_field("name").max_length or 0
EMAIL_LENGTH = Person._meta.get_field("email").max_length or 0


def read_rows(table: Table, options: Options) -> Rows:
    """The values are keyed by the attributes of `Person`; `manager` is still the cell."""
    rows = Rows(table, options)
    rows.require("id", "email")
    rows.read_name("id", Person, "ident")
    for name in ("name", "first_name", "last_name"):
        rows.read_name(name, Person, "name")
    rows.read("email", _read_email)
    rows.read("manager", str, is_empty="".__eq__)
    rows.read_name("department", Person, empty="")
    profiles = {name_key(name): pk for name, pk in Profile.objects.values_list("name", "pk")}
    rows.read("profile", partial(_read_profile, profiles))
    rows.read("role", _read_roles, empty=dict.fromkeys(ROLES.values(), False))
    rows.read("active", partial(read_boolean, yes=EMPLOYED, no=GONE), empty=KEEP)
    for style in STYLES:
        # People also enter these themselves, and whoever made the file cannot see that.
        rows.read(style, lambda cell: float(read_within(cell.removesuffix("%").rstrip(), 0, 100)), empty=KEEP)
    for index, values in enumerate(rows.values):
        if all(values.get(style) == 0 for style in STYLES):
            rows.reject(index, STYLES[0], _("All four style scores are 0. Raise one, or leave them empty."))
        for field, attribute in (("id", "ident"), ("profile", "profile_id"), ("active", "is_active")):
            if field in values:
                values[attribute] = values.pop(field)
        values |= values.pop("role", {})
        if name := _full_name(values):
            values["name"] = name[:NAME_LENGTH]
    return rows


def _full_name(values: Values) -> str:
    first, name, last = (values.get(part, "") for part in ("first_name", "name", "last_name"))
    if name and (bool(first) == bool(last) or (first or last) in name):
        return name
    # Beside only "First name" or only "Surname", a column "Name" holds the other half.
    return " ".join(filter(None, (first, name, last)))


def _read_email(cell: str) -> str:
    address = read_line(cell.lower().removeprefix("mailto:"), EMAIL_LENGTH)
    try:
        validate_email(address)
    except ValidationError:
        raise Unreadable(_("This is not an email address.")) from None
    return address


def _read_profile(profiles: dict[str, int], cell: str) -> int:
    if name_key(cell) not in profiles:
        raise Unreadable(_("There is no profile of this name. Create or import it first."))
    return profiles[name_key(cell)]


def _read_roles(cell: str) -> dict[str, bool]:
    named = {key(role) for role in read_list(cell)} - IMPLIED_ROLES
    if named & {"admin", "administrator", "superuser"}:
        raise Unreadable(_("An import cannot make an administrator. The roles are hr and teacher."))
    if named - ROLES.keys():
        raise Unreadable(_("The roles are hr and teacher. If this column holds job titles, leave it out."))
    granted = {ROLES[role] for role in named}
    return {right: right in granted for right in ROLES.values()}
